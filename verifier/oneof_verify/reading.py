"""Files from their fields, in whatever form, with the rules that those obey (7 to 13, vole 9)."""

import re
from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from hashlib import sha256
from itertools import pairwise
from typing import TypeVar

from . import circuits, forms, key_list, lookup, merkle, vole_proof
from .binary import BinaryValue
from .failure import Code, require
from .files import (
    BALLOT_KINDS,
    FURTHER_KEYS,
    POLL_KINDS,
    SEALED_BYTES,
    SIGNATURE_KINDS,
    SSH_CHALLENGE_BYTES,
    VERSION,
    X25519_NAME,
    AttachedSignature,
    Ballot,
    Claim,
    Entry,
    GroupSignature,
    Kind,
    Opening,
    PlainSignature,
    Poll,
    Question,
    Ring,
    RingSignature,
    RosterHeader,
    RosterMark,
    Seal,
    Signature,
    SlimCredential,
    SshSignature,
    Summary,
    Teller,
    check_kind,
    check_suite_has,
    ring_id,
    ssh_ring_id,
)
from .limits import (
    MAX_ATTACHED_BYTES,
    MAX_CHOICE_BYTES,
    MAX_CHOICES,
    MAX_MARKS_BYTES,
    MAX_NAME_BYTES,
    MAX_QUESTION_BYTES,
    MAX_QUESTIONS,
    MAX_SCOPE_BYTES,
    MAX_SEALED_SIGNATURES,
    MAX_SIGNATURE_BYTES,
    MAX_SSH_KEYS,
    MAX_TELLERS,
    check_limit,
)
from .notation import split
from .proof import OpenedExecution, Proof, check_encoding, cut_proof
from .strict_json import Value
from .suites import SUITES, AnyProof, Suite, cap_heights
from .verify import check_safe

KINDS = {kind.name.lower(): kind for kind in Kind}
SCOPED_KINDS = (Kind.SCOPED_SIGNATURE, Kind.SCOPED_RING)
TAGGED_KINDS = (*SCOPED_KINDS, Kind.COSIGNATURE, *BALLOT_KINDS)
SUMMARY_KEYS = ("members", "root", "contents")
FIRST_YEAR = 1970
TIME = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z")
Ordered = TypeVar("Ordered", bytes, int)


def check_scope(scope: bytes) -> bytes:
    require(scope != b"", Code.MALFORMED, "a scope cannot be empty")
    check_limit(len(scope), MAX_SCOPE_BYTES, "bytes in a scope")
    return scope


def is_ascending(items: Sequence[Ordered]) -> bool:
    return all(a < b for a, b in pairwise(items))


def at_most(limit: int, array: Value) -> list[Value]:
    items = array.items()
    check_limit(len(items), limit, array.name)
    return items


def read_suite(file: Value) -> Suite:
    require(file["suite"].string() in SUITES, Code.UNSUPPORTED_VERSION, "its suite is unknown")
    return SUITES[file["suite"].string()]


def read_kind(file: Value, *expected: Kind) -> Kind:
    file["format"].expect(file["format"].string() == "oneof", "be oneof")
    version = file["version"].number(64)
    require(version <= VERSION, Code.UNSUPPORTED_VERSION, "its version is unknown")
    suite = read_suite(file)
    require(file["kind"].string() in KINDS, Code.UNSUPPORTED_VERSION, "its kind is unknown")
    kind = KINDS[file["kind"].string()]
    check_suite_has(suite, kind)
    file["version"].expect(version != 0, "not be 0")
    check_kind(kind, expected)
    file.has_only("format", "version", "suite", "kind", *FURTHER_KEYS[kind].split())
    return kind


def read_file(data: bytes, *expected: Kind) -> tuple[Kind, Value]:
    file = forms.parse(data, expected)
    return read_kind(file, *expected), file


def read_name(value: Value) -> bytes:
    name = value.string().encode()
    check_limit(len(name), MAX_NAME_BYTES, "bytes in a name")
    return name


def read_opened_execution(value: Value) -> OpenedExecution:
    keys = [field.name for field in fields(OpenedExecution)]
    value.has_only(*keys)
    return OpenedExecution(*(value[key].base64() for key in keys))


def read_proof_parts(value: Value) -> Proof:
    value.has_only(*(field.name for field in fields(Proof)))
    return Proof(
        salt=value["salt"].base64(),
        challenge=value["challenge"].base64(),
        master_seeds=value["master_seeds"].base64(),
        online_hashes=value["online_hashes"].base64(),
        openings=tuple(map(read_opened_execution, value["openings"].items())),
    )


def read_proof(value: Value, size: circuits.Size) -> Proof:
    is_whole = isinstance(value, BinaryValue)
    proof = cut_proof(value.base64(), size) if is_whole else read_proof_parts(value)
    check_encoding(proof, size)
    return proof


def read_key_proof(holder: Value) -> Proof:
    """That of a history, a change of key or a seal, which is always of suite 1."""
    return read_proof(holder["proof"], circuits.KeyCircuit.size)


def read_vole_proof(value: Value, size: circuits.Size) -> vole_proof.VoleProof:
    if isinstance(value, BinaryValue):
        proof = vole_proof.cut_proof(value.base64(), size)
    else:
        keys = [field.name for field in fields(vole_proof.VoleProof)]
        value.has_only(*keys)
        proof = vole_proof.VoleProof(*(value[key].base64() for key in keys))
    vole_proof.check_encoding(proof, size)
    return proof


def read_proof_in(file: Value, size: circuits.Size) -> AnyProof:
    """The file's proof, which must be of the suite that the file names."""
    read = read_vole_proof if read_suite(file) is Suite.VOLE else read_proof
    return read(file["proof"], size)


def read_summary(value: Value, *other_keys: str) -> Summary:
    value.has_only(*SUMMARY_KEYS, *other_keys)
    members = value["members"].number(32)
    check_limit(members, merkle.MAX_MEMBERS, "members")
    return Summary(members, value["root"].digest(), value["contents"].digest())


def read_ring_summary(value: Value) -> Summary:
    summary = read_summary(value, "id")
    value.expect_id("id", ring_id(summary))
    return summary


def read_roster_header(file: Value) -> RosterHeader:
    value = file["roster"]
    roster = RosterHeader(
        group_id=file["group_id"].digest(),
        number=value["number"].number(32),
        previous=value["previous"].digest(),
        summary=read_summary(value, "id", "number", "previous"),
    )
    value.expect_id("id", roster.id)
    return roster


def read_heights(file: Value, summary: Summary) -> tuple[int, int]:
    """The depth and the cap height of a signature (6, vole 9.1)."""
    file.expect(summary.members >= 2, "have at least two members")
    depth, cap_height = merkle.depth_of(summary.members), file["cap_height"].number(8)
    file["cap_height"].expect(cap_height in cap_heights(read_suite(file), depth), "fit the tree")
    return depth, cap_height


def ring_proof_size(kind: Kind, suite: Suite, depth: int, cap_height: int) -> circuits.Size:
    in_suite_2 = suite is Suite.VOLE
    if kind is Kind.PEN_SIGNATURE:
        return lookup.pen_size(depth) if in_suite_2 else circuits.pen_size(depth, cap_height)
    if in_suite_2:
        return lookup.ring_size(depth, kind in TAGGED_KINDS)
    return circuits.ring_size(depth, cap_height, kind in TAGGED_KINDS)


def read_ring_signature(file: Value, kind: Kind) -> RingSignature:
    summary = read_ring_summary(file["ring"])
    depth, cap_height = read_heights(file, summary)
    if kind is Kind.SCOPED_SIGNATURE:
        file["cap_height"].expect(cap_height == depth, "be the depth in a scoped signature")
    return RingSignature(
        kind=kind,
        summary=summary,
        cap_height=cap_height,
        message=file["message_sha256"].digest(),
        scope=check_scope(file["scope"].string().encode()) if kind in SCOPED_KINDS else b"",
        tag=file["tag"].digest() if kind in TAGGED_KINDS else b"",
        pen_name=file["pen_name"].pen_name() if kind is Kind.PEN_SIGNATURE else b"",
        proof=read_proof_in(file, ring_proof_size(kind, read_suite(file), depth, cap_height)),
    )


def read_group_signature(file: Value) -> GroupSignature:
    roster = read_roster_header(file)
    depth, cap_height = read_heights(file, roster.summary)
    if read_suite(file) is Suite.VOLE:
        size = lookup.group_size(depth)
    else:
        size = circuits.group_size(depth, cap_height)
    return GroupSignature(
        roster=roster,
        cap_height=cap_height,
        message=file["message_sha256"].digest(),
        tag_salt=file["tag_salt"].digest(),
        tag=file["tag"].digest(),
        proof=read_proof_in(file, size),
    )


def read_claim(file: Value) -> Claim:
    return Claim(
        signer=file["signer"].key(),
        message=file["message_sha256"].digest(),
        pen_name=file["pen_name"].pen_name(),
        proof=read_proof_in(file, circuits.ClaimCircuit.size),
    )


def read_strings(value: Value, count: int, length: int) -> list[bytes]:
    """So many strings of one length, which the file has joined."""
    joined = value.base64()
    value.expect(len(joined) == count * length, f"have {length} bytes for each member")
    return split(joined, length)


def read_ssh_signature(file: Value) -> SshSignature:
    """(12.3)"""
    ring, proof = file["ring"], file["proof"]
    ring.has_only("id", "members", "keys")
    proof.has_only("challenges", "responses")
    members = ring["members"].number(32)
    check_limit(members, MAX_SSH_KEYS, "SSH keys")
    ring.expect(members >= 2, "have at least two keys")
    keys = read_strings(ring["keys"], members, 32)
    ring["keys"].expect(is_ascending(keys), "be in strictly ascending order")
    ring.expect_id("id", ssh_ring_id(keys))
    return SshSignature(
        keys=keys,
        message=file["message_sha256"].digest(),
        challenges=read_strings(proof["challenges"], members, SSH_CHALLENGE_BYTES),
        responses=read_strings(proof["responses"], members, 32),
    )


def read_signature_in(file: Value) -> Signature:
    kind = read_kind(file, *SIGNATURE_KINDS)
    if kind is Kind.SSH_RING:
        return read_ssh_signature(file)
    if kind is Kind.CLAIM:
        return read_claim(file)
    if kind is Kind.PLAIN:
        proof = read_proof_in(file, circuits.KeyCircuit.size)
        return PlainSignature(file["signer"].key(), file["message_sha256"].digest(), proof)
    if kind is Kind.GROUP:
        return read_group_signature(file)
    return read_ring_signature(file, kind)


def read_signature(data: bytes) -> Signature:
    return read_signature_in(forms.parse(data, SIGNATURE_KINDS))


def read_maybe_attached(data: bytes) -> Signature | AttachedSignature:
    """A signature alone, or with its message inside (7.9)."""
    # Only a file with a message inside may be larger than a signature.
    if not forms.may_be(Kind.ATTACHED_SIGNATURE, data):
        check_limit(len(data), MAX_SIGNATURE_BYTES, "bytes in a signature")
    kind, file = read_file(data, *SIGNATURE_KINDS, Kind.ATTACHED_SIGNATURE)
    if kind is not Kind.ATTACHED_SIGNATURE:
        check_limit(len(data), MAX_SIGNATURE_BYTES, "bytes in a signature")
        return read_signature_in(file)
    attached = AttachedSignature(read_signature_in(file["signature"]), file["message"].base64())
    check_limit(len(attached.contents), MAX_ATTACHED_BYTES, "bytes in an attached message")
    return attached


def read_entry(value: Value, *other_keys: str) -> Entry:
    value.has_only("tracing", "member", *other_keys)
    return Entry(value["tracing"].key(), value["member"].key())


def read_opening(data: bytes) -> Opening:
    _, file = read_file(data, Kind.OPENING)
    proof = read_proof_in(file, circuits.OpeningCircuit.size)
    return Opening(file["signature_sha256"].digest(), read_entry(file["entry"]), proof)


def ring_of(keys: merkle.Nodes) -> Ring:
    """The keys are sorted (7.3)."""
    check_safe(keys)
    caps = merkle.caps(keys)
    return Ring(ring_id(Summary(len(keys), caps[0][0], sha256(b"".join(keys)).digest())), caps)


def read_ring_in(file: Value) -> Ring:
    """The summary and the keys of a ring file or a poll (7.5)."""
    summary = read_ring_summary(file["ring"])
    keys = tuple(key.key() for key in file["keys"].items())
    file["keys"].expect(is_ascending(keys), "be in strictly ascending order")
    ring = ring_of(keys)
    file["keys"].expect(ring.id == ring_id(summary), "give the ring's summary")
    return ring


def read_ring(data: bytes) -> Ring:
    """A ring file (7.5), or a plain list of keys."""
    if forms.form_of(data) is forms.Form.TEXT:
        keys = key_list.read_keys(forms.text_of(data))
        check_limit(len(keys), merkle.MAX_MEMBERS, "members")
        return ring_of(keys)
    return read_key_ring_in(read_file(data, Kind.KEY_RING)[1])


def read_key_ring_in(file: Value) -> Ring:
    ring = read_ring_in(file)
    names = [read_name(name) for name in file["names"].items()]
    file.expect(len(names) == len(file["keys"].items()) > 0, "have keys, and a name for each")
    return ring


def read_text(value: Value, limit: int) -> bytes:
    text = value.string().encode()
    value.expect(text != b"", "not be empty")
    check_limit(len(text), limit, f"bytes in {value.name}")
    return text


def read_question(text: Value, listed: Value, choose: int) -> Question:
    """(7.8, 13.1)"""
    choices = [read_text(choice, MAX_CHOICE_BYTES) for choice in listed.items()]
    listed.expect(len(set(choices)) == len(choices) >= 2, "be several, and differ")
    require(1 <= choose <= len(choices), Code.MALFORMED, "choose must be from 1 to all choices")
    return Question(read_text(text, MAX_QUESTION_BYTES), choices, choose)


def read_paper(array: Value) -> list[Question]:
    """(13.1)"""
    listed = at_most(MAX_QUESTIONS, array)
    array.expect(bool(listed), "not be empty")
    for each in listed:
        each.has_only("text", "choices", "choose")
    return [read_question(q["text"], q["choices"], q["choose"].number(16)) for q in listed]


def read_teller_in(value: Value) -> Teller:
    is_known = value["algorithm"].string() == X25519_NAME
    require(is_known, Code.UNSUPPORTED_VERSION, "a teller's algorithm is unknown")
    return Teller(
        name=read_text(value["name"], MAX_NAME_BYTES),
        key=value["key"].key(),
        encryption_key=value["encryption_key"].digest(),
        proof=read_vole_proof(value["proof"], circuits.KeyCircuit.size),
    )


def read_teller(data: bytes) -> Teller:
    """The form alone (13.2). `tellers.verify_teller` checks what it claims."""
    return read_teller_in(read_file(data, Kind.TELLER)[1])


def read_tellers(array: Value) -> list[Teller]:
    """(13.3)"""
    listed = at_most(MAX_TELLERS, array)
    for each in listed:
        each.has_only(*FURTHER_KEYS[Kind.TELLER].split())
    tellers = [read_teller_in(each) for each in listed]
    array.expect(len({t.key for t in tellers}) == len(tellers), "have different keys")
    differ = len({teller.encryption_key for teller in tellers}) == len(tellers)
    array.expect(differ, "have different encryption keys")
    return tellers


def is_time(text: str) -> bool:
    """(13.3)"""
    try:
        return TIME.fullmatch(text) is not None and datetime.fromisoformat(text).year >= FIRST_YEAR
    except ValueError:
        return False


def read_paper_poll(file: Value) -> Poll:
    """(13.3)"""
    closes = file["closes"].string()
    file["closes"].expect(closes == "" or is_time(closes), "be empty, or a time in UTC")
    poll = Poll(
        suite=read_suite(file),
        ring=read_ring_in(file),
        questions=read_paper(file["questions"]),
        tellers=read_tellers(file["tellers"]),
        closes=closes.encode(),
        nonce=file["nonce"].digest(),
    )
    if poll.tellers:
        file.expect(closes != "", "have a closing time, since it has tellers")
        file.expect(poll.suite is Suite.VOLE, "be of suite 2, since it has tellers")
    # Otherwise a simple poll would have a second encoding.
    file.expect(not poll.is_simple, "be of the kind poll, since it is a simple one")
    return poll


def read_simple_poll(file: Value) -> Poll:
    """(7.8)"""
    question = read_question(file["question"], file["choices"], choose=1)
    return Poll(read_suite(file), read_ring_in(file), [question], [], b"", file["nonce"].digest())


def read_poll(data: bytes) -> Poll:
    """The form alone. `tellers.verify_tellers` checks what its tellers claim."""
    kind, file = read_file(data, *POLL_KINDS)
    poll = read_simple_poll(file) if kind is Kind.POLL else read_paper_poll(file)
    check_limit(poll.all_choices, MAX_CHOICES, "choices")
    file["keys"].expect(len(file["keys"].items()) >= 2, "be at least two")
    file.expect_id("poll_id", poll.id)
    return poll


def read_marks(value: Value) -> bytes:
    marks = value.base64()
    value.expect(len(marks) <= MAX_MARKS_BYTES, f"have at most {MAX_MARKS_BYTES} bytes")
    return marks


def read_ballot(data: bytes) -> Ballot:
    """(7.8, 13.4)"""
    check_limit(len(data), MAX_SIGNATURE_BYTES, "bytes in a ballot")
    kind, file = read_file(data, *BALLOT_KINDS)
    summary = read_ring_summary(file["ring"])
    depth, cap_height = read_heights(file, summary)
    return Ballot(
        summary=summary,
        cap_height=cap_height,
        poll_id=file["poll_id"].digest(),
        answer=file["choice"].number(16) if kind is Kind.BALLOT else read_marks(file["marks"]),
        tag=file["tag"].digest(),
        proof=read_proof_in(file, ring_proof_size(kind, read_suite(file), depth, cap_height)),
    )


def read_mark(file: Value) -> RosterMark:
    number = file["roster_number"].number(32)
    return RosterMark(file["group_id"].digest(), number, file["roster_id"].digest())


def read_sealed(file: Value) -> bytes:
    sealed = file["sealed"].base64()
    file["sealed"].expect(len(sealed) == SEALED_BYTES, f"have {SEALED_BYTES} bytes")
    return sealed


def read_slim_credential(data: bytes) -> SlimCredential:
    """The form alone (8.3). Only the member's code opens it."""
    _, file = read_file(data, Kind.SLIM_CREDENTIAL)
    return SlimCredential(read_mark(file), read_sealed(file))


def read_seal_in(value: Value) -> Seal:
    listed = value["signatures"].items()
    check_limit(len(listed), MAX_SEALED_SIGNATURES, "sealed signatures")
    digests = [digest.digest() for digest in listed]
    value["signatures"].expect(is_ascending(digests), "be in strictly ascending order")
    return Seal(read_mark(value), digests, read_key_proof(value))


def read_seal(data: bytes) -> Seal:
    """The form alone (8.6). `groups.verify_seal` checks what it claims."""
    return read_seal_in(read_file(data, Kind.SEAL)[1])
