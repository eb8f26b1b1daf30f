"""What the files hold, with the ids and the binary forms that proofs depend on (3, 7 to 13)."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from hashlib import sha256
from typing import NamedTuple

from .failure import Code, require
from .merkle import Nodes
from .notation import text, transcript, u8, u16, u32
from .proof import Proof
from .suites import AnyProof, Suite, suite_of
from .vole_proof import VoleProof

MAGIC = b"\x89oneof"
VERSION = 1
SUITE = 1
"""The key suite, which ids and old scopes hash whatever the proof system is (3)."""
VOLE_REVISION = 1
SEALED_BYTES = 104
SSH_CHALLENGE_BYTES = 16
BLANK = 65_535
"""The choice of a blank ballot in a simple poll (7.8)."""
X25519, X25519_NAME = 1, "x25519"
"""The one algorithm that a teller may have, in the binary form and in JSON (13.2, 13.8)."""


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
    SSH_RING = 28
    PAPER_POLL = 29
    PAPER_BALLOT = 30
    TELLER = 31
    ENVELOPE = 32
    BUNDLE = 33


POST_QUANTUM_SIGNATURE_KINDS = (
    Kind.PLAIN,
    Kind.RING,
    Kind.SCOPED_RING,
    Kind.GROUP,
    Kind.PEN_SIGNATURE,
    Kind.CLAIM,
    Kind.COSIGNATURE,
    Kind.SCOPED_SIGNATURE,
)
SIGNATURE_KINDS = (*POST_QUANTUM_SIGNATURE_KINDS, Kind.SSH_RING)
POLL_KINDS = (Kind.POLL, Kind.PAPER_POLL)
BALLOT_KINDS = (Kind.BALLOT, Kind.PAPER_BALLOT)
KINDS_IN_TWO_SUITES = (
    *POST_QUANTUM_SIGNATURE_KINDS,
    *POLL_KINDS,
    *BALLOT_KINDS,
    Kind.OPENING,
    Kind.CIRCUIT_PROOF,
)
ONLY_SUITE_OF = {Kind.SSH_RING: Suite.SSH, Kind.TELLER: Suite.VOLE, Kind.BUNDLE: Suite.VOLE}
"""Each other kind with one suite has suite 1."""
GROUP_KIND_IN = {Kind.CREDENTIAL: Kind.ROSTER, Kind.GROUP_CREDENTIAL: Kind.GROUP_FILE}
"""The kind of group file that each kind of credential holds (8.3)."""
ROSTER_KEYS = "name manager group_id roster rosters records proof"
GROUP_FILE_KEYS = f"{ROSTER_KEYS} founder days key_changes seals"
# The keys of the JSON form (9.2). They are in the binary form's order, unless `binary` has a
# function for the kind.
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
    Kind.SSH_RING: "ring message_sha256 proof",
    Kind.PAPER_POLL: "poll_id ring keys questions tellers closes nonce",
    Kind.PAPER_BALLOT: "ring cap_height poll_id marks tag proof",
    Kind.TELLER: "name key algorithm encryption_key proof",
    Kind.ENVELOPE: "poll_id layers",
    Kind.BUNDLE: "poll_id stages turns digest entries",
}


def check_suite_has(suite: Suite, kind: Kind) -> None:
    """(3, vole 9)"""
    only = ONLY_SUITE_OF.get(kind, Suite.KKW)
    suites = (Suite.KKW, Suite.VOLE) if kind in KINDS_IN_TWO_SUITES else (only,)
    require(suite in suites, Code.UNSUPPORTED_VERSION, "its suite has no such kind")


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
class Question:
    """A voter marks up to `choose` of its choices (13.1)."""

    text: bytes
    choices: list[bytes]
    choose: int

    def fields(self) -> dict[str, bytes | int | list[bytes]]:
        return {"question": self.text, "choose": self.choose, "choice": self.choices}


@dataclass(frozen=True)
class Teller:
    """(13.2)"""

    name: bytes
    key: bytes
    encryption_key: bytes
    proof: VoleProof

    def body(self) -> bytes:
        start = header(Kind.TELLER, Suite.VOLE) + text(self.name)
        return start + self.key + u8(X25519) + self.encryption_key

    @property
    def digest(self) -> bytes:
        return sha256(self.body()).digest()


@dataclass(frozen=True)
class Poll:
    """`suite` is that of its ballots, and `closes` may be empty (7.8, 13.3)."""

    suite: Suite
    ring: Ring
    questions: list[Question]
    tellers: list[Teller]
    closes: bytes
    nonce: bytes

    @property
    def is_simple(self) -> bool:
        """Whether it is of the kind `poll`. One with tellers has a closing time too."""
        return [question.choose for question in self.questions] == [1] and not self.closes

    @property
    def all_choices(self) -> int:
        return sum(len(question.choices) for question in self.questions)

    @property
    def id(self) -> bytes:
        start: dict[str, bytes | int] = {"ring": self.ring.id, "suite": self.suite}
        if self.is_simple:
            [only] = self.questions
            return transcript(
                "poll id",
                start,
                {"question": only.text, "choice": only.choices, "nonce": self.nonce},
            )
        digests = [teller.digest for teller in self.tellers]
        return transcript(
            "paper poll id",
            start,
            *map(Question.fields, self.questions),
            {"teller": digests, "closes": self.closes, "nonce": self.nonce},
        )


@dataclass(frozen=True)
class Ballot:
    """`answer` is the number of a choice in a simple poll, and otherwise the marks (7.8, 13.4)."""

    summary: Summary
    cap_height: int
    poll_id: bytes
    answer: int | bytes
    tag: bytes
    proof: AnyProof

    @property
    def kind(self) -> Kind:
        return Kind.BALLOT if isinstance(self.answer, int) else Kind.PAPER_BALLOT

    @property
    def pair(self) -> bytes:
        return self.tag + (u16(self.answer) if isinstance(self.answer, int) else self.answer)

    def answer_field(self) -> dict[str, bytes | int]:
        """As the statement and the receipt have it."""
        return {"choice": self.answer} if self.kind is Kind.BALLOT else {"marks": self.answer}


@dataclass(frozen=True)
class Envelope:
    """(13.5)"""

    poll_id: bytes
    layers: bytes


class Stage(NamedTuple):
    """(13.6)"""

    digest: bytes
    entries: int

    def fields(self) -> dict[str, bytes | int]:
        return {"digest": self.digest, "entries": self.entries}


def stage_digest(poll_id: bytes, turns: int, hashes: list[bytes]) -> bytes:
    """`hashes` are those of its entries, in ascending order (13.6)."""
    return transcript("bundle", {"poll": poll_id, "turns": turns, "entries": b"".join(hashes)})


@dataclass(frozen=True)
class Bundle:
    """`turns` are the tellers' proofs, and `entries` are those of the last stage (13.6)."""

    poll_id: bytes
    stages: list[Stage]
    turns: list[VoleProof]
    entries: list[bytes]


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


def ssh_ring_id(keys: list[bytes]) -> bytes:
    """(12.1)"""
    return transcript("ssh ring id", {"keys": b"".join(keys)})


@dataclass(frozen=True)
class SshSignature:
    """It has a challenge and a response for each key (12.3)."""

    keys: list[bytes]
    message: bytes
    challenges: list[bytes]
    responses: list[bytes]


PostQuantumSignature = PlainSignature | Claim | RingSignature | GroupSignature
Signature = PostQuantumSignature | SshSignature


@dataclass(frozen=True)
class AttachedSignature:
    """`contents` is the message itself, not its digest (7.9)."""

    signature: Signature
    contents: bytes
