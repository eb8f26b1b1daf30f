"""When a group file is valid, and when a signature under an older roster is accepted (8)."""

from dataclasses import dataclass
from hashlib import sha256

from . import merkle
from .failure import Code, require
from .files import Entry, GroupSignature, Kind, Seal, Summary, header
from .history import History, verify_proofs
from .proof import Proof
from .verify import Roster, is_key_proof


@dataclass(frozen=True)
class GroupFile:
    """Of the kind `group_file` or `roster` (8.2)."""

    history: History[Entry]
    proof: Proof
    seals: list[Seal]

    @property
    def signed_kind(self) -> Kind:
        """Until a group has a dated roster, its file keeps the proof of the older kind."""
        return Kind.GROUP_FILE if self.history.days else Kind.ROSTER

    def body(self) -> bytes:
        start = header(self.signed_kind) + self.history.founder + bytes(self.history)
        return start + self.history.dates() if self.history.days else start


@dataclass(frozen=True)
class Credential:
    """Of the kind `group_credential` or `credential` (8.3)."""

    sealed: bytes
    group: GroupFile


def verify_roster(group: GroupFile, number: int | None = None) -> Roster:
    """The file's proofs, and the roster with that number or else the newest (8.2).

    The caller goes on to `verify_seal` for each of the file's seals.
    """
    history = group.history
    verify_proofs(history, group.signed_kind, group.body(), group.proof)
    number = history.newest if number is None else number
    require(0 <= number <= history.newest, Code.MISSING_INPUT, "the group file has no such roster")
    return roster_in(group, number)


def roster_in(group: GroupFile, number: int) -> Roster:
    """For a group file whose proofs `verify_roster` has accepted (8.1)."""
    entries, claimed = group.history.entries_of(number), group.history.headers[number]
    keys = tuple(key for entry in entries for key in entry)
    require(len(set(keys)) == len(keys), Code.INVALID_ROSTER, "a key occurs twice in the roster")
    caps = merkle.caps(merkle.compress_pairs(keys[0::2], keys[1::2]))
    computed = Summary(len(entries), caps[0][0], sha256(b"".join(keys)).digest())
    require(computed == claimed.summary, Code.INVALID_ROSTER, "its entries give another tree")
    return Roster(claimed, entries, caps)


def verify_seal(seal: Seal, group: GroupFile) -> None:
    """Step 1 of 8.6, after `verify_roster`."""
    history = group.history
    require(history.has(seal.mark), Code.INVALID_SEAL, "the seal's roster is not in the group file")
    is_stale = any(change.roster > seal.mark.number for change in history.changes)
    require(not is_stale, Code.INVALID_SEAL, "the key has changed since the seal's roster")
    holds = is_key_proof(seal.proof, Kind.SEAL, history.newest_key, sha256(seal.body()).digest())
    require(holds, Code.INVALID_SEAL, "the seal's proof does not hold")


def expected_roster(signature: GroupSignature, group: GroupFile, newest: Roster) -> Roster:
    """Step 2 of 8.6."""
    number = signature.roster.number
    return roster_in(group, number) if number < group.history.newest else newest


def verify_standing(signature: GroupSignature, group: GroupFile, seals: list[Seal]) -> None:
    """Step 4 of 8.6, for a signature that is valid under its `expected_roster`."""
    if group.history.has_lost_a_member(signature.roster.number):
        lost = f"a member of roster {signature.roster.number} has since been revoked"
        is_sealed = any(signature.digest in seal.signatures for seal in seals)
        require(is_sealed, Code.SINCE_REVOKED, f"{lost}, and no seal lists the signature")
