"""When a ballot is valid, and how valid ballots are counted (7.8)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from .failure import Code, Failure, require
from .files import Ballot, Kind, Poll, ring_id
from .notation import ZERO, transcript, u16
from .reading import read_ballot
from .verify import Fields, hashes_a_level, proves, ring_circuit, verify_compact, verify_suite


@dataclass(frozen=True)
class Count:
    votes: list[int]
    """For each choice, in the poll's order."""
    void: int
    """The number of tags with several choices."""
    box: bytes


def verify_ballot(ballot: Ballot, poll: Poll, *, old_tags: bool = False) -> None:
    require(ballot.poll_id == poll.id, Code.WRONG_POLL, "it is for another poll")
    verify_suite(ballot, poll.suite)
    require(ring_id(ballot.summary) == poll.ring.id, Code.WRONG_RING, "it is for another ring")
    verify_compact(ballot)
    require(ballot.choice < len(poll.choices), Code.WRONG_CHOICE, "the poll has no such choice")
    circuit, cap = ring_circuit(ballot, poll.ring, transcript("ballot", {"poll": poll.id}))
    more: Fields = {
        "ring": poll.ring.id,
        "cap": b"".join(cap),
        "poll": poll.id,
        "choice": ballot.choice,
    }
    holds = proves(ballot.proof, Kind.BALLOT, circuit, ballot.tag + ZERO, more)
    require(holds, Code.INVALID_PROOF, "the proof does not hold")
    if not old_tags:
        require(not hashes_a_level(ballot), Code.OLD_TAG, "its proof hashes a level")


def receipt(ballot: Ballot) -> bytes:
    return transcript(
        "receipt", {"poll": ballot.poll_id, "tag": ballot.tag, "choice": ballot.choice}
    )


def count(poll: Poll, valid: Iterable[Ballot]) -> Count:
    """Takes ballots that `verify_ballot` has accepted. It checks no proof."""
    pairs = {(ballot.tag, ballot.choice) for ballot in valid}
    choices_of = Counter(tag for tag, _ in pairs)
    votes = Counter(choice for tag, choice in pairs if choices_of[tag] == 1)
    joined = b"".join(sorted(tag + u16(choice) for tag, choice in pairs))
    return Count(
        votes=[votes[choice] for choice in range(len(poll.choices))],
        void=sum(choices > 1 for choices in choices_of.values()),
        box=transcript("box", {"poll": poll.id, "ballots": joined}),
    )


def count_files(poll: Poll, files: Sequence[bytes], *, old_tags: bool = False) -> Count:
    """Counts the valid ballots among these files, and passes over the others."""
    valid = []
    for data in files:
        with suppress(Failure):
            ballot = read_ballot(data)
            verify_ballot(ballot, poll, old_tags=old_tags)
            valid.append(ballot)
    if files:
        require(bool(valid), Code.NO_VALID_BALLOT, "none of the files is a valid ballot")
    return count(poll, valid)
