"""When a published ring is valid, and under which of its rosters a signature counts (7.12)."""

from dataclasses import dataclass
from hashlib import sha256

from . import merkle
from .failure import Code, Failure, require
from .files import Kind, NamedEntry, Ring, RingSignature, Summary, header, ring_id
from .history import History, verify_proofs
from .proof import Proof
from .verify import check_safe


@dataclass(frozen=True)
class PublishedRing:
    nonce: bytes
    history: History[NamedEntry]
    proof: Proof

    def body(self) -> bytes:
        start = header(Kind.PUBLISHED_RING) + self.history.founder + self.nonce
        return start + bytes(self.history) + self.history.dates()

    def keys_of(self, roster: int) -> merkle.Nodes:
        return tuple(entry.member for entry in self.history.entries_of(roster))


def verify_file(ring: PublishedRing) -> None:
    history = ring.history
    verify_proofs(history, Kind.PUBLISHED_RING, ring.body(), ring.proof)
    keys = ring.keys_of(history.newest)
    require(bool(keys), Code.INVALID_ROSTER, "the newest roster has no members")
    fits = sha256(b"".join(keys)).digest() == history.rosters[-1].contents
    fits &= len(keys) == history.rosters[-1].members
    require(fits, Code.INVALID_ROSTER, "the records give other keys than the newest roster has")


def ring_in(ring: PublishedRing, roster: int) -> Ring:
    """The start of step 4, for a file that `verify_file` has accepted."""
    keys = ring.keys_of(roster)
    caps = merkle.caps(keys)
    computed = Summary(len(keys), caps[0][0], sha256(b"".join(keys)).digest())
    require(computed == ring.history.rosters[roster], Code.INVALID_ROSTER, "its keys do not fit")
    check_safe(keys)
    return Ring(ring_id(computed), caps)


def verify_expected_roster(ring: PublishedRing, roster: int) -> None:
    """Step 1, for a verifier that was told to expect this roster."""
    require(bool(ring.keys_of(roster)), Code.MISSING_INPUT, "that roster has no members")
    require(roster <= ring.history.newest, Code.MISSING_INPUT, "the ring has no such roster")
    ring_in(ring, roster)


def roster_of(signature: RingSignature, ring: PublishedRing, expected: int | None) -> int:
    """Steps 2 and 3. `expected` is the roster that the verifier was told to expect, if any."""
    history = ring.history
    demanded = history.newest if expected is None else expected
    candidates = (demanded, *range(history.newest, 0, -1))
    roster = next((each for each in candidates if history.rosters[each] == signature.summary), None)
    if roster is None:
        raise Failure(Code.WRONG_RING, "it is for no roster of this ring")
    if expected is not None or signature.tag:
        require(roster == demanded, Code.WRONG_ROSTER, f"it is for roster {roster}")
    return roster


def verify_standing(ring: PublishedRing, roster: int) -> None:
    """Step 5, for a verifier that was not told to expect a roster."""
    has_lost = ring.history.has_lost_a_member(roster)
    require(not has_lost, Code.SINCE_REVOKED, f"a member of roster {roster} has since left")
