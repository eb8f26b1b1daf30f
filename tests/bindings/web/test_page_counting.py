"""Ballots reach the page's count as voters really hand them in."""

import textwrap
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest
from support import write_ring

CHOICES = ("O\u2019Neil", "Hay\u0131r")


def create_poll(user, file):
    user.json(
        "poll", "create", "--ring", "ring", "--question", file, "--choice", *CHOICES, "-o", file
    )


def vote(user, key, choice, poll="poll"):
    """Gives the ballot's file, which is named after the key."""
    user.json("poll", "vote", poll, choice, "--key", key, "-o", key)
    return Path(key)


def counts(reader):
    return [int(cell) for cell in reader.outcome("count").locator("td").all_inner_texts()]


@pytest.fixture
def voters(alice):
    """Holds the keys `a` to `f`, which are the voters of `poll`."""
    write_ring("ring", [alice.json("key", "new", name)["public_key"] for name in "abcdef"])
    create_poll(alice, "poll")
    return alice


def test_every_ballot_in_a_text_is_counted(voters, reader):
    def exported(file, form):
        return voters.run("export", file, "--format", form).stdout

    # Most keyboards cannot type the choices as the poll spells them.
    a, b, c, d = (vote(voters, key, "O'Neil") for key in "abcd")
    e, f = (vote(voters, key, "HAYIR") for key in "ef")
    box = Path("box")
    box.mkdir()
    forms = {a: "armor", b: "json", c: "binary", d: "armor"}
    (box / "joined").write_bytes(b"".join(exported(*pair) for pair in forms.items()))
    quoted_poll = textwrap.indent(exported("poll", "armor").decode(), "> ")
    (box / "reply").write_text(f"Here is mine.\n{e.read_text()}\nYou wrote:\n{quoted_poll}")
    (box / "chat").write_bytes(b"Mine:\n```json\n" + exported(f, "json") + b"```\n")
    for litter in (".DS_Store", "._joined", "Thumbs.db"):
        (box / litter).write_bytes(b"\0\5\x16\7")

    assert reader.count("poll", *box.iterdir()) == "counted"
    assert counts(reader) == [4, 2]
    assert "0 files rejected" in reader.says("count")
    assert reader.fact("Box digest") == voters.json("poll", "count", "poll", box)["box"]


def test_mails_and_archives_are_rejected_by_name(voters, reader):
    pasted, packed = vote(voters, "a", CHOICES[0]), vote(voters, "b", CHOICES[1])
    for name, body in (("attached.eml", "See attached."), ("both.eml", pasted.read_text())):
        mail = EmailMessage()
        mail["From"] = "voter@example.org"
        mail.set_content(body)
        mail.add_attachment(packed.read_bytes(), "application", "octet-stream", filename="vote")
        Path(name).write_bytes(mail.as_bytes())
    for name, method in (
        ("deflated.zip", zipfile.ZIP_DEFLATED),
        ("stored.zip", zipfile.ZIP_STORED),
    ):
        with zipfile.ZipFile(name, "w", method) as archive:
            archive.write(pasted)

    files = ("attached.eml", "both.eml", "deflated.zip", "stored.zip")
    assert reader.count("poll", *files) == "counted"
    assert counts(reader) == [1, 0]
    causes = dict(row.split(": ", 1) for row in reader.rows("Rejected files", "count"))
    assert {name: "e-mail" in cause for name, cause in causes.items()} == {
        "attached.eml": True,
        "both.eml (block 2)": True,
        "deflated.zip": False,
        "stored.zip (block 2)": False,
    }
    assert "archive" in causes["deflated.zip"]
    assert "archive" in causes["stored.zip (block 2)"]


def test_ballots_for_another_poll_make_no_count_until_it_is_chosen(voters, reader):
    create_poll(voters, "other")
    ballots = [vote(voters, key, CHOICES[1], "other") for key in "ab"]
    Path("junk").write_text("yes")
    assert reader.count("poll", "junk", *ballots) == "no_valid_ballot"
    assert "The commonest cause: The ballot is for another poll." in reader.says("count")
    assert len(reader.rows("Rejected files", "count")) == 3

    assert reader.count("other") == "usage"
    reader.outcome("count").locator("li", has_text="other").get_by_role("button").click()
    assert counts(reader) == [0, 2]
    assert "poll: It is a poll, not a ballot." in reader.rows("Rejected files", "count")


def test_a_file_that_cannot_be_read_is_rejected_alone(voters, reader):
    gone, kept = vote(voters, "a", CHOICES[0]), vote(voters, "b", CHOICES[1])
    assert reader.count(gone, kept) == "missing"
    gone.unlink()
    assert reader.count("poll") == "counted"
    assert counts(reader) == [0, 1]
    [rejected] = reader.rows("Rejected files", "count")
    assert rejected.startswith("a: A file or folder cannot be read")
