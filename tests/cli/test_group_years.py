"""A group over the years: its history, seals, backups, heirs and forks."""

import base64
import hashlib
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from board import NAMES, OPEN, SIGN, join, publish, request, verify
from support import ROOT, User

VECTORS = ROOT / "tests" / "vectors"
FAST = ["--suite", "vole"]


def signs(user, name):
    """Writes a message of that name and its signature, and returns the name."""
    Path(name).write_text(name)
    user.run("sign", name, "--group", "board", *FAST)
    return name


def admit(manager, user, name, *flags):
    [credential] = manager.json("group", "admit", "board", f"{name}.request", *flags)["credentials"]
    join(user, credential)


def history(group_file, *words):
    return ["verify", *words, "--group", group_file]


def seal(*words):
    return ["group", "seal", "board", *words]


def secrets_in(user):
    with closing(sqlite3.connect(user.wallet)) as wallet:
        return wallet.execute("SELECT count(*) FROM secrets").fetchone()[0]


def restored(backup, name="restored"):
    user = User(Path(name).resolve())
    user.run("wallet", "restore", backup)
    return user


def fork_of(manager):
    """A second copy of the manager's wallet, which believes that roster 1 is the newest."""
    fork = restored(back_up(manager))
    fork.run("group", "import", "roster1")
    return fork


def back_up(user, path="backup"):
    user.run("wallet", "backup", "--unencrypted", "-o", path)
    return path


def hand_over(user, path="handover"):
    user.run("group", "handover", "board", "--unencrypted", "-o", path)
    return path


def test_an_admission_spoils_no_earlier_signature(manager, dee, outsider):
    admit(manager, dee, "Dee")
    publish(manager, "roster2")
    outsider.fails(1, "wrong_roster", *verify("roster2", "--newest"))
    checked = outsider.json(*history("roster2", "memo", signs(dee, "later")))
    assert [result["roster"] for result in checked["results"]] == [1, 2]
    assert "newer group file" in outsider.fails(1, "wrong_roster", *history("roster1", "later"))


def test_only_a_seal_saves_a_signature_from_a_revocation(manager, ana, outsider):
    unsealed = fork_of(manager)
    unsealed.run("group", "revoke", "board", "Ana")
    assert "no seal" in outsider.fails(1, "since_revoked", *verify(publish(unsealed, "unsealed")))
    assert manager.json(*seal("memo", "memo.oneof", "-o", "seal"))["sealed"] == 1
    assert b"group seal" in manager.run("group", "revoke", "board", "Ana").stderr
    publish(manager, "roster2")
    late = signs(ana, "late")
    for words in [verify("roster2"), verify("unsealed", "--seal", "seal")]:
        assert outsider.json(*words)["roster"] == 1
    refusal = outsider.fails(1, "since_revoked", *history("roster2", late))
    assert "does not list" in refusal

    sealed = manager.json(*seal("memo", late, "-o", "again"), status=1)
    assert [result["ok"] for result in sealed["results"]] == [True, False] and sealed["sealed"] == 1
    outsider.fails(1, "since_revoked", *history("roster2", late, "--seal", "again"))
    Path("memo").write_text("We agree.\n")
    outsider.fails(1, "wrong_message", *history("roster2", "memo", "--seal", "seal"))


def test_a_seal_covers_a_signature_in_any_form_and_with_its_opening(manager, ana, outsider):
    ana.run(*SIGN, "--attach", "-o", "attached", *FAST)
    manager.run(*OPEN, "-s", "attached", "--proof", "proof", *FAST)
    manager.run("group", "revoke", "board", "Ben")
    words = history(publish(manager, "roster2"), "--seal", "seal")
    manager.run(*seal("memo", "-s", "attached", "--from-before", "-o", "seal", "--format", "json"))
    outsider.run(*words, "attached", "--extract", "out")
    Path("bare").write_text(
        json.dumps(json.loads(ana.run("export", "attached").stdout)["signature"])
    )
    assert outsider.json(*words, "memo", "-s", "bare", "--opening", "proof")["public_key"]
    outsider.fails(1, "since_revoked", *history("roster2", "attached", "--extract", "unsealed"))
    assert not Path("unsealed").exists()


def test_a_signature_that_fails_alone_is_never_called_valid(manager, ana, outsider):
    ana.run(*SIGN, "--attach", "-o", "attached", *FAST)
    manager.run("open", signs(ana, "other"), "--group", "board", "--proof", "proof", *FAST)
    manager.run("group", "revoke", "board", "Ben")
    words = history(publish(manager, "roster2"), "--opening", "proof")
    outsider.fails(1, "since_revoked", *words, "memo", "-s", "attached")
    outsider.fails(1, "since_revoked", *words, "attached", "--extract", "out")
    outsider.fails(1, "wrong_opening", *words, "attached", "--extract", "out", "--roster", "1")
    assert not Path("out").exists()


def test_a_manager_vouches_for_what_they_had_before_a_revocation(manager, ana, outsider):
    assert b"--from-before" in manager.run("group", "revoke", "board", "Ana").stderr
    Path("altered").write_text("We agree.\n")
    shutil.copy("memo.oneof", "altered.oneof")
    sealed = manager.json(*seal("memo", "altered", "--from-before", "-o", "seal"), status=1)
    assert [result["ok"] for result in sealed["results"]] == [True, False]
    assert "Ana" not in str(sealed) and ana.public_key not in str(sealed)
    assert manager.json("group", "openings", "board")["openings"] == []
    words = ["--group", publish(manager, "roster2"), "--seal", "seal"]
    outsider.run("verify", "memo", *words)
    outsider.fails(1, "since_revoked", "verify", signs(ana, "late"), *words)


def test_a_readmitted_member_counts_as_revoked(manager, outsider):
    manager.run("group", "revoke", "board", "Cy")
    manager.run("group", "admit", "board", "Cy.request", "--readmit", "--force")
    outsider.fails(1, "since_revoked", *history(publish(manager, "roster3"), "memo"))


def test_a_seal_from_another_branch_or_group_is_refused(manager, ana, dee, outsider):
    fork = fork_of(manager)
    manager.run("group", "revoke", "board", "Ana")
    publish(manager, "roster2")
    admit(fork, dee, "Dee")
    fork.run(*seal(signs(ana, "late"), "-o", "forked"))
    fork.run("group", "revoke", "board", "Dee")
    fork.run(*seal("-o", "longer"))
    dee.run("group", "create", "club")
    dee.run("group", "seal", "club", "-o", "foreign")
    manager.run(*seal("-o", "empty", "--format", "json"))
    listed = json.loads(outsider.run("export", "forked").stdout)["signatures"]
    Path("edited").write_text(
        json.dumps(json.loads(Path("empty").read_text()) | {"signatures": listed})
    )
    causes = {
        "forked": "history",
        "longer": "newer",
        "foreign": "another group",
        "edited": "forged",
    }
    for path, cause in causes.items():
        assert cause in outsider.fails(
            1, "invalid_seal", *history("roster2", "late", "--seal", path)
        )
        manager.fails(1, "invalid_seal", *seal("--seal", path, "-o", "merged"))


def test_each_seal_holds_the_earlier_ones_even_after_a_restore(manager, ana, outsider):
    back_up(manager)
    manager.run("group", "revoke", "board", "Ben")
    publish(manager, "roster2")
    manager.run(*seal("memo", "--from-before", "-o", "first"))
    assert manager.json(*seal(signs(ana, "more"), "--from-before", "-o", "second"))["sealed"] == 2
    again = restored("backup")
    again.run("group", "import", "roster2")
    assert "--seal" in again.fails(4, "output_protected", *seal("-o", "second", "--force"))
    again.fails(1, "not_all_valid", *seal("memo", "-o", "lacking"))
    assert again.json(*seal("memo", "--seal", "second"))["sealed"] == 2
    again.run(*seal("-o", "second", "--force"))
    outsider.run(*history(publish(again, "resealed"), "memo", "more"))


def test_importing_merges_seals_and_never_shrinks_them(manager, ana, dee, outsider):
    manager.run("group", "revoke", "board", "Ben")
    publish(manager, "roster2")
    other = restored(back_up(manager))
    other.run("group", "import", "roster2")
    for user, message in (manager, "memo"), (other, signs(ana, "more")):
        user.run(*seal(message, "--from-before"))
        dee.run("group", "import", publish(user, f"{message}.group"))
    dee.run("group", "import", "roster2")
    dee.run(*history("roster2", "memo", "more"))
    outsider.run(*history(publish(dee, "merged"), "memo", "more"))
    assert "never signed" in manager.fails(1, "roster_conflict", "group", "import", "more.group")


def test_an_old_file_does_not_undo_a_revocation_that_the_wallet_knows(manager, dee, outsider):
    admit(manager, dee, "Dee")
    assert dee.json(*verify("roster1"))["roster"] == 1
    manager.run("group", "revoke", "board", "Ana")
    dee.run("group", "import", publish(manager, "roster3"))
    manager.run(*seal("memo", "--from-before", "-o", "seal"))
    for flags in [[], ["--history"]]:
        dee.fails(1, "since_revoked", *verify("roster1", *flags))
    assert "since revoked" in dee.json(*verify("roster1", "--roster", "1"))["warnings"][0]
    dee.run(*verify("roster1", "--history", "--seal", "seal"))
    outsider.run(*verify("roster1"))


def test_forgetting_is_the_way_out_of_a_fork(manager, ana):
    fork = fork_of(manager)
    fork.run("group", "revoke", "board", "Cy")
    manager.run("group", "revoke", "board", "Ben")
    ana.run("group", "import", publish(fork, "wrong"))
    publish(manager, "right")
    for words in [["group", "import", "right"], verify("right"), verify("right", "--roster", "1")]:
        assert "group forget" in ana.fails(1, "roster_conflict", *words)

    asked = ana.run("group", "forget", "board", status=2).stderr
    assert b"your own tracing key" in asked and b"--yes" in asked
    assert ana.json("group", "forget", "board", "--yes")["removed"]["memberships"] == 1
    assert secrets_in(ana) == 1
    issued = manager.json("group", "credential", "board", "Ana", "-o", "again")
    assert join(ana, issued["credentials"][0])["role"] == "member"
    ana.run("verify", signs(ana, "back"), "--group", "right")


def test_forgetting_takes_one_groups_secrets_and_no_others(manager):
    manager.run("group", "create", "club")
    manager.run(*OPEN)
    manager.run(*seal("memo", "-o", "seal"))
    assert secrets_in(manager) == 5
    said = manager.run("group", "forget", "board", "--yes").stdout
    assert b"the manager's key; 1 tracing seed" in said and b"1 opening" in said
    assert secrets_in(manager) == 3
    assert manager.json("wallet", "check")["groups"] == 1
    manager.fails(4, "not_found", "group", "forget", "board", "--yes")


def test_one_backup_traces_later_members(manager, dee):
    old = restored(back_up(manager))
    admit(manager, dee, "Dee")
    old.run("group", "import", publish(manager, "roster2"))
    opened = old.json("open", signs(dee, "by-dee"), "--group", "board")
    assert (opened["member"], opened["public_key"]) == ("", dee.public_key)
    assert old.json("group", "admit", "board", "Dee.request", "--force")["roster"] == 2
    assert old.json("open", "by-dee", "--group", "board")["member"] == "Dee"


def reissue(manager, *flags):
    words = ["group", "credential", "board", "--all", "-o", "all", *flags]
    return {issued["member"]: issued for issued in manager.json(*words)["credentials"]}


def test_a_renewal_goes_out_only_after_a_backup_and_needs_new_credentials(
    manager, ana, dee, outsider
):
    manager.run(*seal("memo", "-o", "old.seal"))
    renewed = manager.json("group", "renew", "board")
    for line in ["export board -o out", "credential board Ana -o out", "admit board Dee.request"]:
        assert "wallet backup" in manager.fails(4, "backup_needed", "group", *line.split())
    back_up(manager)
    assert "renewed" in ana.json("group", "import", publish(manager, "roster2"))["warnings"][0]
    assert "renewed" in ana.fails(4, "credential_needed", *SIGN, "--force")
    for words in [["group", "import", "roster1"], verify("roster1")]:
        ana.fails(1, "roster_rollback", *words)
    issued = reissue(manager, "--slim")
    assert set(issued) == set(NAMES)
    join(ana, issued["Ana"])
    opened = manager.json("open", "memo", signs(ana, "later"), "--group", "board")["results"]
    assert [(r["member"], r["roster"]) for r in opened] == [("Ana", 1), ("Ana", 2)]
    shown = manager.json("group", "show", "board")["records"]
    assert sorted((r["member"], r["joined"], r["revoked"]) for r in shown) == [
        (n, 1, 0) for n in NAMES
    ]

    # An auditor needs one file and no flags, and a job pins it by a roster's id.
    manager.run("group", "revoke", "board", "Ben")
    manager.run(*seal("later", "--from-before"))
    outsider.run(
        *history(publish(manager, "roster3"), "memo", "later", "--id", renewed["roster_id"])
    )
    outsider.fails(1, "wrong_id", *verify("roster1", "--id", renewed["roster_id"]))
    outsider.fails(1, "invalid_seal", *verify("roster3", "--seal", "old.seal"))


def test_a_members_name_steers_no_credential(manager, dee):
    dee.run(
        "group", "request", "board", "--key", "me", "--as", "../.x/" + "\u00e9" * 120, "-o", "odd"
    )
    manager.run("group", "admit", "board", "odd")
    paths = [Path(issued["path"]) for issued in reissue(manager, "--codes", "codes").values()]
    assert (
        sorted(paths) == sorted(Path("all").glob("[!.]*"))
        and len(list(Path("codes").iterdir())) == 4
    )


@pytest.mark.parametrize("kept", ["backup", "handover"])
def test_a_former_manager_can_neither_extend_the_history_nor_trace(
    manager, people, dee, outsider, kept
):
    ana, heir = people["Ana"], people["Ben"]
    back_up(manager)
    renewed = heir.json("group", "takeover", hand_over(manager))
    back_up(heir, "heirs.backup")
    join(ana, reissue(heir)["Ana"])
    publish(heir, "true")
    signs(ana, "later")

    # They try with a wallet that has not heard of the renewal, and admit a mole.
    if kept == "backup":
        former = restored("backup")
        former.run("group", "import", "roster1")
    else:
        former = User(Path("former").resolve())
        former.run("init", "--no-passphrase")
        former.run("group", "takeover", "handover")
        back_up(former, "formers.backup")
    admit(former, dee, "Dee")
    by_mole = history(publish(former, "false"), signs(dee, "by-mole"))
    outsider.fails(1, "wrong_id", *by_mole, "--id", renewed["roster_id"])
    for user in ana, heir:
        user.fails(1, "roster_conflict", *by_mole)
    former.fails(1, "wrong_roster", "open", "later", "--group", "board")

    # None of their tracing keys is in the new roster, so they cannot even rule a member out.
    def tracing_keys(file):
        records = json.loads(outsider.run("export", file).stdout)["records"]
        return {record["tracing"] for record in records if record["revoked"] == 0}

    assert not tracing_keys("true") & (tracing_keys("false") | tracing_keys("roster1"))
    manager.run("group", "import", "true")
    manager.fails(1, "roster_rollback", "group", "takeover", "handover")


def test_a_restored_wallet_changes_nothing_until_it_has_imported_a_group_file(manager, dee):
    user = restored(back_up(manager))
    lines = [
        "seal board -o seal",
        "admit board Dee.request",
        "revoke board Cy",
        "renew board",
        "handover board --unencrypted -o handover",
    ]
    user.fails(1, "roster_rollback", "group", "import", "roster0")
    for line in lines:
        assert "group import" in user.fails(4, "import_needed", "group", *line.split())
    user.run("group", "import", "roster1")
    for line in lines:
        user.run("group", *line.split())


def test_a_manager_refuses_a_roster_that_they_never_signed(manager, dee):
    former = fork_of(manager)
    admit(former, dee, "Dee")
    publish(former, "foreign")
    for words in [
        ["group", "import", "foreign"],
        ["group", "takeover", hand_over(former)],
        verify("foreign"),
    ]:
        assert "never signed" in manager.fails(1, "roster_conflict", *words)
    assert manager.json("group", "import", "roster1")["roster"] == 1
    assert restored("backup", "again").json("group", "import", "foreign")["roster"] == 2


def test_a_handover_has_a_passphrase_of_its_own(manager, ana):
    manager.run("wallet", "passwd", "--new-passphrase-file", "-", stdin=b"sesame")
    words = ["group", "handover", "board", "-o", "handover", "--passphrase-file", "-"]
    made = manager.json(*words, stdin=b"sesame")["passphrase"]
    assert re.fullmatch("[0-9a-f]{64}", made)
    words = ["group", "takeover", "handover", "--export-passphrase-file", "-"]
    ana.fails(4, "wrong_passphrase", *words, stdin=b"sesame")
    ana.run(*words, stdin=made.encode())


def test_both_sides_learn_of_members_whom_a_handover_cannot_trace(manager, dee, ana):
    stale = fork_of(manager)
    with closing(sqlite3.connect(stale.wallet, isolation_level=None)) as wallet:
        wallet.execute("DELETE FROM seeds")
    for giver, missed in [(stale, 3), (manager, 0)]:
        path = f"lacks-{missed}"
        given = giver.json("group", "handover", "board", "--unencrypted", "-o", path)
        for result in [given, ana.json("group", "takeover", path)]:
            assert result["untraceable_members"] == missed
            assert ("tracing keys of 3 members" in str(result.get("warnings"))) == bool(missed)
    # The second handover renews nothing, and its seed serves for no later member.
    back_up(ana, "heirs.backup")
    assert ana.json("group", "admit", "board", "Dee.request")["roster"] == 3
    with (
        closing(sqlite3.connect(manager.wallet)) as old,
        closing(sqlite3.connect(ana.wallet)) as new,
    ):
        newest = "SELECT seed FROM seeds ORDER BY id DESC"
        assert old.execute(newest).fetchone() != new.execute(newest).fetchone()


def with_length(data, size):
    return len(data).to_bytes(size) + data


@pytest.mark.parametrize("change", ["armored group", "decomposed name", "roster 0", "roster 5"])
def test_a_handover_must_be_canonical_and_fit_its_history(outsider, change):
    lines = (VECTORS / "history/handover.asc").read_text().splitlines()
    file = base64.b64decode("".join(lines[1:-1]))
    start, contents = file[:10], file[42:]
    if change == "armored group":
        end = 4 + int.from_bytes(contents[:4])
        armor = outsider.run("export", "-", "--format", "armor", stdin=contents[4:end]).stdout
        contents, cause = with_length(armor, 4) + contents[end:], "binary form"
    elif change == "decomposed name":
        names = [with_length(name.encode(), 2) for name in ("gus", "gu\u0308s")]
        contents, cause = contents.replace(*names), "normal form"
    else:
        # An opening's roster stands before its message and its time.
        at = re.search(rb"\0\x14\d{4}-", contents).start() - 36
        contents = contents[:at] + int(change[-1]).to_bytes(4) + contents[at + 4 :]
        cause = "was not in"
    Path("handover").write_bytes(start + hashlib.sha256(contents).digest() + contents)
    outsider.run("init", "--no-passphrase")
    assert cause in outsider.fails(3, "malformed", "group", "takeover", "handover")


def test_an_heir_gets_the_whole_group_and_nothing_else(manager, people, dee, outsider):
    heir = people["Ben"]
    manager.run("group", "create", "club")
    manager.run(*OPEN, "--reason", "court order")
    manager.run(*seal("memo", "-o", "seal"))
    Path("word").write_text("for the heir\n")
    locked = ["--export-passphrase-file", "word"]
    manager.run("group", "handover", "board", "-o", "handover", *locked)
    assert Path("handover").stat().st_mode & 0o777 == 0o600
    assert outsider.json("inspect", "handover")["encrypted"]
    heir.fails(4, "passphrase_needed", "group", "takeover", "handover")
    before = secrets_in(heir)
    heir.run("group", "takeover", "handover", *locked)
    assert secrets_in(heir) - before == 3  # A new key, the old seed and a new one.
    assert [(g["name"], g["role"]) for g in heir.json("group", "list")["groups"]] == [
        ("board", "manager")
    ]
    assert {r["member"] for r in heir.json("group", "show", "board")["records"]} == set(NAMES)
    openings = ["group", "openings", "board"]
    assert heir.json(*openings) == manager.json(*openings)
    assert heir.json(*OPEN)["member"] == "Ana"
    assert heir.json(*seal("-o", "carried"))["sealed"] == 1
    back_up(heir)
    join(heir, reissue(heir)["Ben"])
    signs(heir, "still-a-member")
    admit(heir, dee, "Dee")
    assert heir.json("open", signs(dee, "by-dee"), "--group", "board")["member"] == "Dee"

    # The group comes back to its first manager, who has no opening twice.
    manager.run("group", "takeover", hand_over(heir, "back"))
    assert len(manager.json(*openings)["openings"]) == 3
    assert manager.json("open", "by-dee", "--group", "board")["member"] == "Dee"


def test_a_former_manager_can_only_hand_over_again(manager, dee):
    hand_over(manager)
    for line in [
        "group admit board Dee.request",
        "group revoke board Ben",
        "group seal board memo -o out",
        "group renew board",
        "group credential board Ben -o out",
        "open memo --group board",
    ]:
        assert "handed" in manager.fails(4, "not_manager", *line.split())
    assert manager.json("group", "show", "board")["role"] == "former_manager"
    for words in [["handover", "board", "--unencrypted"], ["export", "board"]]:
        manager.fails(4, "output_protected", "group", *words, "-o", "handover", "--force")
    manager.fails(3, "malformed", "export", "handover")
    dee.run("group", "takeover", hand_over(manager, "second"))
    assert dee.json("group", "revoke", "board", "Ben")["roster"] == 3


def test_a_handover_that_was_not_written_can_be_written_again(manager, ana):
    manager.fails(2, "usage", "group", "handover", "board", "--unencrypted", "-o", "-")
    assert manager.json("group", "show", "board")["role"] == "manager"
    assert "again" in manager.fails(4, "disk_full", "group", "handover", "board", "-o", "/dev/full")
    assert manager.json("group", "show", "board")["role"] == "former_manager"
    ana.run("group", "takeover", hand_over(manager))


def test_a_handover_cannot_paper_over_a_fork(manager, ana):
    fork = fork_of(manager)
    fork.run("group", "revoke", "board", "Cy")
    manager.run("group", "revoke", "board", "Ben")
    ana.run("group", "import", publish(fork, "wrong"))
    ana.fails(1, "roster_conflict", "group", "takeover", hand_over(manager))
    assert ana.json("group", "show", "board")["role"] == "member"


def test_a_group_of_the_first_release_keeps_its_keys_and_gets_a_seed(new_user):
    sample = json.loads((VECTORS / "manifest.json").read_text())["sample"]
    ada = User(Path("ada").resolve(), sample["passphrase"])
    ada.wallet.parent.mkdir(parents=True)
    shutil.copyfile(VECTORS / "wallet.db", ada.wallet)
    old = [VECTORS / "message.txt", "-s", VECTORS / "group-older-compact.sig.json"]
    [recorded] = ada.json("group", "openings", "council")["openings"]
    eve, heir = new_user("Eve"), new_user("heir")
    eve.run("group", "import", VECTORS / "group.json")
    admitted = ada.run("group", "admit", "council", request(eve, "Eve", "council"))
    assert b"wallet backup" in admitted.stderr
    ada.run("group", "handover", "council", "--unencrypted", "-o", "handover")
    heir.run("group", "takeover", "handover")
    assert heir.json("open", *old, "--group", "council")["member"] == recorded["member"]
    back_up(heir)
    heir.run("group", "credential", "council", "Eve", "-o", "eve.credential")
    assert heir.json("group", "forget", "council", "--yes")["removed"] == {
        "manager_keys": 1,
        "tracing_seeds": 2,
        "tracing_keys": 4,
        "memberships": 0,
        "openings": 2,
    }
    assert secrets_in(heir) == 1


def test_a_group_file_is_shown_with_no_wallet_and_its_past_as_unchecked(people, outsider):
    shown = outsider.json("group", "show", "roster1")
    assert (shown["name"], shown["members"], shown["history"]) == ("board", 3, "unchecked")
    assert {row["public_key"] for row in shown["records"]} == {people[n].public_key for n in NAMES}
    assert b"manager's claim" in outsider.run("group", "show", "roster1").stdout
    shutil.copy("roster0", "board")
    assert people["Ana"].json("group", "show", "board")["roster"] == 1
    assert people["Ana"].json("group", "show", "./board")["roster"] == 0
    assert "older" in people["Ana"].json("group", "show", "roster0")["warnings"][0]


def test_an_auditor_sees_the_openings_but_not_who_signed(manager, ana):
    manager.run(*OPEN, "--reason", "court order")
    for flags in [[], ["--json"]]:
        shown = manager.run("group", "openings", "board", "--no-names", *flags).stdout.decode()
        assert "court order" in shown and "Ana" not in shown and ana.public_key not in shown


@pytest.mark.parametrize(
    "line",
    [
        "verify memo --group roster1 --seal x --newest",
        "verify memo --group roster1 --seal x --roster 1",
        "verify memo --group roster1 --history --newest",
        "verify memo --group roster1 --old-tags",
        "verify memo --group roster1 --history --roster 1",
        "verify memo --signer me --history",
        "open memo roster1 --group board --proof out",
        "group seal board memo roster1 -s memo.oneof -o out",
    ],
)
def test_options_that_do_not_go_together(manager, line):
    manager.fails(2, "usage", *line.split())
