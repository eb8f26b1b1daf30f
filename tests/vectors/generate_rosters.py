"""Remakes rosters/: a published ring, and two groups that go on. See README.md before you do."""

import shutil
from dataclasses import replace
from pathlib import Path

from folders import form_of, main
from generate import PASSPHRASE, case, edit, flip, load, new_user, put, ring_with
from generate_vole import VOLE
from odd_histories import (
    FOLDER,
    make_fork_of_staff,
    make_groups,
    make_rings,
    manager_key_in,
    secret_key_in,
)
from oneof_verify.bech32m import decode_key
from oneof_verify.files import NamedEntry
from oneof_verify.reading_histories import read_any_ring, read_group_file
from oneof_verify.suites import VOLE_SUITE_NAME
from support import User, key_text, strangers

SCOPE = "inquiry 7"
ZERO = "00" * 32
CHANGE_BLINDER = "/key_changes/0/proof/openings/0/blinder"


def stored(name):
    return f"rosters/{name}"


def make(user, name, *words):
    return user.json(*words, *form_of(stored(name)), "--force")


def owner_of(wallet, home, passphrase=None):
    """The first command migrates the copy."""
    user = User(home, passphrase)
    user.wallet.parent.mkdir(mode=0o700, parents=True)
    shutil.copyfile(wallet, user.wallet)
    user.wallet.chmod(0o600)
    return user


def back_up(user):
    """A wallet writes nothing under a new key until it has been backed up."""
    user.json("wallet", "backup", "--unencrypted", "-o", "backup")
    Path("backup").unlink()


def make_staff(ada, fay):
    sample = load("manifest.json")["sample"]
    people = {name: sample["people"][name] for name in ("Ada", "Bob")}
    [people["Kim"]] = set(load("ring.json")["keys"]) - set(people.values())

    def publish(*options, path="staff.ring"):
        Path("staff.txt").write_text("".join(f"{key} {name}\n" for name, key in people.items()))
        words = ("ring", "publish", "members", "--from", "staff.txt", *options)
        return ada.json(*words, "--format", "binary", "-o", path, "--force")

    def sign(name, ring, *options):
        make(fay, name, "sign", "message.txt", "--ring", ring, "--key", "fay", *VOLE, *options)

    publish("--key", "ada")
    people["Fay"] = sample["clear_key"]
    publish()
    people["Robert"] = people.pop("Bob")
    publish(path=stored("staff-3.bin"))
    sign("staff-3-scoped.sig.bin", stored("staff-3.bin"), "--scope", SCOPE)
    sign("staff-3.sig.bin", stored("staff-3.bin"))
    robert = people.pop("Robert")
    publish()
    people["Robert"] = robert
    publish()
    [people["Zo\u00eb"]] = strangers(1, seed=2)
    back_up(ada)
    publish("--new-key", "spare", path=stored("staff.bin"))
    make(ada, "staff.json", "export", stored("staff.bin"))
    sign("staff-6.sig.bin", stored("staff.bin"))


def make_council(ada):
    ada.json("group", "admit", "council", shutil.copy("join-request.json", "eve.request"))
    ada.json("group", "seal", "council", "message.txt", "-s", "group.sig.json")
    ada.json("group", "renew", "council")
    back_up(ada)
    ada.json("group", "revoke", "council", "Di")
    make(ada, "council-5.bin", "group", "export", "council")


def make_board(scratch, ada, fay):
    def join_and_sign(name, code, *credential):
        Path(stored("credential-code.txt")).write_text(code + "\n")
        fay.json("group", "join", *credential, "--code-file", stored("credential-code.txt"))
        make(fay, name, "sign", "message.txt", "--group", "board", *VOLE)

    make(ada, "board-4.bin", "group", "export", "board")
    jo = new_user(scratch, "jo")
    jo.json("group", "import", stored("board-4.bin"))
    jo.json("group", "request", "board", "--key", "jo", "--as", "jo", "-o", "jo.request")
    ada.json("group", "admit", "board", "jo.request")
    ada.json("group", "export", "board", "-o", "board-5.group")
    code = Path("history/slim-credential-code.txt").read_text().strip()
    join_and_sign(
        "board-5.sig.bin", code, "history/slim-credential.json", "--group", "board-5.group"
    )
    ada.json("group", "seal", "board", "message.txt", "-s", stored("board-5.sig.bin"))

    ada.json("group", "renew", "board")
    back_up(ada)
    make(ada, "board-6.json", "group", "export", "board")
    made = make(ada, "credential.json", "group", "credential", "board", "fay")
    code = made["credentials"][0]["code"]
    for name in ("credential.bin", "credential.asc"):
        make(ada, name, "export", stored("credential.json"))
    join_and_sign("board-6.sig.bin", code, stored("credential.json"))
    ada.json("group", "revoke", "board", "hal")
    make(ada, "board-7.bin", "group", "export", "board")


def make_files(scratch):
    fay = new_user(scratch, "unused")
    fay.json("key", "import", "clear-secret-key.asc")
    first = owner_of("wallet.db", scratch / "first", PASSPHRASE)
    first.json("wallet", "passwd", "--no-passphrase")
    make_staff(first, fay)
    make_council(first)
    shutil.copyfile(first.wallet, stored("wallet-from-1.db"))
    second = owner_of("wallet-2/wallet.db", scratch / "second")
    make_board(scratch, second, fay)
    shutil.copyfile(second.wallet, stored("wallet-from-2.db"))

    first.json("key", "export", "ada", "--unencrypted", "-o", "ada.key")
    second.json("group", "handover", "board", "--unencrypted", "-o", "board.handover")
    FOLDER.mkdir(exist_ok=True)
    make_rings()
    make_fork_of_staff(secret_key_in("ada.key"))
    make_groups(manager_key_in("board.handover"))


def odd(name):
    return stored(f"odd/{name}.bin")


def becoming(key, file, **fields):
    """Edits that give a binary file a history with other fields, of the same length.

    The file's proof then fails too, so only the class of failure shows which rule was checked.
    """
    changed = replace(file, history=replace(file.history, **fields))
    pairs = enumerate(zip(file.body(), changed.body(), strict=True))
    return [edit("xor", key, offset=offset, mask=a ^ b) for offset, (a, b) in pairs if a != b]


def ring_cases():
    staff = read_any_ring(Path(stored("staff.bin")).read_bytes())
    ids = [roster.id.hex() for roster in staff.history.headers]
    list_id, other = staff.history.id.hex(), "other-message.txt"
    newest = {"signature": stored("staff-6.sig.bin"), "ring": stored("staff.bin")}
    first = newest | {"signature": "vole-ring.sig.bin"}
    third = newest | {"signature": stored("staff-3.sig.bin")}
    early = first | {"ring": stored("staff-3.bin")}
    scoped = newest | {"signature": stored("staff-3-scoped.sig.bin"), "scope": SCOPE}
    cosigned = early | {"signature": "letters/cosignature.sig.bin"}
    old = {"signature": "vole-scoped.sig.json", "scope": load("vole-scoped.sig.json")["scope"]}
    pen_name = load("defaults/pen.sig.json")["pen_name"]
    unpublished = first | {"ring": "ring.json"}
    ring_id, forked = load("ring.json")["ring"]["id"], third | {"ring": odd("ring-fork")}
    by_id = {"signature": "ring.sig.json", "ring_id": ring_id}
    plain = {"signature": "vole-plain.sig.json", "signer": load("vole-plain.sig.json")["signer"]}
    return [
        case("ring", "valid", newest),
        case("ring in JSON", "valid", newest, ring=stored("staff.json")),
        case("ring, other message", "wrong_message", newest, message=other),
        case("hire and rename", "valid", early),
        case("hire and rename, history", "valid", early, history=True),
        case("hire and rename, suite 1", "valid", early, signature="ring.sig.json"),
        case("hire and rename, pen", "valid", early, signature="letters/attached-pen.sig.bin"),
        case("hire, pen name demanded", "wrong_pen_name", early, pen_name=pen_name),
        case("hire, newest demanded", "wrong_roster", early, newest=True),
        case("leaver who returned", "since_revoked", first),
        case("leaver, other message", "wrong_message", first, message=other),
        case("leaver, roster named", "valid", first, roster=1),
        case("newest of three rosters with the same keys", "valid", third),
        case("oldest of them named", "valid", third, roster=2),
        case("roster with other keys named", "wrong_roster", third, roster=4),
        case("newest demanded", "valid", newest, newest=True),
        case("signature beyond the file", "wrong_ring", newest, ring=early["ring"]),
        case("other ring, roster named", "wrong_ring", newest, ring=early["ring"], roster=1),
        case("other ring and suite", "wrong_suite", newest, ring=early["ring"], suite="kkw"),
        case("group signature for a ring", "wrong_kind", newest, signature="vole-group.sig.bin"),
        case("roster 0 of a ring", "missing_input", newest, roster=0),
        case("roster beyond a ring", "missing_input", newest, roster=7),
        case("seal with a ring", "usage", newest, seal="history/seal.bin"),
        case("opening with a ring", "usage", newest, opening="opening.bin"),
        case("newest with a ring id", "usage", by_id, newest=True),
        case("newest with a signer", "usage", plain, newest=True),
        case("ring as group", "malformed", newest, ring=None, group=newest["ring"]),
        # A tag counts under one roster alone.
        case("scope under the newest roster", "valid", scoped, ring=early["ring"]),
        case("scope under an older roster", "wrong_roster", scoped),
        case("scope under the named roster", "valid", scoped, roster=5),
        case("co-signature under an older roster", "wrong_roster", cosigned),
        case("co-signature under the named roster", "valid", cosigned, roster=1),
        case("old tag under an older roster", "wrong_roster", early | old, old_tags=True),
        case("old tag under the named roster", "old_tag", early | old, roster=1),
        # Expected ids.
        case("list id", "valid", newest, id=list_id),
        case("id of roster 0", "valid", newest, id=ids[0]),
        case("id of the newest roster, in capitals", "valid", newest, id=ids[6].upper()),
        case("id of a later roster", "wrong_id", early, id=ids[4]),
        case("ring id of a published ring", "wrong_id", early, id=ring_id),
        case("wrong id and kind", "wrong_id", early, id=ZERO, signature="vole-group.sig.bin"),
        case("id too short", "malformed", newest, id=list_id[1:]),
        case("id of an unpublished ring", "valid", unpublished, id=ring_id),
        case("other id of an unpublished ring", "wrong_id", unpublished, id=list_id),
        case("id with a signer", "usage", plain, id=list_id),
        case("former publisher's fork, list id", "valid", forked, id=list_id),
        case("former publisher's fork, id from before", "valid", forked, id=ids[3]),
        case("former publisher's fork, id from after", "wrong_id", forked, id=ids[6]),
    ]


def odd_ring_cases():
    def with_ring(name, expect, title=None, **inputs):
        signed = {"signature": "vole-ring.sig.bin", "ring": odd(f"ring-{name}")}
        return case(f"odd ring: {title or name.replace('-', ' ')}", expect, signed, **inputs)

    fays = {"signature": "defaults/scoped.sig.json"}
    return [
        with_ring("two-changes", "valid"),
        with_ring("second-change-by-founder", "invalid_roster"),
        with_ring("signed-by-old-key", "invalid_roster"),
        with_ring("change-by-new-key", "invalid_roster"),
        with_ring("change-for-other-roster", "invalid_roster"),
        with_ring("change-for-other-history", "invalid_roster"),
        with_ring("change-for-other-key", "invalid_roster"),
        with_ring("days-out-of-order", "malformed"),
        with_ring("overlap", "malformed"),
        with_ring("wrong-contents", "invalid_roster"),
        with_ring("wrong-contents", "invalid_roster", "wrong contents and id", id=ZERO),
        with_ring("wrong-contents", "invalid_roster", "wrong contents, older named", roster=1),
        with_ring("wrong-root", "valid", "wrong root of an unused roster"),
        with_ring("wrong-root", "invalid_roster", "wrong root, newest demanded", newest=True),
        with_ring("wrong-older-roster", "invalid_roster"),
        with_ring("hidden-removal", "since_revoked"),
        with_ring("empty", "invalid_roster"),
        with_ring("gap", "missing_input", "empty roster named", roster=2),
        with_ring("gap", "wrong_ring", "summary of roster 0", **fays),
        with_ring("unsafe", "valid", "unsafe rosters unused"),
        with_ring("unsafe", "unsafe_ring", "unsafe roster demanded", newest=True),
        with_ring("unsafe", "unsafe_ring", signature="defaults/unsafe.sig.json"),
    ]


def ring_form_cases():
    staff = read_any_ring(Path(stored("staff.bin")).read_bytes())
    history, written = staff.history, load(stored("staff.json"))
    binary = {"signature": stored("staff-6.sig.bin"), "ring": stored("staff.bin")}
    as_json = binary | {"ring": stored("staff.json")}
    twice = read_any_ring(Path(odd("ring-two-changes")).read_bytes())
    [change] = history.changes
    bob = decode_key(load("manifest.json")["sample"]["people"]["Bob"])
    at = [record.entry.member for record in history.records].index(bob)
    last = len(history.records) - 1
    stranger = strangers(1, seed=3)[0]

    def in_binary(title, expect, **fields):
        return case(f"ring: {title}", expect, binary, *becoming("ring", staff, **fields))

    def last_day(title, day):
        return in_binary(title, "malformed", days=[*history.days[:-1], day])

    def records_with(index, **fields):
        records = history.records
        return [*records[:index], replace(records[index], **fields), *records[index + 1 :]]

    def changes_at(title, *rosters):
        changes = [
            replace(c, roster=r) for c, r in zip(twice.history.changes, rosters, strict=True)
        ]
        edits = becoming("ring", twice, changes=changes)
        return case(f"ring: {title}", "malformed", binary, *edits, ring=odd("ring-two-changes"))

    def in_json(title, expect, path, value, **fields):
        """With `fields`, the newest roster's id is made to fit them."""
        edits = [put(path, value, "ring")]
        if fields:
            edits += [put("/roster_id", replace(history, **fields).headers[-1].id.hex(), "ring")]
        return case(f"ring: {title}", expect, as_json, *edits)

    def renamed(title, expect, name):
        records = records_with(at, entry=NamedEntry(bob, name.encode()))
        return in_json(title, expect, f"/records/{at}/name", name, records=records)

    too_high = records_with(0, entry=history.records[0].entry._replace(member=b"\xff" * 32))
    same_key = replace(change, key=history.founder)
    changes_count = len(staff.body()) - len(bytes(change)) - 4
    return [
        renamed("member renamed", "invalid_roster", "The CEO"),
        renamed("member without a name", "malformed", ""),
        renamed("member's name too long", "over_limit", "x" * 257),
        in_json("renamed", "invalid_roster", "/name", "board", name=b"board"),
        in_json("no name", "malformed", "/name", "", name=b""),
        in_json("roster undated", "malformed", "/days", history.days[1:], days=history.days[1:]),
        in_json("change left out", "malformed", "/key_changes", []),
        in_json("no roster", "malformed", "/rosters", []),
        in_json("other list id", "malformed", "/list_id", ZERO),
        in_json("other roster id", "malformed", "/roster_id", ZERO),
        in_json("other roster number", "malformed", "/roster_number", 5),
        in_json("other summary", "malformed", "/ring", ring_with()),
        in_json("founder as publisher", "malformed", "/publisher", written["founder"]),
        in_json("unknown key in a record", "malformed", "/records/0/tracing", stranger),
        in_json("unknown key in a change", "malformed", "/key_changes/0/day", 1),
        in_json("in suite 2", "unsupported_version", "/suite", VOLE_SUITE_NAME),
        in_binary("change to the same key", "malformed", changes=[same_key]),
        in_binary("day changed", "invalid_roster", days=[19_700_101, *history.days[1:]]),
        in_binary("day before 1970", "malformed", days=[19_691_231, *history.days[1:]]),
        last_day("day after 9999", 100_000_101),
        last_day("29 February 2100", 21_000_229),
        last_day("31 April", 30_000_431),
        last_day("month 13", 30_001_301),
        last_day("month 0", 30_000_001),
        last_day("day 0", 30_000_100),
        changes_at("change in roster 0", 0, 2),
        changes_at("change beyond the file", 1, 3),
        changes_at("two changes in one roster", 1, 1),
        changes_at("changes out of order", 2, 1),
        in_binary("keys out of order", "malformed", records=too_high),
        in_binary("record that never ends", "malformed", records=records_with(at, revoked=0)),
        in_binary("record from roster 0", "malformed", records=records_with(at, joined=0)),
        in_binary("record beyond the file", "malformed", records=records_with(last, joined=7)),
        in_binary("record that ends at once", "malformed", records=records_with(at, revoked=1)),
        in_binary("record that ends beyond", "malformed", records=records_with(last, revoked=7)),
        case("ring: too many changes", "over_limit", binary, xor("ring", changes_count + 2, 4)),
        case("ring: more bytes", "malformed", binary, edit("append", "ring", text="\0")),
    ]


def xor(key, offset, mask):
    return edit("xor", key, offset=offset, mask=mask)


def group_cases():
    board = read_group_file(Path(stored("board-7.bin")).read_bytes())
    ids = [roster.id.hex() for roster in board.history.headers]
    group_id = load("history/seal.json")["group_id"]
    third, sixth = "history/roster-3.sig.bin", stored("board-6.sig.bin")
    sealed, unsealed = "history/sealed.sig.json", "history/unsealed.sig.json"
    undated = {"signature": sealed, "group": stored("board-4.bin")}
    renewed = {"signature": third, "group": stored("board-6.json")}
    revoked = {"signature": third, "group": stored("board-7.bin")}
    council = {"signature": "group.sig.json", "group": stored("council-5.bin")}
    released = load("group.json")
    opened = {"signature": "group-older-compact.sig.json", "opening": "opening.json", "roster": 1}
    forked = {"signature": third, "group": odd("group-fork")}
    released_id = load(sealed)["roster"]["id"]
    seals_count = len(board.body()) + len(bytes(board.proof))
    earlier_change = [replace(board.history.changes[0], roster=4)]

    def in_json(title, expect, path, value, **inputs):
        return case(f"group: {title}", expect, renewed, put(path, value, "group"), **inputs)

    def with_group(name, expect, title=None, **inputs):
        signed = {"signature": third, "group": odd(f"group-{name}")}
        return case(f"odd group: {title or name.replace('-', ' ')}", expect, signed, **inputs)

    no_seal = edit("remove", "group", path="/seals/0")
    bad_seal = put("/seals/0/signatures", [], "group")
    return [
        case("seal in an undated file", "valid", undated),
        case("not in the seal of an undated file", "since_revoked", undated, signature=unsealed),
        case("separate seal before a change", "valid", undated, seal="history/seal.bin"),
        case("renewal loses no member", "valid", renewed),
        case("under the renewed roster", "valid", renewed, signature=sixth, newest=True),
        case("before a renewal, newest demanded", "wrong_roster", renewed, newest=True),
        case("sealed by release 0.2, then renewed", "valid", renewed, signature=sealed),
        case("seal taken out", "since_revoked", renewed, no_seal, signature=sealed),
        case("removal after a renewal", "since_revoked", revoked),
        case("removal, renewed roster", "since_revoked", revoked, signature=sixth),
        case("removal, roster named", "valid", revoked, signature=sixth, roster=6),
        case("removal, sealed", "valid", revoked, signature=stored("board-5.sig.bin")),
        case("roster beyond a group", "missing_input", revoked, roster=8),
        case("separate seal after a change", "invalid_seal", renewed, seal="history/seal.bin"),
        case("new key, seal before", "invalid_seal", renewed, seal=odd("seal-before-change")),
        case("new key, seal at", "valid", revoked, signature=unsealed, seal=odd("seal-at-change")),
        case(
            "own seal beside another",
            "valid",
            revoked,
            signature=sealed,
            seal=odd("seal-at-change"),
        ),
        case("group id", "valid", renewed, id=group_id),
        case("released roster id", "valid", renewed, id=released_id),
        case("renewed roster id", "valid", renewed, id=ids[6]),
        case("id beyond a group", "wrong_id", renewed, id=ids[7]),
        case("id with a released file", "valid", renewed, group="history/board-4.bin", id=ids[4]),
        case(
            "released file, later id", "wrong_id", renewed, group="history/board-4.bin", id=ids[6]
        ),
        case("former manager's fork, group id", "valid", forked, id=group_id),
        case("former manager's fork, id from before", "valid", forked, id=released_id),
        case("former manager's fork, id from after", "wrong_id", forked, id=ids[6]),
        case("former manager's fork, true roster", "wrong_roster", forked, signature=sixth),
        case("first release, sealed", "valid", council, id=released["group_id"]),
        case("first release, opened", "valid", council | opened, id=released["roster"]["id"]),
        case("first release, not sealed", "since_revoked", council, signature="vole-group.sig.bin"),
        case("credential as group", "malformed", renewed, group=stored("credential.bin")),
        case("group: seal emptied", "invalid_seal", renewed, bad_seal),
        case("group: bad seal and id", "invalid_seal", renewed, bad_seal, id=ZERO),
        case("group: bad seal, roster named", "invalid_seal", renewed, bad_seal, roster=3),
        case(
            "group: change's proof", "invalid_roster", renewed, flip(CHANGE_BLINDER, file="group")
        ),
        in_json("unknown key in a seal", "malformed", "/seals/0/kind", "seal"),
        in_json("founder as manager", "malformed", "/manager", key_text(board.history.founder)),
        in_json("in suite 2", "unsupported_version", "/suite", VOLE_SUITE_NAME),
        case("group: renamed", "invalid_roster", revoked, *becoming("group", board, name=b"bored")),
        case(
            "group: change in an undated roster",
            "malformed",
            revoked,
            *becoming("group", board, changes=earlier_change),
        ),
        case("group: too many seals", "over_limit", revoked, xor("group", seals_count + 3, 16)),
        case("group: more bytes", "malformed", revoked, edit("append", "group", text="\0")),
        with_group("too-many-days", "malformed"),
        with_group("no-date-or-seal", "malformed"),
        with_group("change-of-other-kind", "invalid_roster"),
        with_group("wrong-newest-roster", "invalid_roster"),
        with_group("wrong-newest-roster", "valid", "wrong newest roster, older named", roster=3),
        with_group("wrong-older-roster", "invalid_roster", signature=unsealed),
        with_group("wrong-older-roster", "valid", "wrong roster unused"),
        with_group("replacement", "valid"),
        with_group("undated-replacement", "since_revoked"),
        with_group("hidden-removal", "since_revoked"),
        with_group("two-replacements", "since_revoked"),
        with_group("two-seals", "valid", "first of two seals", signature=sealed),
        with_group("two-seals", "valid", "second of two seals", signature=unsealed),
        with_group("seal-by-old-key", "invalid_seal", signature=unsealed),
    ]


def cases():
    return ring_cases() + odd_ring_cases() + ring_form_cases() + group_cases()


if __name__ == "__main__":
    main("rosters", make_files, cases)
