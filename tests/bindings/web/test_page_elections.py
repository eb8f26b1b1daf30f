"""A secret ballot from the voters' keys to the count, with the page and the command in turn."""

import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest
from support import CLOSES, after_closing, strangers

BOARD = "Who joins the board?"


@pytest.fixture
def reader(reader):
    reader.page.set_viewport_size({"width": 390, "height": 720})
    return reader


@pytest.fixture
def club(alice):
    """Her keys `a`, `b` and `c` are voters. `first` and `second` are tellers' keys."""
    alice.keys = {
        name: alice.json("key", "new", name)["public_key"] for name in (*"abc", "first", "second")
    }
    for name in ("a", "first"):
        alice.json("key", "export", name, "--unencrypted", "-o", f"{name}.key")
    alice.json("poll", "teller", "--key", "second", "--as", "Ben", "-o", "second.teller")
    return alice


def write_question(reader, number, text, choices, choose=1):
    question = reader.page.get_by_role("group", name=f"Question {number}")
    question.get_by_label("What you ask").fill(text)
    question.get_by_label("Its choices").fill("\n".join(choices) + "\n")
    question.get_by_label("How many").fill(str(choose))


def organise(reader, club):
    reader.go_to("teller")
    reader.page.fill("#teller-name", "Ana")
    reader.use_key("teller", "first.key")
    reader.click("Make my teller's file")
    assert reader.sees("teller") == "made"
    first = reader.save("Save the teller's file")

    reader.go_to("organise")
    reader.paste(f"{club.keys['a']} Smith, Dan\n", "voters")
    Path("others.csv").write_text(f"name,key\nBo,{club.keys['b']}\nCy,{club.keys['c']}\n")
    reader.drop("voters", "others.csv")
    reader.page.get_by_text("3 voters so far").wait_for()
    write_question(reader, 1, "Adopt the accounts?", ["For", "Against"])
    reader.click("Add a question")
    write_question(reader, 2, BOARD, ["Dee", "Eli", "Fay"], choose=2)
    reader.drop("tellers", first, "second.teller")
    reader.page.get_by_text("2 tellers").wait_for()
    reader.click("Make the poll")
    assert "needs a closing time" in reader.says("organise")
    reader.page.fill("#closes", "2099-03-16T18:00")
    reader.click("Make the poll")
    assert reader.sees("organise") == "created"
    poll_id = reader.fact("Poll id")
    reader.click("Make the poll")
    poll = reader.save("Save the poll")

    shown = club.json("poll", "show", poll)
    assert shown["poll_id"] == poll_id
    assert shown["questions"][1] == {"text": BOARD, "choices": ["Dee", "Eli", "Fay"], "choose": 2}
    assert [teller["name"] for teller in shown["tellers"]] == ["Ana", "Ben"]
    assert shown["ring_id"] == club.json("ring", "id", reader.save("Save the list"))["ring_id"]
    return poll


def vote(reader, poll):
    """Gives the ballot's file and its receipt."""
    reader.open_paper(poll, "a.key")
    for label in ("Against", "Dee", "Eli"):
        reader.mark(label)
    assert reader.page.get_by_label("Fay").is_disabled()
    assert reader.vote("Yes, or I am not sure") == "already_voted"
    assert reader.outcome("vote").get_by_role("button").count() == 0
    reader.vote("No, not from any device")
    assert reader.sees("vote") == "voted"
    envelope = reader.copy("Copy the ballot")
    # The same answers must give the same envelope, since a second one would show the vote.
    reader.mark("For")
    assert reader.vote("Against") == "voted"
    ballot = reader.save("Save the ballot")
    assert ballot.read_text() == envelope
    return ballot, reader.fact("Receipt")


def unwrap(reader, digest, answer="No, not with any copy", key="first.key"):
    reader.page.fill("#published-digest", f"Bundle: {digest}.")
    reader.mark(answer)
    reader.use_key("unwrap", key)
    reader.click("Unwrap the bundle")
    return reader.sees("unwrap")


def test_a_whole_election(club, reader):
    poll = organise(reader, club)
    mine, receipt = vote(reader, poll)
    club.json("poll", "vote", poll, "--key", "b", "--answer", "1=For", "2=Dee", "-o", "b")
    club.json("poll", "vote", poll, "--key", "c", "--blank", "-o", "c")

    mail = EmailMessage()
    mail["From"] = "dan@example.org"
    mail.set_content(mine.read_text())
    Path("dan.eml").write_bytes(bytes(mail))
    with zipfile.ZipFile("rest.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("b", "c", mine):
            archive.write(name)
    reader.go_to("collect")
    reader.choose("collect-files", poll, "dan.eml", "rest.zip", "others.csv")
    assert reader.sees("collect") == "collected"
    assert "3 ballots. 1 duplicate left out; 1 file rejected." in reader.says("collect")
    published, digest = reader.save("Save the bundle"), reader.fact("Bundle digest")
    club.json("poll", "collect", poll, "dan.eml", "rest.zip", "-o", "same.bundle")
    assert published.read_bytes() == Path("same.bundle").read_bytes()

    reader.go_to("arrival")
    reader.choose("arrival-files", poll, published, mine)
    assert reader.sees("arrival") == "valid"
    reader.go_to("unwrap")
    reader.choose("unwrap-files", poll, published)
    assert reader.code("unwrap-view") == "poll_open"
    reader.set_clock(CLOSES)
    reader.choose("unwrap-files", poll)
    assert unwrap(reader, digest) == "unwrapped"
    assert "Pass it to the next teller, Ben." in reader.rows("Next", "unwrap")
    second = reader.save("Save the new bundle")
    after_closing(club).json("poll", "unwrap", poll, second, "--bundle", digest, "-o", "last")

    assert reader.count(poll) == "missing"
    assert reader.count(mine) == "usage"
    reader.click(f"Remove {mine}")
    assert reader.count(second) == "out_of_turn"
    reader.click(f"Remove {second}")
    reader.count("last")
    assert reader.sees("count") == "counted"
    assert reader.counts() == [1, 1, 2, 1, 0]
    assert "A tie: For, Against. 1 voter left it blank." in reader.says("count")
    assert reader.fact("Box digest") == club.json("poll", "count", poll, "last")["box"]
    assert "counted for Against; Dee, Eli" in reader.answer("Look up a receipt", receipt)


def test_a_teller_opens_one_bundle(club, reader):
    Path("voters").write_text(f"{club.keys['a']}\n{club.keys['b']}\n")
    club.json("poll", "teller", "--key", "first", "--as", "Ana", "-o", "first.teller")
    paper = ("--question", "Go?", "--choice", "x", "y", "--closes", CLOSES)
    club.json(
        "poll", "create", "--ring", "voters", *paper, "--teller", "first.teller", "-o", "poll"
    )
    for key in "ab":
        club.json("poll", "vote", "poll", "x", "--key", key, "-o", key)
    both = club.json("poll", "collect", "poll", "a", "b", "-o", "both")["bundle"]
    one = club.json("poll", "collect", "poll", "a", "-o", "one")["bundle"]

    reader.go_to("arrival")
    reader.choose("arrival-files", "poll", "one", "b")
    assert reader.code("arrival") == "ballot_absent"
    reader.set_clock(CLOSES)
    reader.go_to("vote")
    reader.choose("vote-files", "poll")
    assert reader.code("vote-view") == "poll_closed"

    reader.go_to("unwrap")
    reader.choose("unwrap-files", "poll", "both")
    reader.page.fill("#published-digest", both)
    reader.click("Unwrap the bundle")
    assert "whether you have unwrapped a bundle before" in reader.says("unwrap")
    assert unwrap(reader, one) == "wrong_id"
    assert unwrap(reader, both, key="a.key") == "out_of_turn"
    assert "It is the turn of Ana, who has another key." in reader.says("unwrap")
    assert unwrap(reader, both, "I am not sure") == "already_unwrapped"
    reader.mark("Yes, and I need")
    for opened, outcome in ((one, "already_unwrapped"), (both, "unwrapped")):
        reader.page.fill("#opened-digest", opened)
        assert unwrap(reader, both, "Yes, and I need") == outcome

    # While it is open, the page knows better than the teller's answer.
    reader.click("Remove both")
    reader.choose("unwrap-files", "one")
    assert unwrap(reader, one) == "already_unwrapped"


def test_an_organiser_hears_of_two_keys_for_one_name_and_of_a_wrong_file(club, reader):
    first, second = strangers(2)
    reader.go_to("organise")
    for line in (f"{first} Ana Li", f"{second} ANA LI", first):
        reader.paste(line, "voters")
    reader.choose("voters-files", "a.key")
    assert "It is someone's key file" in reader.says("voters-view")
    write_question(reader, 1, "Go?", ["Yes", "YES"])
    reader.click("Make the poll")
    assert "a.key" in reader.says("organise")
    reader.click("Remove a.key")
    reader.click("Make the poll")
    assert reader.code("organise") == "usage"
    write_question(reader, 1, "Go?", ["Yes", "No"], choose=1.5)
    reader.click("Make the poll")
    assert "as a whole number" in reader.says("organise")
    write_question(reader, 1, "Go?", ["Yes", "No"])
    reader.click("Make the poll")
    assert "Your poll for 2 voters is ready." in reader.says("organise")
    assert "One person with two keys has two votes." in reader.says("organise")


def test_no_voter_is_left_behind_in_the_field_for_pasting(reader):
    first, second = strangers(2)
    reader.go_to("organise")
    reader.paste(first, "voters")
    write_question(reader, 1, "Go?", ["Yes", "No"])
    reader.click("Make the poll")
    assert "at least one more voter" in reader.says("organise")
    reader.page.fill("#voters-text", second)
    reader.click("Make the poll")
    assert "not in the poll yet" in reader.says("organise")
    reader.page.click("#voters-add")
    reader.click("Make the poll")
    assert "Your poll for 2 voters is ready." in reader.says("organise")
