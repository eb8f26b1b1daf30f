"""A list that a publisher signs month after month, and those who sign and verify with it."""

import json
import shutil
from pathlib import Path

import pytest
from support import User, strangers, write_ring

BEN, CY, DI = strangers(3)
VERIFY = ["verify", "memo", "--ring"]


def publish(publisher, path, members, *flags, **options):
    rows = [f"{number},{name},{key}" for number, (name, key) in enumerate(members.items())]
    write_ring("staff.csv", ["Employee ID,Name,Public key", *rows])
    words = ["ring", "publish", "staff", "--from", "staff.csv", "-o", path, *flags]
    return publisher.json(*words, **options)


@pytest.fixture(scope="module")
def months(tmp_path_factory):
    """Ana signs in January. February hires Cy, and in March Ben leaves. Made once, then copied."""
    folder = tmp_path_factory.mktemp("months")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        Path("memo").write_text("We object.\n")
        publisher, ana = User(folder / "publisher"), User(folder / "ana")
        for user in publisher, ana:
            user.run("init", "--no-passphrase")
            key = user.json("key", "new", "me")["public_key"]
        results = {"jan": publish(publisher, "jan", {"Ana": key, "Ben": BEN})}
        ana.run("sign", "memo", "--ring", "jan", "--suite", "vole")
        publisher.run("wallet", "backup", "--unencrypted", "-o", "jan.backup")
        results["feb"] = publish(publisher, "feb", {"Ana": key, "Ben": BEN, "Cy": CY})
        results["mar"] = publish(publisher, "mar", {"Ana Li": key, "Cy": CY})
    return folder, key, results


@pytest.fixture
def staff(months, tmp_path):
    folder, key, results = months
    publisher, ana = User(tmp_path / "publisher"), User(tmp_path / "ana")
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    return publisher, ana, {"Ana Li": key, "Cy": CY}, results


def test_publishing_says_who_came_went_or_was_renamed(staff):
    publisher, _, members, results = staff
    assert [result["roster"] for result in results.values()] == [1, 2, 3]
    assert [added["name"] for added in results["feb"]["added"]] == ["Cy"]
    for changes in results["mar"], publisher.json("ring", "diff", "feb", "mar"):
        assert [removed["name"] for removed in changes["removed"]] == ["Ben"]
        assert [(r["old_name"], r["name"]) for r in changes["renamed"]] == [("Ana", "Ana Li")]
    assert publish(publisher, "again", members)["roster"] == 3
    assert Path("again").read_bytes() == Path("mar").read_bytes()
    other = publisher.json("ring", "publish", "club", "--from", "staff.csv", "-o", "club")
    assert other["list_id"] != results["mar"]["list_id"]


def test_an_old_signature_passes_after_a_hire_and_not_after_a_leaver(staff, outsider):
    *_, results = staff
    shown = outsider.json(*VERIFY, "feb")
    assert (shown["list_id"], shown["roster"], shown["newest_roster"]) == (
        results["jan"]["list_id"],
        1,
        2,
    )
    assert shown["date"] == results["jan"]["date"]
    outsider.fails(1, "wrong_roster", *VERIFY, "feb", "--newest")
    message = outsider.fails(1, "since_revoked", *VERIFY, "mar")
    for fact in [f"{results['jan']['date']} to {results['feb']['date']}", "1 has", "--roster 1"]:
        assert fact in message
    assert outsider.json(*VERIFY, "mar", "--roster", "1")["members"] == 2


def test_importing_warns_of_a_roster_that_the_id_does_not_cover(staff):
    _, ana, _, results = staff

    def warnings(wanted):
        return ana.json("ring", "import", "feb", "--id", wanted).get("warnings", [])

    assert warnings(f"Roster id: {results['feb']['roster_id']}.") == []
    for wanted in results["jan"]["roster_id"], results["jan"]["list_id"]:
        (warning,) = warnings(wanted)
        assert "does not cover roster 2" in warning
    assert "text with public keys" in ana.fails(3, "malformed", "ring", "import", "staff.csv")


def test_a_member_sees_the_name_that_was_published_for_their_key(staff):
    _, ana, _, _ = staff
    shown = {key["name"]: key.get("listed_name") for key in ana.json("ring", "show", "mar")["keys"]}
    assert shown == {"me": "Ana Li", "Cy": None}
    assert b"own     me (listed as 'Ana Li')" in ana.run("ring", "show", "mar").stdout


def test_a_changed_name_an_older_file_and_a_fork_are_each_refused(staff, alice):
    publisher, ana, members, results = staff
    Path("forged").write_bytes(
        alice.run("export", "feb", "--format", "binary").stdout.replace(b"\x03Ben", b"\x03CEO")
    )
    for words in [*VERIFY, "forged"], ["ring", "show", "forged"], ["contact", "import", "forged"]:
        alice.fails(1, "invalid_roster", *words)

    publisher.run("wallet", "restore", "jan.backup", "--force")
    assert publish(publisher, "fork", members, status=4)["error"]["code"] == "import_needed"
    publisher.run("ring", "import", "jan")
    publish(publisher, "fork", members)
    assert "never signed" not in publisher.fails(1, "roster_conflict", "ring", "import", "feb")

    ana.fails(1, "wrong_id", "ring", "import", "fork", "--id", results["feb"]["roster_id"])
    ana.run("ring", "import", "feb", "--id", results["feb"]["list_id"])
    for words in [VERIFY, ["sign", "memo", "-o", "new", "--ring"], ["ring", "import"]]:
        ana.fails(1, "roster_rollback", *words, "jan")
        ana.fails(1, "roster_conflict", *words, "fork")
    assert ana.json(*VERIFY, "staff")["roster"] == 1
    ana.run("ring", "delete", "staff")
    ana.run("ring", "import", "fork")


def test_a_publisher_refuses_a_roster_that_it_never_signed(staff):
    publisher, _, members, _ = staff
    shutil.copy(publisher.wallet, "copy.db")
    publish(publisher, "apr", members | {"Di": DI}, "--wallet", "copy.db")
    assert "never signed" in publisher.fails(1, "roster_conflict", "ring", "import", "apr")


def test_a_successor_takes_over_under_a_new_key(staff, alice, outsider):
    publisher, _, members, results = staff
    alice.run("ring", "import", "mar")
    assert publish(alice, "apr", members, status=4)["error"]["code"] == "not_manager"
    publisher.run("key", "export", "me", "--unencrypted", "-o", "old.key")
    alice.run("key", "import", "old.key", "--name", "old")
    change = ["--key", "old", "--new-key", "me"]
    assert publish(alice, "apr", members, *change, status=4)["error"]["code"] == "backup_needed"
    alice.run("wallet", "backup", "--unencrypted", "-o", "backup")
    handed = publish(alice, "apr", members, *change)
    assert (handed["list_id"], handed["roster"]) == (results["mar"]["list_id"], 4)
    assert publish(alice, "again", members, *change)["roster_id"] == handed["roster_id"]
    alice.run("key", "remove", "old", "--yes")
    publish(alice, "may", members | {"Di": DI})

    publish(publisher, "fork", members | {"Mole": DI})
    pinned = ["--roster", "1", "--id", handed["roster_id"]]
    outsider.run(*VERIFY, "may", *pinned)
    outsider.fails(1, "wrong_id", *VERIFY, "fork", *pinned)


def test_nobody_counts_twice_by_using_two_rosters(staff, outsider):
    _, ana, *_ = staff
    for month in "jan", "feb":
        ana.run("sign", "memo", "--ring", month, "--cosign", "-o", f"{month}.co")
    count = [*VERIFY, "feb", "-s", "jan.co", "-s", "feb.co", "--at-least"]
    assert outsider.json(*count, "2", status=1)["signers"] == 1
    assert outsider.json(*count, "1", "--roster", "1")["roster"] == 1
    ana.run("sign", "memo", "--ring", "jan", "--scope", "s", "--force")
    assert "--roster 1" in outsider.fails(1, "wrong_roster", *VERIFY, "feb", "--scope", "s")


def test_a_pen_in_a_later_roster_is_among_those_in_both(staff, outsider):
    _, ana, *_ = staff
    ana.run("pen", "new", "--ring", "jan", "--unencrypted", "-o", "pen")
    sign = ["sign", "--pen", "pen", "--suite", "vole", "--force", "--ring"]
    ana.run(*sign, "jan", "memo")
    assert "the 2 members" in ana.fails(2, "usage", *sign, "feb", "staff.csv")
    ana.run(*sign, "feb", "staff.csv", "--other-ring")
    words = ["verify", "memo", "staff.csv", "--ring", "feb", "--same-signer"]
    assert outsider.json(*words)["common_members"] == 2


def test_a_list_a_group_and_a_poll_stand_for_their_keys(staff, people, alice):
    *_, results = staff
    poll = ["poll", "create", "--question", "?", "--choice", "a", "b", "-o", "poll", "--ring"]
    assert "warnings" not in alice.json(*poll, "mar")
    for file in "mar", "poll":
        assert alice.json("ring", "id", file)["ring_id"] == results["mar"]["ring_id"]
    assert alice.json("contact", "import", "mar")["added"] == 2
    exported = json.loads(alice.run("ring", "export", "roster1", "--format", "json").stdout)
    assert set(exported["keys"]) == {people[name].public_key for name in ["Ana", "Ben", "Cy"]}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"Ben,{BEN}\n{CY}", "needs a name"),
        (f"Ben,{BEN}\nben,{CY}", "read the same"),
        (f"Who,Salary,Key\nBen,100,{BEN}", "--name-column"),
    ],
    ids=["no name", "one name", "whole rows"],
)
def test_a_list_is_published_only_with_one_name_for_each_member(alice, text, named):
    words = ["ring", "publish", "staff", "--from", "-", "-o", "out"]
    assert named in alice.fails(2, "usage", *words, stdin=text.encode())
    assert alice.json("ring", "list")["rings"] == []


def test_force_replaces_only_an_earlier_file_of_the_same_list(staff):
    publisher, _, members, _ = staff
    publish(publisher, "feb", members, "--force")
    publisher.run("wallet", "restore", "jan.backup", "--force")
    publisher.run("ring", "import", "jan")
    for name in "staff", "stafff":
        words = ["ring", "publish", name, "--from", "staff.csv", "-o", "mar", "--force"]
        publisher.fails(4, "output_protected", *words)
    assert publisher.json("ring", "list")["rings"] == [{"name": "staff", "members": 2}]


def test_another_list_does_not_pass_under_a_known_name(staff, alice):
    _, ana, members, _ = staff
    publish(alice, "other", members)
    ana.run("ring", "import", "mar")
    sign = ["sign", "memo", "--ring", "other", "--suite", "vole", "--force"]
    assert "--name" in ana.fails(1, "roster_conflict", *sign)
    assert "--name" in ana.fails(1, "roster_conflict", "ring", "import", "other")
    ana.run("ring", "import", "other", "--name", "others")
    ana.run(*sign)


def test_an_imported_ring_changes_only_by_a_new_roster(staff):
    _, ana, _, _ = staff
    ana.run("ring", "import", "feb")
    for change in ["add", "staff", DI], ["remove", "staff", CY]:
        assert "only by a new roster" in ana.fails(2, "usage", "ring", *change)
    assert ana.json("ring", "import", "mar")["members"] == 2


def test_a_key_that_is_appended_to_a_list_is_not_dropped_in_silence(staff, outsider):
    [warning] = outsider.json("ring", "id", "-", stdin=Path("mar").read_bytes() + DI.encode())[
        "warnings"
    ]
    assert "outside the armor" in warning
    outsider.fails(
        3, "malformed", "ring", "id", "-", stdin=outsider.run("export", "mar").stdout + DI.encode()
    )


def test_an_old_group_file_is_no_ring_for_a_wallet_that_knows_better(manager, ana):
    manager.run("group", "revoke", "board", "Ben")
    manager.run("group", "export", "board", "-o", "roster2")
    ana.fails(4, "output_protected", "group", "export", "board", "-o", "roster2", "--force")
    ana.run("group", "import", "roster2")
    ana.fails(1, "roster_rollback", "sign", "memo", "--ring", "roster1", "--force")
