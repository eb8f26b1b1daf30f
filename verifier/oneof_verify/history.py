"""The signed history that a group and a published ring both have (7.11)."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Generic, TypeVar

from .failure import Code, require
from .files import Entry, Kind, NamedEntry, RosterHeader, RosterMark, Summary
from .notation import ZERO, text, transcript, u32
from .proof import Proof
from .verify import is_key_proof

AnyEntry = TypeVar("AnyEntry", Entry, NamedEntry)


@dataclass(frozen=True)
class Record(Generic[AnyEntry]):
    entry: AnyEntry
    joined: int
    revoked: int

    def __bytes__(self) -> bytes:
        return bytes(self.entry) + u32(self.joined) + u32(self.revoked)

    def is_in(self, roster: int) -> bool:
        return self.joined <= roster and (self.revoked == 0 or roster < self.revoked)


@dataclass(frozen=True)
class KeyChange:
    roster: int
    key: bytes
    proof: Proof

    def __bytes__(self) -> bytes:
        return u32(self.roster) + self.key + bytes(self.proof)


@dataclass(frozen=True)
class History(Generic[AnyEntry]):
    """`days` are those of the last rosters."""

    id: bytes
    founder: bytes
    name: bytes
    rosters: list[Summary]
    records: list[Record[AnyEntry]]
    days: list[int]
    changes: list[KeyChange]

    def __bytes__(self) -> bytes:
        """What the specification calls `history`, which leaves out the dates."""
        counts = u32(len(self.rosters)) + u32(len(self.records))
        lists = b"".join(map(bytes, self.rosters)) + b"".join(map(bytes, self.records))
        return text(self.name) + counts + lists

    def dates(self) -> bytes:
        days = u32(len(self.days)) + b"".join(map(u32, self.days))
        return days + u32(len(self.changes)) + b"".join(map(bytes, self.changes))

    @property
    def newest(self) -> int:
        return len(self.rosters) - 1

    @property
    def first_dated(self) -> int:
        """Beyond the newest roster, if none is dated."""
        return len(self.rosters) - len(self.days)

    def entries_of(self, roster: int) -> list[AnyEntry]:
        return sorted(record.entry for record in self.records if record.is_in(roster))

    def key_of(self, roster: int) -> bytes:
        keys = (change.key for change in reversed(self.changes) if change.roster <= roster)
        return next(keys, self.founder)

    @property
    def newest_key(self) -> bytes:
        return self.key_of(self.newest)

    def changed_records(self) -> dict[int, list[bytes]]:
        """Those of every dated roster, in one pass, since a file may have 65,536 rosters."""
        changed = defaultdict(list)
        for record in self.records:
            first = max(record.joined, self.first_dated)
            if record.revoked > first:
                changed[first].append(bytes(replace(record, revoked=0)))
                changed[record.revoked].append(bytes(record))
            else:
                changed[first].append(bytes(record))
        return changed

    def link(self, earlier: bytes, roster: int, changed: list[bytes]) -> bytes:
        """The `previous` of a dated roster."""
        return transcript(
            "roster link",
            {
                "earlier": earlier,
                "name": self.name,
                "key": self.key_of(roster),
                "day": self.days[roster - self.first_dated],
                "changes": sha256(b"".join(changed)).digest(),
            },
        )

    @cached_property
    def headers(self) -> list[RosterHeader]:
        """Each roster's header, which gives its id."""
        headers: list[RosterHeader] = []
        changed = self.changed_records()
        for number, summary in enumerate(self.rosters):
            previous = headers[-1].id if headers else ZERO
            if number >= self.first_dated:
                previous = self.link(previous, number, changed[number])
            headers.append(RosterHeader(self.id, number, previous, summary))
        return headers

    def mark(self, roster: int) -> RosterMark:
        return RosterMark(self.id, roster, self.headers[roster].id)

    def has(self, mark: RosterMark) -> bool:
        return mark.number <= self.newest and mark == self.mark(mark.number)

    def change_digest(self, roster: int, key: bytes) -> bytes:
        """What the key before signs to hand the history to `key`."""
        roster_id = self.headers[roster].id
        return transcript("key change", {"history": self.id, "roster": roster_id, "key": key})

    def has_lost_a_member(self, roster: int) -> bool:
        starts = {(record.entry.member, record.joined) for record in self.records}
        # A replacement joins later than the record that it replaces, so the latest go first.
        lost_starts = set()
        for record in sorted(self.records, key=lambda record: -record.joined):
            end = record.entry.member, record.revoked
            is_replaced = record.revoked >= self.first_dated and end in starts
            is_removed = record.revoked != 0 and not is_replaced
            if is_removed or end in lost_starts:
                if record.is_in(roster):
                    return True
                lost_starts.add((record.entry.member, record.joined))
        return False


def verify_proofs(history: History[AnyEntry], kind: Kind, body: bytes, proof: Proof) -> None:
    """Each change of key, and the newest key's proof of the file's body."""
    for change in history.changes:
        digest = history.change_digest(change.roster, change.key)
        holds = is_key_proof(change.proof, kind, history.key_of(change.roster - 1), digest)
        require(holds, Code.INVALID_ROSTER, "the key before did not sign a change of key")
    holds = is_key_proof(proof, kind, history.newest_key, sha256(body).digest())
    require(holds, Code.INVALID_ROSTER, "the newest key did not sign the file")


def verify_id(history: History[AnyEntry], expected: bytes) -> None:
    ids = {history.id, *(roster.id for roster in history.headers)}
    require(expected in ids, Code.WRONG_ID, "neither the history nor any roster has that id")
