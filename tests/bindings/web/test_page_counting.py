"""Ballots reach the page's count as voters really hand them in."""

import gzip
import mailbox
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
    assert reader.counts() == [4, 2]
    assert "0 files rejected" in reader.says("count")
    assert reader.fact("Box digest") == voters.json("poll", "count", "poll", box)["box"]


def mail(body, *attached, subtype="plain", encoding="quoted-printable"):
    message = EmailMessage()
    message["From"] = "voter@example.org"
    message.set_content(body, subtype=subtype, cte=encoding)
    for file in attached:
        message.add_attachment(file.read_bytes(), "application", "octet-stream", filename=file.name)
    return message


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_mails_and_archives_are_unpacked_as_by_the_command(voters, reader):
    a, b, c, d, e, f = (vote(voters, key, CHOICES[key > "d"]) for key in "abcdef")
    box = Path("box")
    box.mkdir()
    (box / "both.eml").write_bytes(bytes(mail(a.read_text(), b, Path("poll"), encoding="base64")))
    html = "<html><p>" + c.read_text().replace("\n", "<br>").replace("+", "&#43;")
    (box / "html.eml").write_bytes(bytes(mail(html, subtype="html")))
    forwarded = mail("See below.")
    forwarded.add_attachment(mail("Mine.", d))
    inbox = mailbox.mbox("inbox")
    for message in (mail("From now on I am away."), forwarded):
        inbox.add(message)
    inbox.close()
    (box / "inbox.gz").write_bytes(gzip.compress(Path("inbox").read_bytes()))
    with zipfile.ZipFile(box / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(e, "vote.ballot")
        archive.write(f, "vote.ballot")
        archive.writestr("__MACOSX/._vote.ballot", "litter")

    reader.forbid_blobs_to_workers()
    assert reader.count("poll", *box.iterdir()) == "counted"
    assert reader.counts() == [4, 2]
    assert reader.fact("Box digest") == voters.json("poll", "count", "poll", box)["box"]
    rejected = ["inbox.gz: unpacked: mail 1: This mail holds no ballot."]
    assert reader.rows("Rejected files", "count") == rejected


def test_an_archive_that_is_damaged_or_too_large_is_rejected_alone(voters, reader):
    with zipfile.ZipFile("whole.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(vote(voters, "a", CHOICES[0]))
    whole = Path("whole.zip").read_bytes()
    Path("cut.zip").write_bytes(whole[:999])
    with zipfile.ZipFile("huge.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a", bytes(129 << 20))
    for _ in range(7):
        whole = gzip.compress(whole)
    Path("deep.gz").write_bytes(whole)

    assert reader.count("poll", "cut.zip", "huge.zip", "deep.gz", "whole.zip") == "counted"
    assert reader.counts() == [1, 0]
    cut, huge, deep = reader.rows("Rejected files", "count")
    assert cut.startswith("cut.zip: It cannot be unpacked")
    assert huge.startswith("huge.zip: a: It is larger than")
    assert deep.endswith("It is packed too many times over.")


# Notes which worker is asked to verify a ballot. A file comes while the first are still at work.
WATCH = """() => {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
  const post = Worker.prototype.postMessage;
  window.verifiers = [];
  Worker.prototype.postMessage = function (request) {
    post.call(this, request);
    if (request.job !== "verifyBallot" || verifiers.push(this) !== 2) return;
    document.getElementById("count-text").value = "junk";
    queueMicrotask(() => document.getElementById("count-add").click());
  };
}"""


def test_all_cores_count_and_no_ballot_is_verified_twice(voters, reader):
    ballots = [vote(voters, key, CHOICES[key == "f"]) for key in "abcdef"]
    reader.page.evaluate(WATCH)
    reader.count("poll")
    reader.page.locator("#count .files button").click()  # The next workers are made for 3 cores.
    assert reader.count("poll", *ballots[:5]) == "counted"
    assert "1 file rejected" in reader.says("count")
    assert reader.page.evaluate("[verifiers.length, new Set(verifiers).size]") == [5, 3]

    voters.json("export", "a", "--format", "json", "-o", "copy")
    assert reader.count("copy", ballots[5]) == "counted"
    assert reader.counts() == [5, 1]
    reader.click("Remove b")
    assert reader.counts() == [4, 1]
    assert reader.page.evaluate("verifiers.length") == 6


def test_ballots_for_another_poll_make_no_count_until_it_is_chosen(voters, reader):
    create_poll(voters, "other")
    ballots = [vote(voters, key, CHOICES[1], "other") for key in "ab"]
    Path("junk").write_text("yes")
    assert reader.count("poll", "junk", *ballots) == "no_valid_ballot"
    assert "The commonest cause: The ballot is for another poll." in reader.says("count")
    assert len(reader.rows("Rejected files", "count")) == 3

    assert reader.count("other") == "usage"
    reader.outcome("count").locator("li", has_text="other").get_by_role("button").click()
    assert reader.counts() == [0, 2]
    assert "poll: It is a poll, not a ballot." in reader.rows("Rejected files", "count")


def test_a_file_that_cannot_be_read_is_rejected_alone(voters, reader):
    gone, kept = vote(voters, "a", CHOICES[0]), vote(voters, "b", CHOICES[1])
    # It goes between the choosing and the reading.
    reader.page.evaluate("""() => {
      const read = File.prototype.arrayBuffer;
      const gone = new Promise((resolve) => (window.go = resolve));
      File.prototype.arrayBuffer = function () { return gone.then(() => read.call(this)) };
    }""")
    reader.go_to("count")
    reader.choose("count-files", gone, kept, "poll")
    gone.unlink()
    reader.page.evaluate("go()")
    assert reader.counts() == [0, 1]
    [rejected] = reader.rows("Rejected files", "count")
    assert rejected.startswith("a: A file or folder cannot be read")
