"""Makes rosters/odd/: histories and seals that are signed, but that the program would never write.

Most are wrong in exactly one way. README.md says how.
"""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from kkw_prover import key_proof, public_key
from oneof_verify import armor, forms, merkle, reading, verify
from oneof_verify.cursor import Cursor
from oneof_verify.files import Entry, Kind, NamedEntry, Seal, Summary, header, list_id
from oneof_verify.groups import GroupFile
from oneof_verify.history import History, KeyChange, Record
from oneof_verify.notation import ZERO, transcript, u32
from oneof_verify.published import PublishedRing
from oneof_verify.reading_histories import read_any_ring, read_group_file

FOLDER = Path("rosters/odd")
DAY = 20_240_229


def made_up(label):
    """A secret key, or a public key that nobody holds."""
    return sha256(label.encode()).digest()


FOUNDER, HEIR, SECOND_HEIR = map(made_up, ("founder", "heir", "second heir"))
NONCE, NEWCOMER = made_up("nonce"), made_up("newcomer")


def clear_contents(path, kind):
    """Of an unencrypted file of section 10."""
    return armor.unwrap(Path(path).read_text(), [kind])[len(header(kind)) + 1 + 32 :]


def secret_key_in(path):
    return clear_contents(path, Kind.SECRET_KEY)[:32]


def manager_key_in(path):
    """From a handover, where the secrets come last."""
    contents = clear_contents(path, Kind.HANDOVER)
    manager = read_group_file(Cursor(contents).sized(32)).history.newest_key
    secrets = (contents[end - 32 : end] for end in range(len(contents), 32, -32))
    return next(secret for secret in secrets if public_key(secret) == manager)


def summary_in(history, roster):
    entries = history.entries_of(roster)
    if isinstance(history.records[0].entry, Entry):
        leaves = merkle.compress_pairs(*zip(*entries, strict=True))
        contents = b"".join(map(bytes, entries))
    else:
        leaves = tuple(entry.member for entry in entries)
        contents = b"".join(leaves)
    return Summary(len(entries), merkle.caps(leaves)[0][0], sha256(contents).digest())


def extended(history, records, more_rosters, days):
    """With these records in place of its own, and the summaries of the rosters that they add."""
    in_order = sorted(records, key=lambda record: (record.entry[0], record.joined))
    history = replace(history, records=in_order, days=days)
    numbers = range(history.newest + 1, history.newest + 1 + more_rosters)
    return replace(history, rosters=history.rosters + [summary_in(history, n) for n in numbers])


def with_summary(history, roster, summary):
    rosters = [summary if n == roster else each for n, each in enumerate(history.rosters)]
    return replace(history, rosters=rosters)


def handed_on(history, roster, old, new, kind=Kind.PUBLISHED_RING, signed_instead=None):
    """With a change to the secret key `new`, which `old` signs."""
    key = public_key(new)
    ahead = replace(history, changes=[*history.changes, KeyChange(roster, key, None)])
    fields = {"history": history.id, "roster": ahead.headers[roster].id, "key": key}
    proof = key_proof(kind, old, transcript("key change", fields | (signed_instead or {})))
    return replace(history, changes=[*history.changes, KeyChange(roster, key, proof)])


def write_ring(name, history, secret_key=FOUNDER, nonce=NONCE):
    body = PublishedRing(nonce, history, None).body()
    proof = key_proof(Kind.PUBLISHED_RING, secret_key, sha256(body).digest())
    (FOLDER / f"ring-{name}.bin").write_bytes(body + bytes(proof))


def named(key, joined=1, revoked=0, name="Someone"):
    return Record(NamedEntry(key, name.encode()), joined, revoked)


def list_of(records, rosters):
    founder = public_key(FOUNDER)
    empty = History(list_id(founder, NONCE), founder, b"odd", [Summary(0, ZERO, ZERO)], [], [], [])
    return extended(empty, records, rosters - 1, [DAY] * rosters)


def keys_of(ring_file):
    """Without the reader's checks, which would refuse an unsafe ring."""
    file = forms.parse(Path(ring_file).read_bytes(), [Kind.KEY_RING])
    return [key.key() for key in file["keys"].items()]


def make_changes_of_key(hired):
    once = handed_on(hired, 1, FOUNDER, HEIR)
    twice = handed_on(once, 2, HEIR, SECOND_HEIR)
    write_ring("two-changes", twice, SECOND_HEIR)
    write_ring("second-change-by-founder", handed_on(once, 2, FOUNDER, SECOND_HEIR), SECOND_HEIR)
    write_ring("signed-by-old-key", once, FOUNDER)
    write_ring("change-by-new-key", handed_on(hired, 1, HEIR, HEIR), HEIR)
    for field, value in [
        ("roster", once.headers[0].id),
        ("history", list_id(hired.founder, ZERO)),
        ("key", public_key(SECOND_HEIR)),
    ]:
        changed = handed_on(hired, 1, FOUNDER, HEIR, signed_instead={field: value})
        write_ring(f"change-for-other-{field}", changed, HEIR)


def make_rings():
    """In all but the last, roster 1 has the keys of ring.json."""
    first, *others = keys_of("ring.json")
    stay, newcomer = [named(key) for key in others], named(NEWCOMER, 2)
    hired = list_of([named(first), *stay, newcomer], 3)
    make_changes_of_key(replace(hired, days=[19_700_101, DAY, 99_991_231]))
    write_ring("days-out-of-order", replace(hired, days=[DAY, 20_240_301, DAY]))
    write_ring("overlap", list_of([named(first, 1, 3), named(first, 2), *stay], 4))
    write_ring("wrong-contents", with_summary(hired, 2, replace(hired.rosters[2], contents=ZERO)))
    write_ring("wrong-root", with_summary(hired, 2, replace(hired.rosters[2], root=ZERO)))
    unlisted = list_of([named(first, 2), *stay, newcomer], 3)
    write_ring("wrong-older-roster", with_summary(unlisted, 1, hired.rosters[1]))
    renamed = [named(first, 1, 2), named(first, 2, 3, "Other"), named(first, 3, 4, "Third")]
    write_ring("hidden-removal", list_of([*renamed, *stay], 5))

    gone = [named(key, 1, 2) for key in (first, *others)]
    write_ring("empty", list_of(gone, 3))
    gap = list_of([*gone, named(NEWCOMER, 3)], 4)
    fays = reading.read_signature(Path("defaults/scoped.sig.json").read_bytes()).summary
    write_ring("gap", with_summary(gap, 0, fays))
    safe = [named(key, 2) for key in (first, *others)]
    unsafe_keys = keys_of("defaults/unsafe-ring.bin")
    unsafe = [*(named(key, 1, 2) for key in unsafe_keys), named(verify.ZERO_SECRETS_KEY, 3)]
    write_ring("unsafe", list_of(safe + unsafe, 4))


def make_fork_of_staff(old_key):
    """The former publisher goes on from roster 3, as if the key had never changed."""
    ring = read_any_ring(Path("rosters/staff-3.bin").read_bytes())
    history, more = ring.history, 4
    days = history.days + history.days[-1:] * more
    forked = extended(history, [*history.records, named(NEWCOMER, 4)], more, days)
    write_ring("fork", forked, old_key, ring.nonce)


def seal_of(mark, signatures, secret_key):
    digests = sorted(reading.read_signature(Path(path).read_bytes()).digest for path in signatures)
    digest = sha256(Seal(mark, digests, None).body()).digest()
    return Seal(mark, digests, key_proof(Kind.SEAL, secret_key, digest))


def seal_bytes(seal):
    return seal.body() + bytes(seal.proof)


def write_group_file(name, group):
    history = group.history
    body = header(Kind.GROUP_FILE) + history.founder + bytes(history) + history.dates()
    seals = [seal_bytes(seal).removeprefix(header(Kind.SEAL)) for seal in group.seals]
    data = body + bytes(group.proof) + u32(len(seals)) + b"".join(seals)
    (FOLDER / f"group-{name}.bin").write_bytes(data)


def make_groups(new_key):
    """All go on from roster 4 of `board`, which has no dates yet."""
    old_key = manager_key_in("history/handover.asc")
    released = read_group_file(Path("history/board-4.bin").read_bytes())
    board = released.history

    def write(name, history, secret_key=old_key):
        digest = sha256(GroupFile(history, None, []).body()).digest()
        write_group_file(
            name, GroupFile(history, key_proof(Kind.GROUP_FILE, secret_key, digest), [])
        )

    [ivy] = [record for record in board.records if record.joined == 2]
    others = [record for record in board.records if record is not ivy]

    def ivy_again(joined, revoked=0):
        return Record(
            Entry(made_up(f"tracing {joined} {revoked}"), ivy.entry.member), joined, revoked
        )

    mole = Record(Entry(made_up("mole"), NEWCOMER), 5, 0)
    fork = extended(board, [*board.records, mole], 3, [DAY] * 3)
    write("fork", fork)
    write("too-many-days", replace(fork, days=[DAY] * 9))
    write("change-of-other-kind", handed_on(fork, 5, old_key, HEIR, Kind.PUBLISHED_RING), HEIR)
    write("wrong-newest-roster", with_summary(fork, 7, board.rosters[4]))
    [gus] = [record for record in board.records if record.revoked]
    write("wrong-older-roster", replace(fork, records=[r for r in fork.records if r is not gus]))

    ended = [*others, replace(ivy, revoked=5)]
    write("replacement", extended(board, [*ended, ivy_again(5)], 2, [DAY] * 2))
    write("undated-replacement", extended(board, [*ended, ivy_again(5)], 2, [DAY]))
    write("hidden-removal", extended(board, [*ended, ivy_again(5, 6)], 2, [DAY] * 2))
    write(
        "two-replacements", extended(board, [*ended, ivy_again(5), ivy_again(5, 6)], 2, [DAY] * 2)
    )

    unsealed = ["history/unsealed.sig.json"]
    first_seal = reading.read_seal(Path("history/seal.bin").read_bytes())
    second_seal = seal_of(board.mark(4), unsealed, old_key)
    write_group_file("two-seals", replace(released, seals=[first_seal, second_seal]))
    write_group_file("no-date-or-seal", released)
    renewed = read_group_file(Path("rosters/board-7.bin").read_bytes())
    by_old_key = seal_of(renewed.history.mark(7), unsealed, old_key)
    write_group_file("seal-by-old-key", replace(renewed, seals=[by_old_key]))
    for name, roster in [("before", 5), ("at", 6)]:
        seal = seal_of(renewed.history.mark(roster), unsealed, new_key)
        (FOLDER / f"seal-{name}-change.bin").write_bytes(seal_bytes(seal))
