"""The circuit and live commands, with every system."""

import hashlib
import json
import os
import socket
from pathlib import Path

import pytest
from jsonschema import validate
from support import ROOT, converse, listening, strangers, write_ring

# Bristol circuits of others are test data that the project does not carry.
BRISTOL = Path(os.environ.get("ONEOF_BRISTOL_CIRCUITS", ROOT.parent / "shared/circuits"))
SHA256_START = "6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd19"
AES = ["000102030405060708090a0b0c0d0e0f", "00112233445566778899aabbccddeeff"]
ANSWERS = [
    ("aes128", AES, "69c4e0d86a7b0430d8cdb78070b4c55a"),
    (
        "lowmc",
        ["8" + "0" * 63, "abff" + "0" * 60],
        "b5612313c36708b85a0967a5f5e5d4df418b994f32845e20f343cdd01ea9703f",
    ),
    ("aes_128.txt", AES, "69c4e0d86a7b0430d8cdb78070b4c55a"),
    (
        "sha256.txt",
        ["61626380" + "0" * 118 + "18", SHA256_START],
        hashlib.sha256(b"abc").hexdigest(),
    ),
    ("adder64.txt", ["ffffffff", "2"], "0000000100000001"),
    ("mult64.txt", ["10001", "abcd"], "00000000abcdabcd"),
    ("neg64.txt", ["5"], "fffffffffffffffb"),
    ("zero_equal.txt", ["0"], "1"),
]
SYSTEMS = [["--system", "kkw", "--parties", "8"], ["--system", "zkboo"]]


def flipped(value):
    return f"{int(value, 16) ^ 1:x}"


@pytest.mark.parametrize(("name", "inputs", "output"), ANSWERS, ids=[row[0] for row in ANSWERS])
def test_every_system_proves_the_known_answer(outsider, name, inputs, output):
    circuit = str(BRISTOL / name) if name.endswith(".txt") else name
    if name.endswith(".txt") and not Path(circuit).exists():
        pytest.skip("set ONEOF_BRISTOL_CIRCUITS to a folder with the SCALE-MAMBA circuits")
    assert outsider.json("circuit", "eval", circuit, "--input", *inputs)["outputs"] == [output]
    Path("secret").write_text(inputs[0] + "\n")
    Path("wrong").write_text(flipped(inputs[0]))
    public = [f"--public=1={value}" for value in inputs[1:]]
    verify = ["circuit", "verify", circuit, "proof", "--soundness", "128"]
    for system in SYSTEMS:
        prove = ["circuit", "prove", circuit, *public, *system, "--soundness", "128", "--force"]
        assert outsider.json(*prove, "--secret", "0=secret", "-o", "proof")["outputs"] == [output]
        assert outsider.json(*verify, *public, "--output", output)["system"] == system[1]
        outsider.fails(1, "invalid_proof", *verify, *public, "--output", flipped(output))
        for value in inputs[1:]:
            outsider.fails(
                1, "invalid_proof", *verify, f"--public=1={flipped(value)}", "--output", output
            )
        outsider.run(*prove, "--secret", "0=wrong", "-o", "proof")
        outsider.fails(1, "invalid_proof", *verify, *public, "--output", output)
    for system in [["--system", "garbled"], SYSTEMS[0]]:
        both = ["--circuit", circuit, *public, *system]
        results = converse(
            outsider, [*both, "--output", output], outsider, [*both, "--secret", "0=secret"]
        )
        assert [result["ok"] for result in results] == [True, True]
    results = converse(
        outsider, [*both, "--output", output], outsider, [*both, "--secret", "0=wrong"]
    )
    assert [result["error"]["code"] for result in results] == ["statements_differ"] * 2


@pytest.mark.parametrize("name", ["sha256", "sha1", "md5"])
@pytest.mark.parametrize("message", [b"", b"line\r\n" * 12])
def test_a_hash_takes_a_file_and_its_ordinary_digest(outsider, name, message):
    Path("memo").write_bytes(message)
    digest = hashlib.new(name, message).hexdigest()
    for system in SYSTEMS:
        proven = outsider.json(
            "circuit", "prove", name, "--secret", "0=memo", *system, "-o", "proof", "--force"
        )
        assert proven["outputs"] == [digest] and "shows the length" in proven["warnings"][0]
        verify = ["circuit", "verify", name, "proof", "--output", digest]
        assert outsider.json(*verify)["message_bytes"] == len(message)
        outsider.fails(1, "wrong_circuit", *verify, "--length", "5")
    for system in [["--system", "garbled"], SYSTEMS[0]]:
        both = ["--circuit", name, *system]
        expected = [*both, "--output", digest, "--length", str(len(message))]
        assert converse(outsider, expected, outsider, [*both, "--secret", "0=memo"])[0]["ok"]


def test_the_verifier_demands_its_own_soundness(outsider):
    Path("memo").write_text("abc")
    prove = ["circuit", "prove", "md5", "--secret", "0=memo", "--system", "zkboo", "-o", "proof"]
    assert "--soundness 80" in outsider.json(*prove, "--soundness", "80")["warnings"][-1]
    verify = ["circuit", "verify", "md5", "proof", "--output", hashlib.md5(b"abc").hexdigest()]
    outsider.fails(1, "weak_proof", *verify)
    outsider.fails(1, "weak_proof", *verify, "--soundness", "81")
    assert "warnings" not in outsider.json(*verify, "--soundness", "80")
    assert outsider.json("inspect", "proof")["repetitions"] == 137


@pytest.mark.parametrize(
    ("flags", "status"), [("--soundness 128", 1), ("--system zkboo", 0), ("--system vole", 0)]
)
def test_only_a_post_quantum_proof_passes_by_default(outsider, flags, status):
    Path("key").write_text("1")
    prove = ["circuit", "prove", "lowmc", "--secret", "0=key", "--public", "1=0", "-o", "proof"]
    [output] = outsider.json(*prove, *flags.split())["outputs"]
    verify = ["circuit", "verify", "lowmc", "proof", "--public", "1=0", "--output", output]
    assert "warnings" not in outsider.json(*verify, status=status)


@pytest.mark.parametrize(("name", "most"), [("sha256", 8960), ("sha1", 17345), ("md5", 23880)])
def test_a_message_past_the_documented_limit_is_told_the_limit(outsider, name, most):
    assert f"{most:,}" in (ROOT / "docs/cli.md").read_text()
    prove = ["circuit", "prove", name, "--secret", "0=-", "-o", "proof"]
    for size in [most + 1, 1 << 20]:
        assert f"at most {most} bytes" in outsider.fails(3, "over_limit", *prove, stdin=bytes(size))


def test_sha256_takes_its_documented_limit(outsider):
    assert outsider.json("circuit", "info", "sha256", "--length", "8960")["input_bits"] == [71680]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_proof_has_three_forms(outsider, system):
    Path("key").write_text("1")
    prove = ["circuit", "prove", "lowmc", "--secret", "0=key", "--public", "1=0", *system]
    [output] = outsider.json(*prove, "--format", "binary", "-o", "binary")["outputs"]
    for source, form in [("binary", "json"), ("json", "armor"), ("armor", "binary")]:
        outsider.run("export", source, "--format", form, "-o", "new")
        assert form != "binary" or Path("new").read_bytes() == Path("binary").read_bytes()
        Path("new").replace(form)
        outsider.run("circuit", "verify", "lowmc", form, "--public", "1=0", "--output", output)
    validate(
        json.loads(Path("json").read_text()),
        json.loads((ROOT / "schemas/file.schema.json").read_text()),
    )


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("circuit info absent", 3, "absent"),
        ("circuit info /dev/zero", 3, "nor readable text"),
        ("circuit info broken", 3, "broken: line 5"),
        ("circuit info sha256 --length 20000", 3, "16,777,216 gates"),
        ("circuit eval aes128 --input 0", 2, "2 values"),
        ("circuit eval aes128 --input 0 xyz", 3, "input 1"),
        ("circuit prove aes128 --secret 0=key -o proof", 2, "input 1"),
        ("circuit prove aes128 --secret 0=key 2=key -o proof", 2, "2 inputs"),
        ("circuit prove aes128 --secret key -o proof", 2, "number"),
        ("circuit prove aes128 --secret 0=key 1=broken -o proof", 3, "broken"),
        ("circuit prove aes128 --secret 0=key 1=key -o key --force", 4, "input"),
        ("live verify --circuit md5 --output 0 --listen 127.0.0.1:0", 2, "--length"),
        ("live verify --circuit aes128 --output 0 --listen 7000", 2, "HOST:PORT"),
    ],
)
def test_mistakes_are_explained(outsider, line, status, cause):
    Path("key").write_text("1")
    Path("broken").write_text("1 3\n2 1 1\n1 1\n\n2 1 0 2 2 AND\n")
    assert cause in outsider.json(*line.split(), status=status)["error"]["message"]


@pytest.mark.parametrize("system", ["garbled", "kkw"])
def test_a_member_convinces_one_person_of_being_in_a_ring(alice, outsider, system):
    write_ring("staff", [alice.public_key, *strangers(599)])
    write_ring("others", [alice.public_key, *strangers(598)])
    ring = ["--ring", "staff", "--system", system]
    before = alice.wallet.read_bytes()
    verified, proven = converse(outsider, ring, alice, ring)
    assert verified["members"] == 600 and proven["ok"] and alice.wallet.read_bytes() == before
    verified, _ = converse(outsider, ring, alice, ["--ring", "others", "--system", system])
    assert verified["error"]["code"] == "statements_differ"


LOWMC = ["--circuit", "lowmc", "--timeout", "1"]


@pytest.mark.parametrize(
    ("sent", "hangs_up", "cause"),
    [
        (b"\0\0", True, "hung up"),
        (b"\0\0\0\x40", False, "stalled"),
        (b"\xff" * 4, False, "wrong size"),
    ],
)
def test_a_prover_who_misbehaves_gets_a_clear_error(outsider, sent, hangs_up, cause):
    with listening(outsider, *LOWMC, "--output", "0") as (verifier, address):
        host, port = address.split(":")
        # Another loopback address, which a listener on every address would answer too.
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", int(port)))
        with socket.create_connection((host, int(port))) as peer:
            peer.sendall(sent)
            if hangs_up:
                peer.shutdown(socket.SHUT_WR)
            error = json.loads(verifier.communicate()[0])["error"]
    assert (verifier.returncode, error["code"]) == (4, "peer_failed") and cause in error["message"]


@pytest.mark.parametrize(("last_byte", "code"), [("76", "peer_failed"), ("f6", "peer_cheated")])
def test_a_point_has_one_encoding(outsider, last_byte, code):
    base_point = "e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d"
    request = bytes.fromhex(base_point + last_byte) * 512
    with listening(outsider, "--circuit", "lowmc", "--output", "0") as (verifier, address):
        host, port = address.split(":")
        with socket.create_connection((host, int(port))) as peer:
            hello = peer.recv(4 + 64, socket.MSG_WAITALL)
            peer.sendall(hello + len(request).to_bytes(4) + request)
        # With valid points, the verifier goes on until it misses the prover.
        assert json.loads(verifier.communicate()[0])["error"]["code"] == code


def test_nobody_at_the_other_end_gets_a_clear_error(outsider):
    Path("key").write_text("1")
    prove = ["live", "prove", *LOWMC, "--secret", "0=key", "1=key", "--connect"]
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert "cannot connect" in outsider.fails(4, "peer_failed", *prove, address)
        silent.listen()
        assert "stalled" in outsider.fails(4, "peer_failed", *prove, address)
    verify = ["live", "verify", *LOWMC, "--output", "0", "--listen", "127.0.0.1:0"]
    assert "nobody connected" in outsider.fails(4, "peer_failed", *verify)
