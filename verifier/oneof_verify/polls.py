"""When a ballot is valid, and how valid ballots are counted (7.8, 13.1, 13.4)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from .failure import Code, Failure, require
from .files import BLANK, Ballot, Poll, ring_id
from .notation import ZERO, bits_of, byte_length, transcript
from .reading import read_ballot
from .verify import Fields, hashes_a_level, proves, ring_circuit, verify_compact, verify_suite


@dataclass(frozen=True)
class Count:
    votes: list[int]
    """For each choice of each question, in the poll's order. `by_question` divides them."""
    void: int
    """The number of tags with several answers."""
    box: bytes
    blank: list[int]
    """For each question."""
    tied: list[list[int]]
    """For each question, the numbers of its tied choices."""


def by_question(poll: Poll, numbers: Iterable[int]) -> list[list[int]]:
    """Divides a list that has one number for each choice of the poll."""
    remaining = iter(numbers)
    return [list(islice(remaining, len(question.choices))) for question in poll.questions]


def marks_of(answer: int | bytes, poll: Poll) -> list[int]:
    """One bit for each choice of the poll."""
    if isinstance(answer, int):
        return [int(choice == answer) for choice in range(poll.all_choices)]
    return bits_of(answer)[: poll.all_choices]


def verify_answer(answer: int | bytes, poll: Poll) -> None:
    if isinstance(answer, int):
        is_known = answer < poll.all_choices or answer == BLANK
        require(is_known, Code.WRONG_CHOICE, "the poll has no such choice")
        return
    fits = len(answer) == byte_length(poll.all_choices)
    require(fits, Code.WRONG_CHOICE, "its marks are not as long as the paper")
    unused = bits_of(answer)[poll.all_choices :]
    require(not any(unused), Code.WRONG_CHOICE, "it marks a choice beyond the paper")
    marked = by_question(poll, marks_of(answer, poll))
    for question, marks in zip(poll.questions, marked, strict=True):
        require(sum(marks) <= question.choose, Code.WRONG_CHOICE, "it has too many marks")


def verify_ballot(ballot: Ballot, poll: Poll, *, old_tags: bool = False) -> None:
    require(ballot.poll_id == poll.id, Code.WRONG_POLL, "it is for another poll")
    fits = isinstance(ballot.answer, int) == poll.is_simple
    require(fits, Code.WRONG_KIND, "it is a ballot for the other kind of poll")
    verify_suite(ballot, poll.suite)
    require(ring_id(ballot.summary) == poll.ring.id, Code.WRONG_RING, "it is for another ring")
    verify_compact(ballot)
    verify_answer(ballot.answer, poll)
    circuit, cap = ring_circuit(ballot, poll.ring, transcript("ballot", {"poll": poll.id}))
    more: Fields = {
        "ring": poll.ring.id,
        "cap": b"".join(cap),
        "poll": poll.id,
        **ballot.answer_field(),
    }
    holds = proves(ballot.proof, ballot.kind, circuit, ballot.tag + ZERO, more)
    require(holds, Code.INVALID_PROOF, "the proof does not hold")
    if not old_tags:
        require(not hashes_a_level(ballot), Code.OLD_TAG, "its proof hashes a level")


def receipt(ballot: Ballot) -> bytes:
    return transcript("receipt", {"poll": ballot.poll_id, "tag": ballot.tag}, ballot.answer_field())


def tied_among(votes: list[int], choose: int) -> list[int]:
    """(13.4)"""
    # A question whose choices can all be chosen has no place after the last.
    last_in, first_out = [*sorted(votes, reverse=True), 0][choose - 1 : choose + 1]
    is_tie = last_in == first_out != 0
    return [choice for choice, count in enumerate(votes) if is_tie and count == last_in]


def count(poll: Poll, valid: Iterable[Ballot]) -> Count:
    """Takes ballots that `verify_ballot` has accepted. It checks no proof."""
    distinct = {ballot.pair: ballot for ballot in valid}
    answers_of = Counter(ballot.tag for ballot in distinct.values())
    counted = [marks_of(b.answer, poll) for b in distinct.values() if answers_of[b.tag] == 1]
    votes = [sum(marks[choice] for marks in counted) for choice in range(poll.all_choices)]
    papers = [by_question(poll, marks) for marks in counted]
    tallies = zip(by_question(poll, votes), poll.questions, strict=True)
    return Count(
        votes=votes,
        void=sum(answers > 1 for answers in answers_of.values()),
        box=transcript("box", {"poll": poll.id, "ballots": b"".join(sorted(distinct))}),
        blank=[sum(not any(paper[n]) for paper in papers) for n in range(len(poll.questions))],
        tied=[tied_among(tally, question.choose) for tally, question in tallies],
    )


def valid_among(files: Iterable[bytes], poll: Poll, *, old_tags: bool = False) -> list[Ballot]:
    valid = []
    for data in files:
        with suppress(Failure):
            ballot = read_ballot(data)
            verify_ballot(ballot, poll, old_tags=old_tags)
            valid.append(ballot)
    return valid


def check_takes_loose_ballots(poll: Poll) -> None:
    """(13.7)"""
    require(not poll.tellers, Code.USAGE, "a poll with tellers is counted from its last bundle")


def count_files(poll: Poll, files: Sequence[bytes], *, old_tags: bool = False) -> Count:
    """Counts the valid ballots among these files, and passes over the others."""
    check_takes_loose_ballots(poll)
    valid = valid_among(files, poll, old_tags=old_tags)
    if files:
        require(bool(valid), Code.NO_VALID_BALLOT, "none of the files is a valid ballot")
    return count(poll, valid)
