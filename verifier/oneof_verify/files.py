"""What the files hold, with the ids and the binary forms that proofs depend on (3, 7, 8)."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from hashlib import sha256
from typing import NamedTuple

from .failure import Code, require
from .merkle import Nodes
from .notation import text, transcript, u8, u32
from .proof import Proof
from .suites import AnyProof, Suite, suite_of

MAGIC = b"\x89oneof"
VERSION = 1
SUITE = 1
"""The key suite, which ids and old scopes hash whatever the proof system is (3)."""
VOLE_REVISION = 1
SEALED_BYTES = 104


class Kind(IntEnum):
    PLAIN = 1
    RING = 2
    SCOPED_RING = 3
    GROUP = 4
    OPENING = 5
    ROSTER = 6
    JOIN_REQUEST = 7
    CREDENTIAL = 8
    KEY_RING = 9
    SECRET_KEY = 10
    BACKUP = 11
    CIRCUIT_PROOF = 12
    PEN_SIGNATURE = 13
    CLAIM = 14
    COSIGNATURE = 15
    POLL = 16
    BALLOT = 17
    ATTACHED_SIGNATURE = 18
    PEN = 19
    SEAL = 20
    SLIM_CREDENTIAL = 21
    HANDOVER = 22
    SCOPED_SIGNATURE = 23
    KEYED_PEN = 24
    GROUP_FILE = 25
    GROUP_CREDENTIAL = 26
    PUBLISHED_RING = 27


SIGNATURE_KINDS = (
    Kind.PLAIN,
    Kind.RING,
    Kind.SCOPED_RING,
    Kind.GROUP,
    Kind.PEN_SIGNATURE,
    Kind.CLAIM,
    Kind.COSIGNATURE,
    Kind.SCOPED_SIGNATURE,
)
VOLE_KINDS = (*SIGNATURE_KINDS, Kind.OPENING, Kind.CIRCUIT_PROOF, Kind.POLL, Kind.BALLOT)
GROUP_KIND_IN = {Kind.CREDENTIAL: Kind.ROSTER, Kind.GROUP_CREDENTIAL: Kind.GROUP_FILE}
"""The kind of group file that each kind of credential holds (8.3)."""
ROSTER_KEYS = "name manager group_id roster rosters records proof"
GROUP_FILE_KEYS = f"{ROSTER_KEYS} founder days key_changes seals"
# The keys of the JSON form (9.2). They are in the binary form's order, unless it has a history.
FURTHER_KEYS = {
    Kind.PLAIN: "signer message_sha256 proof",
    Kind.RING: "ring cap_height message_sha256 proof",
    Kind.SCOPED_RING: "ring cap_height message_sha256 scope tag proof",
    Kind.GROUP: "group_id roster cap_height message_sha256 tag_salt tag proof",
    Kind.OPENING: "signature_sha256 entry proof",
    Kind.ROSTER: ROSTER_KEYS,
    Kind.CREDENTIAL: f"{ROSTER_KEYS} sealed",
    Kind.KEY_RING: "ring keys names",
    Kind.PEN_SIGNATURE: "ring cap_height message_sha256 pen_name proof",
    Kind.CLAIM: "signer message_sha256 pen_name proof",
    Kind.COSIGNATURE: "ring cap_height message_sha256 tag proof",
    Kind.POLL: "poll_id ring keys question choices nonce",
    Kind.BALLOT: "ring cap_height poll_id choice tag proof",
    Kind.ATTACHED_SIGNATURE: "signature message",
    Kind.SEAL: "group_id roster_number roster_id signatures proof",
    Kind.SLIM_CREDENTIAL: "group_id roster_number roster_id sealed",
    Kind.SCOPED_SIGNATURE: "ring cap_height message_sha256 scope tag proof",
    Kind.GROUP_FILE: GROUP_FILE_KEYS,
    Kind.GROUP_CREDENTIAL: f"{GROUP_FILE_KEYS} sealed",
    Kind.PUBLISHED_RING: "name founder nonce rosters records days key_changes list_id proof "
    "publisher roster_number roster_id ring",
}


def check_suite_has(suite: Suite, kind: Kind) -> None:
    """(vole 9)"""
    if suite is Suite.VOLE:
        require(kind in VOLE_KINDS, Code.UNSUPPORTED_VERSION, "its suite has no such kind")


def check_kind(kind: Kind, expected: Collection[Kind]) -> None:
    names = " or ".join(each.name.lower() for each in expected)
    require(kind in expected, Code.MALFORMED, f"its kind must be {names}, not {kind.name.lower()}")


def header(kind: Kind, suite: Suite = Suite.KKW) -> bytes:
    """(3, vole 9)"""
    revision = u8(VOLE_REVISION) if suite is Suite.VOLE else b""
    return MAGIC + u8(VERSION) + u8(suite) + u8(kind) + revision


@dataclass(frozen=True)
class Summary:
    """(5)"""

    members: int
    root: bytes
    contents: bytes

    def __bytes__(self) -> bytes:
        return u32(self.members) + self.root + self.contents

    def fields(self) -> dict[str, bytes | int]:
        return {"members": self.members, "root": self.root, "contents": self.contents}


def ring_id(summary: Summary) -> bytes:
    """(7.3)"""
    return transcript("ring id", {"suite": SUITE, **summary.fields()})


def list_id(founder: bytes, nonce: bytes) -> bytes:
    """(7.12)"""
    return transcript("list id", {"suite": SUITE, "founder": founder, "nonce": nonce})


def group_id(founder: bytes) -> bytes:
    """(8)"""
    return transcript("group id", {"suite": SUITE, "manager": founder})


@dataclass(frozen=True)
class PlainSignature:
    """(7.2)"""

    signer: bytes
    message: bytes
    proof: AnyProof


@dataclass(frozen=True)
class Claim:
    """(7.6)"""

    signer: bytes
    message: bytes
    pen_name: bytes
    proof: AnyProof


@dataclass(frozen=True)
class RingSignature:
    """Those of `scope`, `tag` and `pen_name` that its kind lacks are empty (7.4, 7.6, 7.7)."""

    kind: Kind
    summary: Summary
    cap_height: int
    message: bytes
    scope: bytes
    tag: bytes
    proof: AnyProof
    pen_name: bytes


@dataclass(frozen=True)
class Ring:
    """The ring that a verifier expects. Its caps are unknown if only its id is given (7.3)."""

    id: bytes
    caps: list[Nodes] | None = None


@dataclass(frozen=True)
class Poll:
    """`suite` is that of its ballots (7.8)."""

    suite: Suite
    ring: Ring
    question: bytes
    choices: list[bytes]
    nonce: bytes

    @property
    def id(self) -> bytes:
        return transcript(
            "poll id",
            {
                "ring": self.ring.id,
                "suite": self.suite,
                "question": self.question,
                "choice": self.choices,
                "nonce": self.nonce,
            },
        )


@dataclass(frozen=True)
class Ballot:
    """(7.8)"""

    summary: Summary
    cap_height: int
    poll_id: bytes
    choice: int
    tag: bytes
    proof: AnyProof


class Entry(NamedTuple):
    """(8.1)"""

    tracing: bytes
    member: bytes

    def __bytes__(self) -> bytes:
        return self.tracing + self.member


class NamedEntry(NamedTuple):
    """(7.12)"""

    member: bytes
    name: bytes

    def __bytes__(self) -> bytes:
        return self.member + text(self.name)


@dataclass(frozen=True)
class RosterHeader:
    """In a published ring, `group_id` is the list id (7.11, 8.1)."""

    group_id: bytes
    number: int
    previous: bytes
    summary: Summary

    def __bytes__(self) -> bytes:
        return self.group_id + u32(self.number) + self.previous + bytes(self.summary)

    @property
    def id(self) -> bytes:
        return transcript(
            "roster id",
            {
                "group": self.group_id,
                "number": self.number,
                "previous": self.previous,
                **self.summary.fields(),
            },
        )


@dataclass(frozen=True)
class RosterMark:
    """(8.3)"""

    group_id: bytes
    number: int
    roster_id: bytes

    def __bytes__(self) -> bytes:
        return self.group_id + u32(self.number) + self.roster_id


@dataclass(frozen=True)
class SlimCredential:
    """(8.3)"""

    mark: RosterMark
    sealed: bytes


@dataclass(frozen=True)
class Seal:
    """`signatures` are the digests of those that it lists (8.6)."""

    mark: RosterMark
    signatures: list[bytes]
    proof: Proof

    def body(self) -> bytes:
        count = u32(len(self.signatures))
        return header(Kind.SEAL) + bytes(self.mark) + count + b"".join(self.signatures)


@dataclass(frozen=True)
class GroupSignature:
    """(8.4)"""

    roster: RosterHeader
    cap_height: int
    message: bytes
    tag_salt: bytes
    tag: bytes
    proof: AnyProof

    def __bytes__(self) -> bytes:
        start = header(Kind.GROUP, suite_of(self.proof)) + bytes(self.roster) + u8(self.cap_height)
        return start + self.message + self.tag_salt + self.tag + bytes(self.proof)

    @property
    def digest(self) -> bytes:
        """What a proof of opening and a seal call it by (8.5, 8.6)."""
        return sha256(bytes(self)).digest()

    @property
    def x(self) -> bytes:
        return transcript(
            "group tag", {"salt": self.tag_salt, "roster": self.roster.id, "message": self.message}
        )


@dataclass(frozen=True)
class Opening:
    """(8.5)"""

    signature_digest: bytes
    entry: Entry
    proof: AnyProof


Signature = PlainSignature | Claim | RingSignature | GroupSignature


@dataclass(frozen=True)
class AttachedSignature:
    """`contents` is the message itself, not its digest (7.9)."""

    signature: Signature
    contents: bytes
