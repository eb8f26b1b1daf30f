"""Keys, signatures and ballots cross between the page and the command, both ways."""

from pathlib import Path

import pytest
from interop_support import VECTORS
from support import strangers, write_ring


def test_a_key_crosses_both_ways_under_its_passphrase(reader, new_user):
    assert reader.ask_for_key("Smith, Dan", "caf\u00e9 horse lamp") == "made"
    file = reader.save("Save the key file")
    assert reader.page.input_value("#new-passphrase") == ""
    public_key = reader.fact("Public key")
    assert reader.copy("Copy it with my name") == f"{public_key} Smith, Dan\n"

    user = new_user("importer", key=False)
    Path("passphrase").write_text("caf\u00e9 horse lamp\n")
    protection = ("--export-passphrase-file", "passphrase")
    assert user.json("key", "import", file, *protection)["public_key"] == public_key
    second = user.json("key", "new", "second")["public_key"]
    user.json("key", "export", "second", *protection, "-o", "second.key")
    reader.unfold("I have a key file")
    reader.use_key("show-key", "second.key", "wrong")
    reader.click("Show my public key")
    assert reader.code("show-key") == "wrong_passphrase"
    reader.page.fill("#show-key-passphrase", "cafe\u0301 horse lamp")
    reader.click("Show my public key")
    assert reader.code("show-key") == "opened"
    assert reader.fact("Public key", "#show-key-activity") == second


def test_the_command_warns_of_a_very_weak_passphrase_too(alice):
    for passphrase, is_weak in (("Password1234!", True), ("horse lamp river", False)):
        Path("passphrase").write_text(passphrase)
        words = ("key", "export", "me", "--export-passphrase-file", "passphrase", "-o", "-")
        assert (b"very weak" in alice.run(*words).stderr) == is_weak


def test_a_mistyped_or_very_weak_passphrase_makes_no_key_unasked(reader):
    reader.ask_for_key("Ana", "horse lamp river", "house lamp river")
    assert "passphrases differ" in reader.says("new-key")
    assert reader.ask_for_key("Ana", "Password1234!") == "weak_passphrase"
    reader.click("Use it anyway")
    assert reader.code("new-key") == "made"


@pytest.mark.parametrize(
    ("form", "demands"),
    [("standard", "--suite kkw"), ("compact", "--suite kkw --compact"), ("vole", "--suite vole")],
)
def test_the_command_accepts_the_pages_signature(member, reader, form, demands):
    Path("memo").write_bytes(bytes(range(256)))
    reader.prepare_to_sign("ring", "me.key")
    reader.choose("message-file", "memo")
    reader.page.select_option("#form", form)
    reader.click("Sign")
    assert reader.code("sign") == "signed"
    assert reader.save("Save the signature").name == "memo.oneof"
    member.json("verify", "memo", "--ring", "ring", *demands.split())


def test_a_written_message_is_attached_and_signed_afresh_each_time(member, reader):
    reader.prepare_to_sign("ring", "me.key")
    reader.page.select_option("#form", "vole")
    reader.choose("message-file", "poll")  # Writing takes its place.
    saved = []
    for _ in range(2):
        reader.page.fill("#message-text", "Gr\u00fc\u00dfe")
        reader.click("Sign")
        saved.append(reader.save("Save the signature").read_bytes())
    assert saved[0] != saved[1]
    member.json("verify", "message.oneof", "--ring", "ring", "--extract", "text")
    assert Path("text").read_text() == "Gr\u00fc\u00dfe"

    write_ring("others", strangers(7))
    reader.choose("sign-files", "others")
    assert reader.page.locator("#sign-activity .card").count() == 0
    reader.click("Sign")
    assert "Your key is not among this list's 7 members." in reader.says("sign")


def test_a_signer_compares_the_id_of_the_roster_that_they_sign_under(member, reader):
    def publish(*others):
        write_ring(
            "named", [f"{key} Member {i}" for i, key in enumerate([member.public_key, *others])]
        )
        words = ["--from", "named", "--key", "me", "-o", "staff", "--force"]
        return member.json("ring", "publish", "staff", *words)

    first, second = publish(*strangers(1)), publish(*strangers(2))
    reader.prepare_to_sign("staff", "me.key")
    assert "the same" in reader.answer("published roster id", second["roster_id"])
    for other in first["roster_id"], first["list_id"]:
        assert "differ" in reader.answer("published roster id", other)
    reader.page.fill("#message-text", "memo")
    reader.click("Sign")
    assert reader.code("sign") == "signed"
    assert second["roster_id"] in "".join(reader.says("sign").split())


def test_page_and_command_count_each_others_ballots(member, reader):
    reader.go_to("vote")
    reader.paste(f"Dear all,\n{Path('poll').read_text()}", "vote")
    assert reader.page.inner_text("#vote-view legend") == "Meet on <b>Friday</b>?"
    reader.click("Make my ballot")
    assert "Mark your choice first" in reader.says("vote")
    reader.vote("<i>no</i>")
    assert "whether you have already voted" in reader.says("vote")
    assert reader.vote("Yes, or I am not sure") == "already_voted"
    reader.use_key("vote", "me.key")
    assert reader.vote("No, not from any device") == "voted"
    receipt = reader.save("Save the receipt").read_text().strip()
    Path("box").mkdir()
    Path("box/mine").write_text(reader.copy("Copy the ballot"))

    # Another choice would void the first.
    assert reader.vote("later") == "already_voted"
    assert reader.page.get_by_role("button", name="Save the ballot").count() == 0
    reader.click("The first ballot was never sent")
    assert reader.rows("You answered", "vote") == ["Meet on <b>Friday</b>?: later"]

    for name, key, choice in (
        ("1", "b", "aye"),
        ("2", "b", "aye"),
        ("3", "c", "aye"),
        ("4", "c", "later"),
    ):
        words = ("--key", key, "--never-sent", "-o", f"box/{name}")
        void = member.json("poll", "vote", "poll", choice, *words)
    Path("box/junk").write_text("aye")
    counted = member.json("poll", "count", "poll", "box", "--receipt", receipt)
    assert counted["counts"] == {"aye": 1, "<i>no</i>": 1, "later": 0}

    reader.go_to("count")
    reader.choose("count-folder", "box")
    assert reader.code("count") == "missing"
    assert reader.count("poll") == "counted"
    rows = reader.page.locator(".counts tbody tr").all_inner_texts()
    assert [row.split() for row in rows] == [["1", "aye"], ["1", "<i>no</i>"], ["0", "later"]]
    assert sorted(reader.rows("Void ballots", "count")) == ["box/3", "box/4"]
    assert reader.rows("Rejected files", "count") == ["box/junk: It is not a oneof file."]
    assert reader.fact("Box digest") == counted["box"]
    for label, text, answer in (
        ("Look up a receipt", receipt, "was counted for <i>no</i>"),
        ("Look up a receipt", void["receipt"], "is void"),
        ("Look up a receipt", counted["box"], "No valid ballot"),
        ("published box digest", counted["box"], "These are the same ballots"),
        ("published box digest", receipt, "differs"),
    ):
        assert answer in reader.answer(label, text)


def test_a_voter_who_is_not_on_the_list_sees_their_key_and_whom_to_ask(member, reader):
    outside = member.json("key", "new", "outside")["public_key"]
    member.json("key", "export", "outside", "--unencrypted", "-o", "outside.key")
    reader.open_paper("poll", "ring")
    reader.vote("aye")
    assert "That is no key file" in reader.says("vote")
    reader.use_key("vote", "outside.key")
    assert reader.vote() == "not_a_member"
    assert "Your key is not among this poll's 12 voters." in reader.says("vote")
    assert "ask the poll's organiser" in reader.says("vote")
    assert reader.fact("Public key") == outside


def test_nobody_signs_or_votes_with_the_all_zero_secrets_key_in_the_ring(member, reader):
    zero_key = "oneof15u4yfk33nyufpn2qc2e0fgy437llu5swx9eggs6urdxavu9lxv7qz23wuw"
    write_ring("open", [member.public_key, zero_key])
    reader.prepare_to_sign("open", "me.key")
    assert "anyone can sign" in reader.page.inner_text("#sign-view .list")
    reader.page.fill("#message-text", "memo")
    reader.click("Sign")
    assert reader.code("sign") == "unsafe_ring"

    reader.open_paper(VECTORS / "defaults/unsafe-poll.bin", "me.key")
    reader.page.get_by_role("radio").first.check()
    reader.click("Make my ballot")
    assert reader.code("vote") == "unsafe_ring"
