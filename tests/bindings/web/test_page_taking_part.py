"""Keys, signatures and ballots cross between the page and the command, both ways."""

from pathlib import Path

import pytest
from interop_support import VECTORS
from support import strangers, write_ring

QUESTION = "Meet on <b>Friday</b>?"


@pytest.fixture
def member(alice):
    """Her key is in `me.key`, in `ring` and in `poll`, with two more of hers."""
    others = [alice.json("key", "new", name)["public_key"] for name in ("b", "c")]
    write_ring("ring", [alice.public_key, *others, *strangers(7)])
    alice.json("key", "export", "me", "--unencrypted", "-o", "me.key")
    choices = ("--choice", "yes", "<i>no</i>", "later")
    alice.json("poll", "create", "--ring", "ring", "--question", QUESTION, *choices, "-o", "poll")
    return alice


def test_a_key_crosses_both_ways_under_its_passphrase(reader, new_user):
    file, public_key = reader.make_key("caf\u00e9 horse")
    assert reader.page.input_value("#new-passphrase") == ""
    reader.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    reader.click("Copy the public key")
    assert reader.page.evaluate("navigator.clipboard.readText()") == public_key

    user = new_user("importer", key=False)
    Path("passphrase").write_text("caf\u00e9 horse\n")
    protection = ("--export-passphrase-file", "passphrase")
    assert user.json("key", "import", file, *protection)["public_key"] == public_key
    second = user.json("key", "new", "second")["public_key"]
    user.json("key", "export", "second", *protection, "-o", "second.key")
    reader.use_key("second.key", "wrong")
    reader.click("Show my public key")
    assert reader.code("key") == "wrong_passphrase"
    reader.use_key("second.key", "cafe\u0301 horse")
    reader.click("Show my public key")
    assert reader.code("key") == "opened"
    assert reader.fact("Public key", "#key-activity") == second


def test_no_key_is_made_under_a_mistyped_passphrase(reader):
    reader.go_to("Take part")
    reader.unfold("I have no key yet")
    reader.page.fill("#new-passphrase", "horse")
    reader.page.fill("#repeated-passphrase", "house")
    reader.click("Make a key")
    assert "passphrases differ" in reader.says("new-key")


@pytest.mark.parametrize(
    ("form", "demands"),
    [("standard", "--suite kkw"), ("compact", "--suite kkw --compact"), ("vole", "--suite vole")],
)
def test_the_command_accepts_the_pages_signature(member, reader, form, demands):
    Path("memo").write_bytes(bytes(range(256)))
    reader.use_key("me.key")
    reader.unfold("Sign as one of a ring")
    reader.choose("ring-file", "ring")
    reader.choose("message-file", "memo")
    reader.page.select_option("#form", form)
    reader.click("Sign")
    assert reader.code("sign") == "signed"
    assert reader.save("Save the signature").name == "memo.oneof"
    member.json("verify", "memo", "--ring", "ring", *demands.split())


def test_a_written_message_is_attached_and_signed_afresh_each_time(member, reader):
    reader.use_key("me.key")
    reader.unfold("Sign as one of a ring")
    reader.choose("ring-file", "ring")
    reader.page.fill("#message-text", "Gr\u00fc\u00dfe")
    reader.page.select_option("#form", "vole")
    saved = []
    for _ in range(2):
        reader.click("Sign")
        saved.append(reader.save("Save the signature").read_bytes())
    assert saved[0] != saved[1]
    member.json("verify", "message.oneof", "--ring", "ring", "--extract", "text")
    assert Path("text").read_text() == "Gr\u00fc\u00dfe"

    write_ring("others", strangers(7))
    reader.choose("ring-file", "others")
    assert reader.page.locator("#sign-activity .card").count() == 0
    reader.click("Sign")
    assert reader.code("sign") == "not_a_member"


def test_page_and_command_count_each_others_ballots(member, reader):
    reader.use_key("me.key")
    reader.unfold("Vote in a poll")
    reader.choose("poll-file", "poll")
    assert reader.page.inner_text("legend") == QUESTION
    reader.click("Make my ballot")
    assert "Mark your choice first" in reader.says("vote")
    reader.page.get_by_label("<i>no</i>").check()
    reader.page.get_by_label("published poll id").fill(
        member.json("poll", "show", "poll")["poll_id"]
    )
    reader.page.keyboard.press("Enter")
    assert reader.page.inner_text("#vote .answer") == "\u2713 They are the same."
    assert reader.page.locator("#vote-activity :is(.card, progress):visible").count() == 0
    reader.click("Make my ballot")
    assert reader.code("vote") == "voted"
    receipt = reader.save("Save the receipt").read_text().strip()
    Path("box").mkdir()
    reader.save("Save the ballot").rename("box/mine")

    # Another choice would void the first, and the same one again does no harm.
    reader.click("Make my ballot")
    assert reader.code("vote") == "voted"
    reader.page.get_by_label("later").check()
    reader.click("Make my ballot")
    assert reader.code("vote") == "already_voted"
    assert reader.page.get_by_role("button", name="Save the ballot").count() == 0
    reader.click("The first ballot was never sent")
    assert "Your ballot for later is ready" in reader.says("vote")

    for name, key, choice in (
        ("1", "b", "yes"),
        ("2", "b", "yes"),
        ("3", "c", "yes"),
        ("4", "c", "later"),
    ):
        words = ("--key", key, "--never-sent", "-o", f"box/{name}")
        void = member.json("poll", "vote", "poll", choice, *words)
    Path("box/junk").write_text("yes")
    counted = member.json("poll", "count", "poll", "box", "--receipt", receipt)
    assert counted["counts"] == {"yes": 1, "<i>no</i>": 1, "later": 0}

    reader.go_to("Count")
    reader.choose("count-folder", "box")
    assert reader.code("count") == "missing"
    assert reader.count("poll") == "counted"
    rows = reader.page.locator(".counts tbody tr").all_inner_texts()
    assert [row.split() for row in rows] == [["1", "yes"], ["1", "<i>no</i>"], ["0", "later"]]
    assert sorted(reader.rows("Void ballots", "count")) == ["3", "4"]
    assert reader.rows("Rejected files", "count") == ["junk: It is not a oneof file."]
    assert reader.fact("Box digest") == counted["box"]
    for label, text, answer in (
        ("Look up a receipt", receipt, "was counted for <i>no</i>"),
        ("Look up a receipt", void["receipt"], "is void"),
        ("Look up a receipt", counted["box"], "No valid ballot"),
        ("published box digest", counted["box"], "These are the same ballots"),
        ("published box digest", receipt, "differs"),
    ):
        reader.page.get_by_label(label).fill(text)
        assert answer in reader.page.locator(".answer", has_text=answer).inner_text()


def test_a_member_is_found_however_a_keyboard_spells_the_name(reader):
    names = ("Se\u00e1n O\u2019Neil", "I\u015f\u0131l  Kaya", "Ana Li")
    keys = strangers(3)
    write_ring("ring", [f"{key} {name}" for key, name in zip(keys, names, strict=True)])
    reader.go_to("Take part")
    reader.unfold("Sign as one of a ring")
    reader.choose("ring-file", "ring")
    reader.unfold("See the 3 members")
    for key, typed in zip(keys, ("sean o'neil", "ISIL KAYA", "ana  li"), strict=True):
        reader.page.get_by_label("Search by name").fill(typed)
        assert reader.page.locator(".members code").all_inner_texts() == [key]


def test_nobody_signs_or_votes_with_the_all_zero_secrets_key_in_the_ring(member, reader):
    zero_key = "oneof15u4yfk33nyufpn2qc2e0fgy437llu5swx9eggs6urdxavu9lxv7qz23wuw"
    write_ring("open", [member.public_key, zero_key])
    reader.use_key("me.key")
    reader.unfold("Sign as one of a ring")
    reader.choose("ring-file", "open")
    assert "anyone can sign" in reader.page.inner_text("#ring-file-view .list")
    reader.page.fill("#message-text", "memo")
    reader.click("Sign")
    assert reader.code("sign") == "unsafe_ring"

    reader.unfold("Vote in a poll")
    reader.choose("poll-file", VECTORS / "defaults/unsafe-poll.bin")
    reader.page.get_by_role("radio").first.check()
    reader.click("Make my ballot")
    assert reader.code("vote") == "unsafe_ring"
