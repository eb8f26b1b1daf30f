"""The files that hold a history, with the rules that their fields obey (7.11, 7.12, 8.2, 9.2).

These functions check the form alone. `groups` and `published` check what a file claims.
"""

from collections.abc import Callable
from datetime import date
from itertools import pairwise

from . import forms, ssh_list
from .files import (
    FURTHER_KEYS,
    GROUP_KIND_IN,
    Entry,
    Kind,
    NamedEntry,
    Ring,
    group_id,
    list_id,
)
from .groups import Credential, GroupFile
from .history import AnyEntry, History, KeyChange, Record
from .limits import (
    MAX_KEY_CHANGES,
    MAX_NAME_BYTES,
    MAX_RECORDS,
    MAX_ROSTERS,
    MAX_SEALS,
)
from .published import PublishedRing
from .reading import (
    FIRST_YEAR,
    at_most,
    is_ascending,
    read_entry,
    read_file,
    read_key_proof,
    read_key_ring_in,
    read_ring,
    read_ring_summary,
    read_roster_header,
    read_seal_in,
    read_sealed,
    read_summary,
    read_text,
)
from .ssh import SshRing
from .strict_json import Value

SPAN_KEYS = ("joined", "revoked")


def is_date(day: int) -> bool:
    # Python's years end with 9999, as those of a day do.
    try:
        return date(day // 10_000, day // 100 % 100, day % 100).year >= FIRST_YEAR
    except ValueError:
        return False


def read_days(array: Value, rosters: int) -> list[int]:
    days = [day.number(32) for day in array.items()]
    array.expect(len(days) <= rosters, "be no more than the rosters")
    array.expect(all(map(is_date, days)), "be dates")
    array.expect(days == sorted(days), "never go back")
    return days


def read_key_change(value: Value, first_dated: int, newest: int) -> KeyChange:
    value.has_only("roster", "key", "proof")
    roster = value["roster"].number(32)
    value.expect(first_dated <= roster <= newest, "be in a dated roster")
    value.expect(roster != 0, "be in a roster after the first")
    return KeyChange(roster, value["key"].key(), read_key_proof(value))


def read_record(value: Value, entry: AnyEntry, newest: int) -> Record[AnyEntry]:
    joined, revoked = value["joined"].number(32), value["revoked"].number(32)
    value.expect(1 <= joined <= newest, "join in a roster after the first")
    value.expect(revoked == 0 or joined < revoked <= newest, "be revoked in a later roster or none")
    return Record(entry, joined, revoked)


def read_history(
    file: Value,
    history_id: bytes,
    founder: bytes,
    entry_in: Callable[[Value], AnyEntry],
    *,
    has_dates: bool,
) -> History[AnyEntry]:
    rosters = [read_summary(summary) for summary in at_most(MAX_ROSTERS, file["rosters"])]
    file["rosters"].expect(bool(rosters), "not be empty")
    newest, name = len(rosters) - 1, read_text(file["name"], MAX_NAME_BYTES)
    listed = at_most(MAX_RECORDS, file["records"])
    records = [read_record(record, entry_in(record), newest) for record in listed]
    if not has_dates:
        return History(history_id, founder, name, rosters, records, [], [])
    days = read_days(file["days"], len(rosters))
    listed = at_most(MAX_KEY_CHANGES, file["key_changes"])
    changes: list[KeyChange] = [
        read_key_change(change, len(rosters) - len(days), newest) for change in listed
    ]
    is_ordered = is_ascending([change.roster for change in changes])
    file["key_changes"].expect(is_ordered, "be in strictly ascending order")
    keys = [founder, *(change.key for change in changes)]
    file["key_changes"].expect(all(a != b for a, b in pairwise(keys)), "each name a new key")
    return History(history_id, founder, name, rosters, records, days, changes)


def read_named_entry(record: Value) -> NamedEntry:
    record.has_only("member", "name", *SPAN_KEYS)
    return NamedEntry(record["member"].key(), read_text(record["name"], MAX_NAME_BYTES))


def read_published_ring_in(file: Value) -> PublishedRing:
    founder, nonce = file["founder"].key(), file["nonce"].digest()
    history = read_history(file, list_id(founder, nonce), founder, read_named_entry, has_dates=True)
    file["days"].expect(history.first_dated == 0, "date every roster")
    for a, b in pairwise(history.records):
        file["records"].expect(a.entry.member <= b.entry.member, "be in ascending order")
        if a.entry.member == b.entry.member:
            file["records"].expect(0 < a.revoked <= b.joined, "not overlap")
    if file.has_ids:
        file.expect_id("list_id", history.id)
        file.expect_id("roster_id", history.headers[-1].id)
        file.expect(file["publisher"].key() == history.newest_key, "name its newest key")
        file.expect(file["roster_number"].number(32) == history.newest, "name its newest roster")
        file.expect(read_ring_summary(file["ring"]) == history.rosters[-1], "name its newest ring")
    return PublishedRing(nonce, history, read_key_proof(file))


def read_any_ring(data: bytes) -> Ring | PublishedRing | SshRing:
    """A published ring, a list of SSH keys, or whatever `reading.read_ring` takes."""
    form = forms.form_of(data)
    if form in (forms.Form.TEXT, forms.Form.ARMOR) and ssh_list.is_list(forms.text_of(data)):
        return ssh_list.read_ring(forms.text_of(data))
    if form is forms.Form.TEXT:
        return read_ring(data)
    kind, file = read_file(data, Kind.KEY_RING, Kind.PUBLISHED_RING)
    return read_key_ring_in(file) if kind is Kind.KEY_RING else read_published_ring_in(file)


def read_group_entry(record: Value) -> Entry:
    return read_entry(record, *SPAN_KEYS)


def read_group_file_in(file: Value, kind: Kind) -> GroupFile:
    is_new = kind is Kind.GROUP_FILE
    founder = file["founder" if is_new else "manager"].key()
    history = read_history(file, group_id(founder), founder, read_group_entry, has_dates=is_new)
    tracing_keys = [record.entry.tracing for record in history.records]
    file["records"].expect(is_ascending(tracing_keys), "be in strictly ascending order")
    seals = at_most(MAX_SEALS, file["seals"]) if is_new else []
    for seal in seals:
        seal.has_only(*FURTHER_KEYS[Kind.SEAL].split())
    if is_new:
        # Otherwise a file of the kind `roster` would have a second encoding.
        file.expect(bool(history.days or seals), "have a dated roster or a seal")
    if file.has_ids:
        # A roster header holds the group id, so this checks `group_id` too.
        file.expect(read_roster_header(file) == history.headers[-1], "name its newest roster")
        file.expect(file["manager"].key() == history.newest_key, "name its newest key")
    return GroupFile(history, read_key_proof(file), [read_seal_in(seal) for seal in seals])


def read_group_file(data: bytes) -> GroupFile:
    kind, file = read_file(data, Kind.GROUP_FILE, Kind.ROSTER)
    return read_group_file_in(file, kind)


def read_credential(data: bytes) -> Credential:
    """One that holds its group file (8.3). Only the member's code opens it."""
    kind, file = read_file(data, *GROUP_KIND_IN)
    return Credential(read_sealed(file), read_group_file_in(file, GROUP_KIND_IN[kind]))
