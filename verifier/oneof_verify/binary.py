"""Cuts a binary file into the fields of its JSON form, so that one reader checks both (3).

A proof stays whole, since its layout follows from fields that must be checked first.
"""

from collections.abc import Callable, Collection
from typing import Any

from . import limits, vole_proof
from .circuits import KeyCircuit
from .cursor import Cursor
from .failure import Code, require
from .files import (
    FURTHER_KEYS,
    GROUP_KIND_IN,
    MAGIC,
    POLL_KINDS,
    SEALED_BYTES,
    SIGNATURE_KINDS,
    SSH_CHALLENGE_BYTES,
    VERSION,
    VOLE_REVISION,
    X25519,
    X25519_NAME,
    Kind,
    check_kind,
    check_suite_has,
)
from .merkle import MAX_MEMBERS
from .proof import take_proof
from .strict_json import Value
from .suites import SUITES, Suite

Fields = dict[str, Any]
SUITE_NAMES = {suite: name for name, suite in SUITES.items()}


class BinaryValue(Value):
    """A value whose bytes need no decoding, in a file that does not repeat its ids."""

    has_ids = False

    def digest(self) -> bytes:
        return self.typed(bytes, "bytes")

    key = pen_name = base64 = digest


def take_header_byte(cursor: Cursor, highest: int, what: str) -> int:
    number = cursor.number(8)
    require(number != 0, Code.MALFORMED, f"its {what} is 0")
    require(number <= highest, Code.UNSUPPORTED_VERSION, f"its {what} is unknown")
    return number


def take_header(cursor: Cursor) -> tuple[Suite, Kind]:
    """(3, vole 9)"""
    require(cursor.take(len(MAGIC)) == MAGIC, Code.MALFORMED, "it is not a file of oneof")
    take_header_byte(cursor, VERSION, "version")
    suite = Suite(take_header_byte(cursor, max(Suite), "suite"))
    kind = Kind(take_header_byte(cursor, max(Kind), "kind"))
    check_suite_has(suite, kind)
    if suite is Suite.VOLE:
        is_known = cursor.number(8) == VOLE_REVISION
        require(is_known, Code.UNSUPPORTED_VERSION, "its revision is unknown")
    return suite, kind


def take_summary(cursor: Cursor) -> Fields:
    members = cursor.count(MAX_MEMBERS, "members")
    return dict(members=members, root=cursor.digest(), contents=cursor.digest())


def take_entry(cursor: Cursor) -> Fields:
    return dict(tracing=cursor.digest(), member=cursor.digest())


def take_named_entry(cursor: Cursor) -> Fields:
    return dict(member=cursor.digest(), name=cursor.text())


def take_field(cursor: Cursor, key: str, earlier: Fields) -> object:
    match key:
        case "ring":
            return take_summary(cursor)
        case "roster":
            return dict(number=cursor.number(32), previous=cursor.digest(), **take_summary(cursor))
        case "entry":
            return take_entry(cursor)
        case "cap_height":
            return cursor.number(8)
        case "choice":
            return cursor.number(16)
        case "roster_number":
            return cursor.number(32)
        case "scope" | "question" | "closes":
            return cursor.text()
        case "keys":
            return cursor.repeat(earlier["ring"]["members"], Cursor.digest)
        case "names":
            return cursor.repeat(earlier["ring"]["members"], Cursor.text)
        case "choices":
            return cursor.repeat(cursor.count(limits.MAX_CHOICES, "choices"), Cursor.text)
        case "signatures":
            count = cursor.count(limits.MAX_SEALED_SIGNATURES, "sealed signatures")
            return cursor.repeat(count, Cursor.digest)
        case "signature":
            return fields_of(cursor.sized(32), SIGNATURE_KINDS)
        case "questions":
            return cursor.repeat(cursor.count(limits.MAX_QUESTIONS, "questions"), take_question)
        case "tellers":
            return cursor.repeat(cursor.count(limits.MAX_TELLERS, "tellers"), take_teller)
        case "message" | "marks" | "layers":
            return cursor.sized(32)
        case "sealed":
            return cursor.take(SEALED_BYTES)
        case "proof":
            return cursor.rest()
        case _:
            return cursor.digest()


def take_key_proof(cursor: Cursor) -> bytes:
    """One that other fields may follow. Its length depends on its challenge (4.6)."""
    return bytes(take_proof(cursor, KeyCircuit.size))


def take_vole_key_proof(cursor: Cursor) -> bytes:
    return bytes(vole_proof.take_proof(cursor, KeyCircuit.size))


def take_history(cursor: Cursor, take_entry: Callable[[Cursor], Fields]) -> Fields:
    """(7.11)"""

    def take_record(cursor: Cursor) -> Fields:
        return dict(take_entry(cursor), joined=cursor.number(32), revoked=cursor.number(32))

    name = cursor.text()
    rosters = cursor.count(limits.MAX_ROSTERS, "rosters")
    records = cursor.count(limits.MAX_RECORDS, "records")
    return dict(
        name=name,
        rosters=cursor.repeat(rosters, take_summary),
        records=cursor.repeat(records, take_record),
    )


def take_key_change(cursor: Cursor) -> Fields:
    return dict(roster=cursor.number(32), key=cursor.digest(), proof=take_key_proof(cursor))


def take_dates(cursor: Cursor) -> Fields:
    """(7.11)"""
    days = cursor.repeat(cursor.number(32), lambda cursor: cursor.number(32))
    changes = cursor.count(limits.MAX_KEY_CHANGES, "changes of key")
    return dict(days=days, key_changes=cursor.repeat(changes, take_key_change))


def take_published_ring(cursor: Cursor) -> Fields:
    """(7.12)"""
    fields = dict(founder=cursor.digest(), nonce=cursor.digest())
    fields |= take_history(cursor, take_named_entry) | take_dates(cursor)
    return dict(fields, proof=cursor.rest())


def take_inner_seal(cursor: Cursor) -> Fields:
    """A seal in a group file, where it has no header (8.2)."""
    keys = FURTHER_KEYS[Kind.SEAL].removesuffix("proof").split()
    return dict({key: take_field(cursor, key, {}) for key in keys}, proof=take_key_proof(cursor))


def take_group_file(cursor: Cursor) -> Fields:
    """(8.2)"""
    fields = dict(founder=cursor.digest(), **take_history(cursor, take_entry), **take_dates(cursor))
    proof, seals = take_key_proof(cursor), cursor.count(limits.MAX_SEALS, "seals")
    return dict(fields, proof=proof, seals=cursor.repeat(seals, take_inner_seal))


def take_ssh_signature(cursor: Cursor) -> Fields:
    """(12.3)"""
    members = cursor.count(limits.MAX_SSH_KEYS, "SSH keys")
    ring, message = dict(members=members, keys=cursor.take(32 * members)), cursor.digest()
    challenges, responses = cursor.take(SSH_CHALLENGE_BYTES * members), cursor.take(32 * members)
    proof = dict(challenges=challenges, responses=responses)
    return dict(ring=ring, message_sha256=message, proof=proof)


def take_question(cursor: Cursor) -> Fields:
    """(13.1)"""
    text, choices = cursor.text(), take_field(cursor, "choices", {})
    return dict(text=text, choices=choices, choose=cursor.number(16))


def take_teller(cursor: Cursor) -> Fields:
    """(13.2)"""
    fields = dict(name=cursor.text(), key=cursor.digest(), algorithm=X25519_NAME)
    require(cursor.number(8) == X25519, Code.UNSUPPORTED_VERSION, "a teller's algorithm is unknown")
    return dict(fields, encryption_key=cursor.digest(), proof=take_vole_key_proof(cursor))


def take_stage(cursor: Cursor) -> Fields:
    return dict(digest=cursor.digest(), entries=cursor.count(limits.MAX_ENTRIES, "entries"))


def take_bundle_entry(cursor: Cursor) -> bytes:
    return cursor.take(cursor.count(limits.MAX_SIGNATURE_BYTES, "bytes in an entry"))


def take_bundle(cursor: Cursor) -> Fields:
    """(13.6)"""
    poll_id = cursor.digest()
    count = cursor.number(32)
    require(1 <= count <= limits.MAX_STAGES, Code.MALFORMED, "it has no stage, or too many")
    stages = cursor.repeat(count, take_stage)
    turns = [dict(proof=take_vole_key_proof(cursor)) for _ in stages[1:]]
    entries = cursor.repeat(stages[-1]["entries"], take_bundle_entry)
    return dict(poll_id=poll_id, stages=stages, turns=turns, entries=entries)


TAKE_BODY_OF = {
    Kind.GROUP_FILE: take_group_file,
    Kind.PUBLISHED_RING: take_published_ring,
    Kind.SSH_RING: take_ssh_signature,
    Kind.TELLER: take_teller,
    Kind.BUNDLE: take_bundle,
}


def take_body(cursor: Cursor, kind: Kind) -> Fields:
    if kind in TAKE_BODY_OF:
        return TAKE_BODY_OF[kind](cursor)
    if kind is Kind.ROSTER:
        return dict(
            manager=cursor.digest(), **take_history(cursor, take_entry), proof=cursor.rest()
        )
    if kind in GROUP_KIND_IN:
        sealed = cursor.take(SEALED_BYTES)
        return dict(fields_of(cursor.rest(), [GROUP_KIND_IN[kind]]), sealed=sealed)
    fields: Fields = {}
    for key in FURTHER_KEYS[kind].split():
        # A poll's id follows from its other fields.
        if kind not in POLL_KINDS or key != "poll_id":
            fields[key] = take_field(cursor, key, fields)
    return fields


def fields_of(data: bytes, expected: Collection[Kind]) -> Fields:
    cursor = Cursor(data)
    suite, kind = take_header(cursor)
    check_kind(kind, expected)
    body = take_body(cursor, kind)
    cursor.check_end()
    name = kind.name.lower()
    return dict(body, format="oneof", version=VERSION, suite=SUITE_NAMES[suite], kind=name)


def kind_of(data: bytes) -> Kind:
    return take_header(Cursor(data))[1]


def parse(data: bytes, expected: Collection[Kind]) -> Value:
    return BinaryValue(fields_of(data, expected), "the file")
