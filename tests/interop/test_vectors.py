"""The stored files of tests/vectors mean the same to this release and to the second verifier."""

import base64
import dataclasses
import json
import random
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest
import quick_aes
from interop_support import (
    BINARY_SHA256,
    CASES,
    LISTED_CASES,
    MANIFEST,
    VECTORS,
    VERIFIERS_OWN_AES,
    assert_both_say,
    edited,
    inputs_of,
    load,
    outcome,
    program_says,
    python_says,
    python_words,
    run_for_outcome,
)
from oneof_verify import circuits, groups, merkle, reading, reading_histories, verify
from oneof_verify.failure import Code, Failure
from oneof_verify.files import Entry, Kind, Summary, ring_id
from support import ROOT, User

SAMPLE = MANIFEST["sample"]
MESSAGE = VECTORS / "message.txt"


@pytest.mark.parametrize("name", CASES)
def test_case(name, outsider):
    inputs = edited(inputs_of(name), *CASES[name]["edits"])
    assert program_says(outsider, inputs) == outcome(CASES[name]["expect"])


@pytest.mark.parametrize("name", CASES)
def test_second_verifier_on_each_case(name):
    inputs = edited(inputs_of(name), *CASES[name]["edits"])
    assert python_says(inputs) == outcome(CASES[name]["expect"])


def test_cases_have_their_own_names_and_cover_every_class():
    assert len(CASES) == len(LISTED_CASES)
    assert {case["expect"] for case in LISTED_CASES} == {"valid", *Code}


def test_a_summary_with_more_members_is_not_the_rings(outsider):
    # Not in the manifest, as the specification allows two classes here.
    inputs = edited(inputs_of("ring"), *CASES["members raised and believed"]["edits"])
    allowed = (outcome("wrong_ring"), outcome("invalid_proof"))
    assert program_says(outsider, inputs) in allowed
    assert python_says(inputs) in allowed


@pytest.mark.parametrize(
    ("members", "cap_height", "expected"),
    [
        (1, 0, "malformed"),
        (2, 0, "wrong_ring"),
        (2, 1, "wrong_ring"),
        (2, 2, "malformed"),
        (2**17, 16, "wrong_ring"),
        (2**17, 17, "malformed"),
    ],
)
def test_a_tree_must_fit_even_if_the_proof_has_its_lengths(members, cap_height, expected, outsider):
    # Not in the manifest, as it would take 132 edits.
    signature, summary = load("scoped.sig.json"), Summary(members, bytes(32), bytes(32))
    zero = bytes(32).hex()
    ring = {"id": ring_id(summary).hex(), "members": members, "root": zero, "contents": zero}
    witness_bits, gates = circuits.ring_size(merkle.depth_of(members), cap_height, scoped=True)
    sizes = {"masked_witness": witness_bits, "masked_gates": gates, "corrections": gates}
    for opening in signature["proof"]["openings"]:
        for part, bits in sizes.items():
            opening[part] = base64.b64encode(bytes((bits + 7) // 8)).decode()
    Path("resized").write_text(json.dumps(signature | {"ring": ring, "cap_height": cap_height}))
    assert_both_say(expected, outsider, inputs_of("scoped") | {"signature": "resized"})


def test_a_scope_must_be_utf8(outsider):
    # Not in the manifest, which has no way to spell the byte 0xff.
    assert_both_say("malformed", outsider, inputs_of("scoped") | {"scope": "\udcff"})


def test_large_ring_needs_the_selection_in_two_halves():
    assert load("large-ring-compact.sig.json")["cap_height"] >= 9


def test_known_answer_of_lowmc():
    [hashed] = merkle.compress_pairs((bytes(32),), (bytes(32),))
    assert f"`{hashed.hex()}`" in (ROOT / "docs" / "spec.md").read_text()
    assert hashed == verify.ZERO_SECRETS_KEY


# In a process of its own, the verifier checks a whole proof with no cache and with its own AES.
@pytest.mark.parametrize(
    "name", ["vole: plain", "other ring id", "rosters: id with a signer", "duplicate key"]
)
def test_second_verifier_runs_as_a_module(name):
    inputs = edited(inputs_of(name), *CASES[name]["edits"])
    done = subprocess.run(
        [sys.executable, "-B", "-m", "oneof_verify", *python_words(inputs)],
        env={"PYTHONPATH": str(ROOT / "verifier")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stdout.strip()) == outcome(CASES[name]["expect"])


@pytest.mark.parametrize("reason", ["occurs twice", "another tree"])
def test_second_verifier_checks_a_roster_that_the_manager_signed(reason, monkeypatch):
    # The program signs no such roster, so the manager's proof is taken on trust.
    monkeypatch.setattr(groups, "verify_proofs", lambda *_: None)
    group = reading_histories.read_group_file((VECTORS / "group.json").read_bytes())
    # A copy of the history has not yet computed its rosters' ids.
    group = dataclasses.replace(group, history=dataclasses.replace(group.history))
    first, second = group.history.records[:2]
    member = second.entry.tracing if reason == "occurs twice" else bytes(32)
    group.history.records[0] = dataclasses.replace(first, entry=Entry(first.entry.tracing, member))
    if reason == "occurs twice":
        # With a summary that fits, no other check refuses it.
        entries = [record.entry for record in group.history.records]
        [root] = merkle.caps(merkle.compress_pairs(*zip(*entries, strict=True)))[0]
        contents = sha256(b"".join(map(b"".join, entries))).digest()
        group.history.rosters[1] = Summary(len(entries), root, contents)
    with pytest.raises(Failure) as raised:
        groups.verify_roster(group, 1)
    assert raised.value.code == "invalid_roster"


@pytest.mark.parametrize("length", [0, 1, 64, 467, 5000])
def test_the_quick_aes_of_these_tests_is_the_verifiers_own(length):
    generator = random.Random(length)
    key, data = generator.randbytes(32), generator.randbytes(length)
    first_block = generator.randbytes(13) + bytes(3)
    assert quick_aes.aes_ctr(key, first_block, data) == VERIFIERS_OWN_AES(key, first_block, data)


def test_second_verifier_wants_a_whole_ring_id():
    # To the program, this is the name of a ring.
    assert python_says(inputs_of("ring by its id") | {"ring_id": "abcd"}) == outcome("usage")


@pytest.mark.parametrize("listed", ["rosters", "records"])
def test_second_verifier_limits_a_group_file(listed, monkeypatch):
    # A file at the real limit would take too long.
    limit, length = f"MAX_{listed.upper()}", len(load("group.json")[listed])
    monkeypatch.setattr(reading_histories, limit, length)
    assert python_says(inputs_of("group")) == outcome("valid")
    monkeypatch.setattr(reading_histories, limit, length - 1)
    assert python_says(inputs_of("group")) == outcome("over_limit")


def test_second_verifier_counts_no_roster_from_the_end():
    group = reading_histories.read_group_file((VECTORS / "group.json").read_bytes())
    with pytest.raises(Failure) as raised:
        groups.verify_roster(group, -1)
    assert raised.value.code == "missing_input"


def test_second_verifier_refuses_a_sound_opening_to_an_outsider(monkeypatch):
    # The program makes no such proof, so the signer leaves the roster once it is checked.
    signer = reading.read_opening((VECTORS / "opening.json").read_bytes()).entry
    verify_roster = groups.verify_roster

    def without_signer(*arguments):
        roster = verify_roster(*arguments)
        roster.entries.remove(signer)
        return roster

    monkeypatch.setattr(groups, "verify_roster", without_signer)
    assert python_says(inputs_of("opening")) == outcome("wrong_opening")


@pytest.fixture
def heir(tmp_path):
    """Knows the sample's passphrase, and has no wallet yet."""
    return User(tmp_path / "home-heir", SAMPLE["passphrase"])


def assert_signs_as_ada(user, outsider):
    for signing, checking in [
        (("--ring", VECTORS / "ring.json"), {"ring": VECTORS / "ring.json"}),
        (("--group", "council"), {"group": VECTORS / "group.json"}),
    ]:
        user.json("sign", MESSAGE, *signing, "--key", "ada", "--force", "-o", "new.sig")
        inputs = {"message": MESSAGE, "signature": "new.sig", **checking}
        assert program_says(outsider, inputs) == outcome("valid")


@pytest.mark.parametrize("source", ["wallet.db", "wallet.backup"])
def test_sample_wallet_opens_whole_and_works(source, heir, outsider):
    if source == "wallet.db":
        heir.wallet.parent.mkdir(mode=0o700, parents=True)
        shutil.copyfile(VECTORS / source, heir.wallet)
        heir.wallet.chmod(0o600)
    else:
        heir.json("wallet", "restore", VECTORS / source)
        heir.json("group", "import", VECTORS / "group.json")
    people = SAMPLE["people"]

    assert heir.json("wallet", "check")["secrets_checked"]
    # A passphrase is slow on purpose, and the check has opened every secret with it.
    heir.json("wallet", "passwd", "--no-passphrase")
    keys = heir.json("key", "list")["keys"]
    assert {key["name"]: key["public_key"] for key in keys} == SAMPLE["keys"]
    [contact] = heir.json("contact", "list")["contacts"]
    assert (contact["name"], contact["public_key"]) == ("bob", people["Bob"])
    assert heir.json("ring", "id", "staff")["ring_id"] == load("ring.json")["ring"]["id"]
    records = heir.json("group", "show", "council")["records"]
    assert {r["member"]: (r["public_key"], r["revoked"]) for r in records} == {
        name: (people[name], 2 if name == "Cy" else 0) for name in ("Ada", "Bob", "Cy", "Di")
    }
    [recorded] = heir.json("group", "openings", "council")["openings"]
    assert (recorded["member"], recorded["roster"], recorded["reason"]) == ("Cy", 1, "a sample")

    assert_signs_as_ada(heir, outsider)
    assert heir.json("open", MESSAGE, "-s", "new.sig", "--group", "council")["member"] == "Ada"
    older = inputs_of("opening") | {"opening": "new.opening"}
    opening = ("-s", older["signature"], "--group", "council", "--proof", "new.opening")
    assert heir.json("open", MESSAGE, *opening)["member"] == "Cy"
    assert program_says(outsider, older) == outcome("valid")

    shutil.copyfile(VECTORS / "join-request.json", "request")
    [admitted] = heir.json("group", "admit", "council", "request")["credentials"]
    assert (admitted["member"], admitted["public_key"]) == ("Eve", people["Eve"])


def test_exported_key_and_credential_make_a_member(new_user, outsider):
    user = new_user("heir", key=False)
    importing = ("key", "import", VECTORS / "secret-key.asc", "--export-passphrase-file", "words")
    Path("words").write_text(SAMPLE["passphrase"] + "\n", encoding="utf-8")
    imported = user.json(*importing)
    assert (imported["name"], imported["public_key"]) == ("ada", SAMPLE["keys"]["ada"])
    code = VECTORS / "credential-code.txt"
    user.json("group", "join", VECTORS / "credential.json", "--code-file", code)
    assert_signs_as_ada(user, outsider)


@pytest.mark.parametrize("source", ["clear-secret-key.asc", "clear-wallet.backup"])
def test_unencrypted_file_gives_a_key_that_signs(source, outsider):
    if source.endswith(".asc"):
        outsider.json("init", "--no-passphrase")
        outsider.json("key", "import", VECTORS / source)
    else:
        outsider.json("wallet", "restore", VECTORS / source)
    outsider.json("sign", MESSAGE, "--plain", "--key", "fay", "-o", "new.sig")
    inputs = {"message": MESSAGE, "signature": "new.sig", "signer": SAMPLE["clear_key"]}
    assert program_says(outsider, inputs) == outcome("valid")


@pytest.mark.parametrize("form", ["json", "binary", "armor"])
@pytest.mark.parametrize(
    ("system", "soundness"), [("kkw", "128"), ("zkboo", "16"), ("vole", "255")]
)
def test_circuit_proof_holds_for_its_output_alone(system, soundness, form, outsider):
    assert load(f"circuit-{system}.json")["system"] == system
    outsider.json("export", VECTORS / f"circuit-{system}.json", "--format", form, "-o", "proof")
    words = ("circuit", "verify", VECTORS / "circuit.txt", "proof", "--soundness", soundness)
    for output, expected in [("01", "valid"), ("03", "invalid_proof")]:
        said = run_for_outcome(outsider, *words, "--public", "1=09", "--output", output)
        assert said == outcome(expected)


@pytest.mark.parametrize(("vector", "digest"), BINARY_SHA256.items())
def test_binary_form_is_unchanged_and_reads_back(vector, digest, outsider):
    binary = outsider.run("export", VECTORS / vector, "--format", "binary").stdout
    assert sha256(binary).hexdigest() == digest
    Path("binary").write_bytes(binary)
    assert json.loads(outsider.run("export", "binary").stdout) == load(vector)


def test_cases_have_a_file_of_every_public_kind():
    kinds = {Kind[load(vector)["kind"].upper()] for vector in BINARY_SHA256}
    # A pen signature is stored inside an attached one.
    kinds.add(Kind[load("letters/attached-pen.sig.json")["signature"]["kind"].upper()])
    secret = {Kind.SECRET_KEY, Kind.BACKUP, Kind.PEN, Kind.KEYED_PEN, Kind.HANDOVER}
    assert kinds == set(Kind) - secret
