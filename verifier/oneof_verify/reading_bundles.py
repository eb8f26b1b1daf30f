"""Envelopes and bundles, with the rules that their fields obey (13.5, 13.6, 13.8).

These functions check the form alone. `bundles` checks what a bundle claims.
"""

from hashlib import sha256

from .circuits import KeyCircuit
from .files import Bundle, Envelope, Kind, Stage, stage_digest
from .limits import MAX_ENTRIES, MAX_SIGNATURE_BYTES, MAX_STAGES, check_limit
from .reading import is_ascending, read_file, read_vole_proof
from .strict_json import Value
from .vole_proof import VoleProof


def read_entry(value: Value) -> bytes:
    entry = value.base64()
    value.expect(entry != b"", "not be empty")
    check_limit(len(entry), MAX_SIGNATURE_BYTES, f"bytes in {value.name}")
    return entry


def read_envelope(data: bytes) -> Envelope:
    """Only the tellers can open it."""
    check_limit(len(data), MAX_SIGNATURE_BYTES, "bytes in an envelope")
    _, file = read_file(data, Kind.ENVELOPE)
    return Envelope(file["poll_id"].digest(), file["layers"].base64())


def read_stage(value: Value) -> Stage:
    value.has_only("digest", "entries")
    stage = Stage(value["digest"].digest(), value["entries"].number(32))
    check_limit(stage.entries, MAX_ENTRIES, "entries")
    return stage


def read_turn(value: Value) -> VoleProof:
    value.has_only("proof")
    return read_vole_proof(value["proof"], KeyCircuit.size)


def read_bundle(data: bytes) -> Bundle:
    _, file = read_file(data, Kind.BUNDLE)
    stages = [read_stage(stage) for stage in file["stages"].items()]
    file["stages"].expect(len(stages) <= MAX_STAGES, f"be at most {MAX_STAGES}")
    turns = [read_turn(turn) for turn in file["turns"].items()]
    file.expect(len(stages) == len(turns) + 1, "have a first stage, and one more for each turn")
    entries = [read_entry(entry) for entry in file["entries"].items()]
    hashes = [sha256(entry).digest() for entry in entries]
    file["entries"].expect(is_ascending(hashes), "be in strictly ascending order of their hashes")
    poll_id = file["poll_id"].digest()
    last = Stage(stage_digest(poll_id, len(turns), hashes), len(entries))
    file["entries"].expect(last == stages[-1], "be those of the last stage")
    file.expect_id("digest", last.digest)
    return Bundle(poll_id, stages, turns, entries)
