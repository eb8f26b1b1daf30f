"""Seals, slim credentials, tracing seeds and handovers are as the specification lays them out."""

import json
import shutil
import struct
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from interop_support import MANIFEST, VECTORS, edited, inputs_of, load, outcome, python_says
from oneof_verify import armor, groups, merkle, reading
from oneof_verify.bech32m import decode_key
from oneof_verify.cursor import Cursor
from oneof_verify.failure import Failure
from oneof_verify.files import Entry, Kind, Seal, header
from oneof_verify.groups import GroupFile
from oneof_verify.notation import ZERO, transcript
from oneof_verify.reading_histories import read_credential, read_group_file

STORED = VECTORS / "history"
MESSAGE = VECTORS / "message.txt"
CREDENTIAL = STORED / "slim-credential.json"
CODE = STORED / "slim-credential-code.txt"
SAMPLE = MANIFEST["sample"]


@dataclass
class Handover:
    group: GroupFile
    seal: Seal | None
    names: list[str]
    openings: list[tuple[bytes, int, bytes, str, str]]
    manager_key: bytes
    seeds: list[bytes]
    stored_keys: list[bytes]


def take_opening(cursor):
    return cursor.digest(), cursor.number(32), cursor.digest(), cursor.text(), cursor.text()


def read_handover(path):
    """An unencrypted one (10)."""
    file = Cursor(armor.unwrap(Path(path).read_text(), [Kind.HANDOVER]))
    assert file.take(10) == header(Kind.HANDOVER) + b"\0"
    digest, contents = file.digest(), Cursor(file.rest())
    assert digest == sha256(contents.data).digest()
    group, seal = read_group_file(contents.sized(32)), contents.sized(32)
    names = contents.repeat(len(group.history.records), Cursor.text)
    openings = contents.repeat(contents.number(32), take_opening)
    seeds, keys = contents.number(32), contents.number(32)
    manager_key, *secrets = contents.repeat(1 + seeds + keys, Cursor.digest)
    assert contents.rest() == b""
    seal = reading.read_seal(seal) if seal else None
    return Handover(group, seal, names, openings, manager_key, secrets[:seeds], secrets[seeds:])


def public_keys(secret_keys):
    """`E(k, zero)` is `H(k, zero)`."""
    return merkle.compress_pairs(tuple(secret_keys), (ZERO,) * len(secret_keys))


def tracing_key(seed, history, record):
    """(8.7)"""
    fields = {"group": history.id, "member": record.entry.member}
    return transcript("tracing key", {"seed": seed, **fields, "roster": record.joined})


def sources_of_tracing_keys(handover):
    """For each name and the roster that admitted it: the number of its seed, or "stored"."""
    history = handover.group.history
    assert public_keys([handover.manager_key]) == (history.newest_key,)
    sources = dict.fromkeys(public_keys(handover.stored_keys), "stored")
    assert sources.keys() <= {record.entry.tracing for record in history.records}
    for number, seed in enumerate(handover.seeds):
        derived = [tracing_key(seed, history, record) for record in history.records]
        sources |= dict.fromkeys(public_keys(derived), number)
    return {
        (name, record.joined): sources[record.entry.tracing]
        for name, record in zip(handover.names, history.records, strict=True)
    }


def test_stored_handover_has_a_seed_for_every_record():
    handover = read_handover(STORED / "handover.asc")
    before_renewal = [("fay", 1), ("gus", 1), ("hal", 1), ("ivy", 2)]
    assert sources_of_tracing_keys(handover) == dict.fromkeys(before_renewal, 0) | {("gus", 4): 1}
    assert handover.stored_keys == []
    assert handover.seal.body() == reading.read_seal((STORED / "seal.bin").read_bytes()).body()


def test_fresh_handover_of_a_group_from_the_first_release(ada, alice):
    shutil.copyfile(VECTORS / "join-request.json", "eve")
    ada.json("group", "admit", "council", "eve")
    ada.json("group", "renew", "council")
    ada.json("wallet", "backup", "--unencrypted", "-o", "backup")
    alice.json("group", "import", VECTORS / "group.json")
    alice.json("group", "request", "council", "--key", "me", "--as", "Alice", "-o", "alice")
    ada.json("group", "admit", "council", "alice")
    [listed] = ada.json("group", "openings", "council")["openings"]
    ada.json("group", "handover", "council", "--unencrypted", "-o", "handover")

    handover = read_handover("handover")
    founders = {(name, 1): "stored" for name in ("Ada", "Bob", "Cy", "Di")}
    renewed = {(name, 4): 1 for name in ("Ada", "Bob", "Di", "Eve")}
    admitted = {("Eve", 3): 0, ("Alice", 5): 1}
    assert sources_of_tracing_keys(handover) == founders | renewed | admitted
    assert (len(handover.seeds), len(handover.stored_keys), handover.seal) == (2, 4, None)
    cy = handover.group.history.records[handover.names.index("Cy")].entry
    assert cy.member == decode_key(SAMPLE["people"]["Cy"])
    message = sha256(MESSAGE.read_bytes()).digest()
    assert handover.openings == [(cy.tracing, 1, message, listed["time"], "a sample")]


def test_stored_handover_makes_a_manager(new_user):
    heir = new_user("heir", key=False)
    heir.json("group", "takeover", STORED / "handover.asc")
    [recorded] = heir.json("group", "openings", "board")["openings"]
    assert (recorded["member"], recorded["reason"]) == ("gus", "a sample")
    opened = heir.json("open", MESSAGE, "-s", STORED / "roster-3.sig.bin", "--group", "board")
    assert opened["member"] == "fay"
    heir.json("wallet", "backup", "--unencrypted", "-o", "backup")
    heir.json("group", "revoke", "board", "hal")
    heir.json("group", "seal", "board", "--format", "json", "-o", "seal")
    seal = json.loads(Path("seal").read_text())
    assert seal["roster_number"] == 6
    assert seal["signatures"] == load("history/seal.json")["signatures"]


def test_stored_slim_credential_makes_a_member(new_user, outsider):
    fay, group = new_user("fay", key=False), STORED / "board-4.bin"
    fay.json("key", "import", VECTORS / "clear-secret-key.asc")
    fay.json("group", "join", CREDENTIAL, "--code-file", CODE, "--group", group)
    fay.json("sign", MESSAGE, "--group", "board", "--suite", "vole", "-o", "new.sig")
    assert outsider.json("verify", MESSAGE, "-s", "new.sig", "--group", group)["roster"] == 4


def open_xchacha(key, sealed, associated):
    """HChaCha20 is a block of ChaCha20 with its input taken off again."""
    stream = Cipher(algorithms.ChaCha20(key, sealed[:16]), None).encryptor().update(bytes(64))
    block = struct.unpack("<8I", stream[:16] + stream[48:])
    start = struct.unpack("<8I", b"expand 32-byte k" + sealed[:16])
    subkey = struct.pack("<8I", *((a - b) % 2**32 for a, b in zip(block, start, strict=True)))
    return ChaCha20Poly1305(subkey).decrypt(bytes(4) + sealed[16:24], sealed[24:], associated)


@pytest.mark.parametrize("form", ["json", "binary", "armor"])
def test_slim_credential_holds_an_entry_of_the_marked_roster(form, outsider):
    data = outsider.run("export", CREDENTIAL, "--format", form).stdout
    credential = reading.read_slim_credential(data)
    group = read_group_file((STORED / "board-4.bin").read_bytes())
    assert group.history.has(credential.mark)
    associated = header(Kind.SLIM_CREDENTIAL) + bytes(credential.mark)
    opened = open_xchacha(bytes.fromhex(CODE.read_text()), credential.sealed, associated)
    entry = Entry(*public_keys([opened[:32]]), opened[32:])
    assert entry.member == decode_key(SAMPLE["clear_key"])
    assert entry in groups.roster_in(group, credential.mark.number).entries


@pytest.mark.parametrize(
    "vector",
    [
        "rosters/credential.json",
        "rosters/credential.bin",
        "rosters/credential.asc",
        "credential.json",
    ],
)
def test_credential_holds_an_entry_of_the_newest_roster(vector):
    path = VECTORS / vector
    credential = read_credential(path.read_bytes())
    is_new = vector.startswith("rosters/")
    associated = header(Kind.GROUP_CREDENTIAL if is_new else Kind.CREDENTIAL)
    associated += credential.group.history.id
    code = bytes.fromhex(path.with_name("credential-code.txt").read_text())
    opened = open_xchacha(code, credential.sealed, associated)
    entry = Entry(*public_keys([opened[:32]]), opened[32:])
    assert entry.member == decode_key(SAMPLE["clear_key"] if is_new else SAMPLE["people"]["Ada"])
    assert entry in groups.verify_roster(credential.group).entries


def test_slim_credential_has_104_sealed_bytes(outsider):
    Path("short").write_text(json.dumps(load(CREDENTIAL) | {"sealed": "AAAA"}))
    outsider.fails(3, "malformed", "inspect", "short")
    with pytest.raises(Failure, match="104 bytes"):
        reading.read_slim_credential(Path("short").read_bytes())


def test_second_verifier_limits_a_seal(monkeypatch):
    # A file at the real limit would take too long.
    data = (STORED / "seal.json").read_bytes()
    monkeypatch.setattr(reading, "MAX_SEALED_SIGNATURES", 3)
    assert len(reading.read_seal(data).signatures) == 3
    monkeypatch.setattr(reading, "MAX_SEALED_SIGNATURES", 2)
    with pytest.raises(Failure) as raised:
        reading.read_seal(data)
    assert raised.value.code == "over_limit"


def test_second_verifier_checks_the_older_roster_too(monkeypatch):
    # The program signs no such roster, so the manager's proof is taken on trust.
    monkeypatch.setattr(groups, "verify_proofs", lambda *_: None)
    revoked = [record["revoked"] for record in load("group.json")["records"]].index(2)
    path, eve = f"/records/{revoked}/member", SAMPLE["people"]["Eve"]
    swap = {"file": "group", "operation": "set", "path": path, "value": eve}
    inputs = edited(inputs_of("history: first release's revocation"), swap)
    assert python_says(inputs) == outcome("invalid_roster")
