"""What someone gets who has read nothing: no wrong answer, no leak and no loss."""

import json
import shutil
from pathlib import Path

import pytest
from support import ROOT, key_text, strangers, write_ring

VECTORS = ROOT / "tests/vectors"
ZERO_KEY = key_text(
    bytes.fromhex("a72a44da31993890cd40c2b2f4a0958fbffe520e317284435c1b4dd670bf333c")
)
RING = ["--ring", "staff"]


@pytest.fixture(autouse=True)
def staff(alice):
    write_ring("staff", [alice.public_key, *strangers(7)])
    for name in ("memo", "second", "third"):
        Path(name).write_text(name)


def new_poll(user, *flags, ring="staff", path="poll", **options):
    words = ["--ring", ring, "--question", "Q?", "--choice", "yes", "no", "-o", path, *flags]
    return user.json("poll", "create", *words, **options)


def test_one_scope_in_two_rings_gives_two_tags(alice):
    write_ring("club", [alice.public_key, *strangers(7, seed=1)])
    signed = [
        alice.json("sign", "memo", "--ring", ring, "--scope", "2031-01-02", "--force")
        for ring in ("staff", "club", "staff")
    ]
    assert signed[0]["tag"] == signed[2]["tag"] != signed[1]["tag"]
    assert signed[0]["kind"] == "scoped_signature"


@pytest.mark.parametrize("link", [["--scope", "s"], ["--cosign"]])
def test_a_tag_is_proven_without_the_trees_hash(alice, link):
    assert alice.json("sign", "memo", *RING, *link)["suite"].startswith("vole")
    alice.run("sign", "memo", *RING, *link, "--suite", "kkw", "--force")
    assert alice.json("inspect", "memo.oneof")["cap_height"] == 3


def test_an_ordinary_signature_keeps_kkw_and_the_path(alice):
    assert alice.json("sign", "memo", *RING)["suite"].startswith("kkw")
    assert alice.json("inspect", "memo.oneof")["cap_height"] == 0


def test_kkw_makes_no_tag_for_more_than_65536_members(alice):
    write_ring("city", [alice.public_key, *strangers(65_536)])
    for link in (["--scope", "s"], ["--cosign"]):
        alice.fails(3, "over_limit", "sign", "memo", "--ring", "city", *link, "--suite", "kkw")
    assert new_poll(alice, "--suite", "kkw", ring="city", status=3)["error"]["code"] == "over_limit"


def test_one_check_never_takes_both_scoped_kinds(alice, outsider):
    scope = outsider.json("inspect", VECTORS / "scoped.sig.json")["scope"]
    old = [VECTORS / "message.txt", "-s", VECTORS / "scoped.sig.json", "--scope", scope]
    old += ["--ring", VECTORS / "ring.json"]
    assert "--old-tags" in outsider.fails(1, "old_tag", "verify", *old)
    outsider.run("verify", *old, "--old-tags")
    alice.run("sign", "memo", *RING, "--scope", "s")
    outsider.run("verify", "memo", *RING, "--scope", "s")
    outsider.fails(1, "wrong_kind", "verify", "memo", *RING, "--scope", "s", "--old-tags")


def test_an_old_pen_signs_only_for_someone_who_vouches_for_it(outsider):
    shutil.copy(VECTORS / "wallet-2/wallet.db", "old.db")
    sample = json.loads((VECTORS / "manifest.json").read_text())["sample"]
    Path("phrase").write_text(sample["passphrase"])
    pen = ["--wallet", "old.db", "--pen", VECTORS / "wallet-2/pen.asc", "--suite", "vole"]
    pen += ["--export-passphrase-file", "phrase", "--force"]
    name = outsider.json("inspect", VECTORS / "wallet-2/pen.sig.bin")["pen_name"]
    for words in (["sign", "memo", "--ring", VECTORS / "ring.json"], ["pen", "claim", "memo"]):
        assert "--own-pen" in outsider.fails(2, "usage", *words, *pen)
        assert outsider.json(*words, *pen, "--own-pen")["pen_name"] == name


@pytest.mark.parametrize("spelling", ["Ben Ode", "ben  ode", "B\u0435n Ode"])
def test_a_ring_must_not_give_a_contacts_name_to_another_key(alice, spelling):
    real, false = strangers(2, seed=5)
    Path("named").write_text(f"{alice.public_key} Alice\n{false} {spelling}\n")
    alice.run("ring", "create", "stored", "--from", "named")
    alice.run("sign", "memo", "--ring", "named", "--suite", "vole")
    alice.run("contact", "add", "Ben Ode", real)
    for ring in ("named", "stored"):
        for command in ("sign", "verify"):
            said = alice.fails(1, "contact_conflict", command, "memo", "--ring", ring)
            assert "'Ben Ode'" in said and "contact remove" in said
    assert new_poll(alice, ring="named", status=1)["error"]["code"] == "contact_conflict"
    with open("named", "a") as named:
        named.write(f"{real} Ben\n")
    alice.run("sign", "second", "--ring", "named", "--suite", "vole")
    alice.run("verify", "second", "--ring", "named")


def test_a_file_never_stands_in_for_a_contact(alice, outsider):
    alice.run("sign", "memo", "--plain", "--suite", "vole")
    Path("ana").write_text(alice.public_key)
    assert "./ana" in outsider.fails(4, "not_found", "verify", "memo", "--signer", "ana")
    outsider.run("verify", "memo", "--signer", "./ana")


def test_files_are_grouped_by_pen_name(alice):
    first, other = (
        alice.json("pen", "new", *RING, "-o", path, "--unencrypted")["pen_name"] for path in "ab"
    )
    vole = [*RING, "--suite", "vole", "--force"]
    alice.run("sign", "memo", "second", *vole, "--pen", "a")
    assert b"not shown" not in alice.run("verify", "memo", "second", *RING).stdout
    for pen, groups in (["--pen", "b"], {other: ["third"]}), ([], {}):
        alice.run("sign", "third", *vole, *pen)
        words = ["verify", "memo", "second", "third", *RING]
        found = {group["pen_name"]: group["files"] for group in alice.json(*words)["pen_names"]}
        assert found == {first: ["memo", "second"]} | groups
        assert b"not shown to be from one source" in alice.run(*words).stdout


def test_a_ring_that_anyone_can_sign_for_is_refused_but_can_be_repaired(alice):
    alice.run("sign", "memo", *RING, "--suite", "vole")
    alice.run("ring", "create", "open", ZERO_KEY, "--from", "staff")
    for words in (["sign", "second"], ["verify", "memo"], ["pen", "new", "-o", "pen"]):
        assert ZERO_KEY in alice.fails(3, "unsafe_ring", *words, "--ring", "open")
    assert new_poll(alice, ring="open", status=3)["error"]["code"] == "unsafe_ring"
    alice.run("ring", "remove", "open", ZERO_KEY)
    alice.run("verify", "memo", "--ring", "open")


def test_an_attached_signature_given_as_the_message_points_to_extract(alice):
    alice.run("sign", "memo", *RING, "--suite", "vole", "--attach", "-o", "letter.txt")
    assert "--extract" in alice.fails(3, "missing_input", "verify", "letter.txt", *RING)
    assert "--extract" not in alice.fails(3, "missing_input", "verify", "memo", *RING)


def test_the_wallet_remembers_a_vote_under_its_passphrase(new_user):
    voter = new_user("voter", "sesame")
    write_ring("staff", [voter.public_key, *strangers(7)])
    poll_id = new_poll(voter)["poll_id"]
    receipt = voter.json("poll", "vote", "poll", "yes", "-o", "first")["receipt"]
    stored = voter.wallet.read_bytes()
    for secret in (poll_id, receipt):
        assert secret.encode() not in stored and bytes.fromhex(secret) not in stored

    voter.run("wallet", "passwd", "--no-passphrase")
    said = voter.fails(4, "already_voted", "poll", "vote", "poll", "no", "-o", "other")
    assert "neither counts" in said and "--never-sent" in said and not Path("other").exists()
    assert voter.json("poll", "vote", "poll", "YES", "-o", "again")["receipt"] == receipt
    voter.run("poll", "vote", "poll", "no", "-o", "other", "--never-sent")
    voter.fails(4, "already_voted", "poll", "vote", "poll", "yes", "-o", "back")
    new_poll(voter, path="next")
    voter.run("poll", "vote", "next", "yes", "-o", "back")


def test_a_receipt_shows_its_choice_and_a_count_of_nothing_fails(alice):
    new_poll(alice)
    new_poll(alice, path="other")
    Path("box").mkdir()
    assert alice.json("poll", "count", "poll", "box")["voters"] == 0
    receipt = alice.json("poll", "vote", "poll", "no", "-o", "box/b")["receipt"]
    for pasted in (receipt, f"Receipt: {receipt.upper()}.", f" {receipt[:30]}\n{receipt[30:]} "):
        counted = alice.json("poll", "count", "poll", "box", "--receipt", pasted)
        assert counted["receipt_choice"] == "no"
    part = ["poll", "count", "poll", "box", "--receipt", receipt[:60]]
    assert "incomplete" in alice.fails(3, "malformed", *part)

    Path("box/a").write_text("junk")
    shutil.copy("box/b", "box/c")
    failed = alice.json("poll", "count", "other", "box", status=1)
    assert (failed["error"]["code"], failed["cause"]) == ("no_valid_ballot", "wrong_poll")


def test_a_pen_keeps_the_passphrase_that_it_was_made_under(new_user):
    source = new_user("source", "sesame")
    write_ring("staff", [source.public_key, *strangers(7)])
    source.run("pen", "new", *RING, "-o", "pen")
    shutil.copy(source.home / "passphrase", "old")
    source.run("wallet", "passwd", "--new-passphrase-file", "-", stdin=b"barley")
    (source.home / "passphrase").write_text("barley")
    words = ["sign", "memo", *RING, "--pen", "pen", "--suite", "vole"]
    assert "wallet passwd" in source.fails(4, "wrong_passphrase", *words)
    source.run(*words, "--export-passphrase-file", "old")
