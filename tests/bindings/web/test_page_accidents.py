"""Ordinary steps after which a result could be wrong, or lost."""

from pathlib import Path

import pytest
from support import strangers, write_ring

FOR_STAFF = ("--ring", "staff.txt", "--suite", "vole")
BY_ME = ("--key", "me", *FOR_STAFF)
PDF = b"%PDF-1.4\n%\xe2\xe3\n1 0 obj << /Title (Why oneof matters) >> endobj\n" + bytes(range(256))


def test_a_file_is_read_where_no_worker_may_read_a_blob(signer, reader):
    reader.forbid_blobs_to_workers()
    assert reader.check("memo", "memo.oneof", "staff.txt") == "valid"


def test_a_message_without_the_pen_name_is_set_apart(signer, reader):
    pen = signer.json("pen", "new", *BY_ME[:4], "--unencrypted", "-o", "pen")["pen_name"]
    for letter in "ab":
        Path(letter).write_text(letter)
        signer.json("sign", letter, *FOR_STAFF, "--pen", "pen", "--attach")
    assert (
        reader.check("a.oneof", "b.oneof", "memo", "memo.oneof", "staff.txt") == "not_same_signer"
    )
    assert "not shown to be from one source" in reader.says()
    groups = [f"Under {pen}: a.oneof, b.oneof", "With no pen name: memo.oneof"]
    assert reader.rows("By pen name") == groups


def test_a_ballot_stays_after_a_second_tap(member, reader):
    reader.open_paper("poll", "me.key", "any")
    assert reader.vote("aye") == "voted"
    first = reader.save("Save the ballot").read_bytes()
    assert reader.page.input_value("#vote-passphrase") == ""
    assert reader.vote() == "voted"
    assert reader.save("Save the ballot").read_bytes() == first


@pytest.mark.parametrize("text", [PDF, b"See -----END ONEOF\niW9uZW9m\n"], ids=["pdf", "scraps"])
def test_an_altered_message_that_mentions_us_differs(signer, reader, text):
    Path("report").write_bytes(text)
    signer.json("sign", "report", *BY_ME)
    Path("report").write_bytes(text + b" ")
    assert reader.check("report", "report.oneof", "staff.txt") == "wrong_message"
    assert "Not valid. The message differs" in reader.says()


@pytest.mark.parametrize("attach", [(), ("--attach",)], ids=["apart", "attached"])
def test_a_cosignature_for_another_text_spoils_no_count(alice, reader, attach):
    write_ring("staff.txt", [alice.json("key", "new", key)["public_key"] for key in "abcde"])
    for text in ("letter", "draft"):
        Path(text).write_text(text)
    for key, text in zip("abcde", ["draft", *["letter"] * 4], strict=True):
        alice.json("sign", text, *FOR_STAFF, *attach, "--cosign", "--key", key, "-o", key)
    assert reader.check(*"abcde", "staff.txt", *([] if attach else ["letter"])) == "valid"
    assert (
        "co-signed by 4 of the 5 members of the list. 1 signature was not counted" in reader.says()
    )
    assert "Not counted: a. It signs another text." in reader.says()
    assert "draft" not in reader.says()


def test_a_poll_without_its_ballots_says_what_is_missing(member, reader):
    assert reader.count("poll") == "missing"
    assert reader.rows("Add", "count") == ["The ballots, or the collector's bundle of them."]
    paper = ("--question", "Other?", "--choice", "x", "y")
    member.json("poll", "create", "--ring", "ring", *paper, "-o", "other")
    member.json("poll", "vote", "other", "x", "--key", "b", "-o", "stray")
    assert reader.count("stray") == "no_valid_ballot"
    assert "or else the poll that these ballots are for" in reader.rows("Add", "count")[0]


def test_an_id_matches_with_its_label_or_a_full_stop(member, reader):
    poll_id = member.json("poll", "show", "poll")["poll_id"]
    reader.open_paper("poll", "me.key")
    for text in (f"Poll id: {poll_id}", f"{poll_id.upper()}."):
        assert reader.answer("published poll id", text) == "\u2713 They are the same."
    assert reader.answer("published poll id", poll_id[::-1]) == "\u2715 They differ."
    assert "incomplete" in reader.answer("published poll id", poll_id[1:])
    reader.page.keyboard.press("Enter")
    assert reader.page.locator("#vote-activity :is(.card, progress):visible").count() == 0


@pytest.mark.parametrize("removal", ["Remove all", "Remove scoped"])
def test_demands_go_with_their_files(signer, reader, removal):
    signer.json("sign", "memo", *BY_ME, "--scope", "May", "-o", "scoped")
    assert reader.check("memo", "scoped", "staff.txt") == "wrong_scope"
    reader.click("That is the scope that I expect")
    assert reader.code() == "valid"
    reader.click(removal)
    assert reader.check("memo", "memo.oneof", "staff.txt") == "valid"


def test_a_member_is_found_however_the_name_is_typed(reader):
    typed = {
        "Jos\u00e9": "jose",
        "Smith, Dan": "Dan Smith",
        "Se\u00e1n O\u2019Neil": "sean o'neil",
        "I\u015f\u0131l  Kaya": "ISIL KAYA",
        "Ana Li": "li,  ana",
    }
    keys = strangers(len(typed))
    write_ring("ring", [f"{key} {name}" for key, name in zip(keys, typed, strict=True)])
    assert reader.check("ring") == "missing"
    reader.unfold("See the 5 members")
    for key, words in zip(keys, typed.values(), strict=True):
        reader.page.get_by_label("Search by name").fill(words)
        assert reader.page.locator(".members code").all_inner_texts() == [key]


def test_on_a_phone_the_result_is_scrolled_to_focused_and_announced(member, reader):
    """test_page_elections.py asks the same of each step of an election."""
    reader.page.set_viewport_size({"width": 390, "height": 720})
    reader.prepare_to_sign("ring", "me.key")
    reader.page.fill("#message-text", "memo")
    reader.page.select_option("#form", "vole")
    reader.click("Sign")
    assert reader.sees("sign") == "signed"
    reader.check(reader.save("Save the signature"), "ring")
    assert reader.sees("check") == "valid"
    # But typing is not interrupted.
    reader.page.type("#published-id", "ab")
    assert reader.code() == "malformed"
    assert reader.page.evaluate("document.activeElement.id") == "published-id"


def test_any_file_of_a_large_folder_can_be_found_and_removed(reader):
    for i in range(205):
        Path(f"box/voter {i}").mkdir(parents=True)
        Path(f"box/voter {i}/vote.ballot").write_text("junk")
    reader.go_to("count")
    reader.drop("count", "box")
    assert reader.code("count") == "missing"
    rows = reader.page.locator("#count .files li")
    reader.click("Show more")
    assert rows.count() == 100
    reader.page.locator("#count").get_by_label("Find a file").fill("voter 204")
    reader.click("Remove box/voter 204/vote.ballot")
    assert "0 of 204 files shown" in reader.page.inner_text("#count")


def test_an_attached_message_is_saved_with_its_extension(signer, reader):
    Path("report.pdf").write_bytes(PDF)
    signer.json("sign", "report.pdf", *BY_ME, "--attach")
    signature = Path("report.pdf.oneof").read_bytes()
    reader.check("staff.txt")
    for name, saved in (("report.pdf.oneof", "report.pdf"), ("run.exe.oneof", "message.pdf")):
        Path(name).write_bytes(signature)
        assert reader.check(name) == "valid"
        file = reader.save("Save the message")
        assert (file.name, file.read_bytes()) == (saved, PDF)
        reader.click(f"Remove {name}")
