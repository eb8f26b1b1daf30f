"""The main jobs in Firefox and WebKit, with the page on a disk and on a host."""

import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest
from browsing import PAGE
from other_browsers import firefox, webkit
from support import CLOSES, ROOT

VECTORS = ROOT / "tests" / "vectors"
PASSPHRASE = "horse lamp river stone"


@pytest.fixture(scope="module", params=[firefox, webkit])
def started(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as visitor:
        yield visitor


@pytest.fixture(params=["disk", "host"])
def visitor(request, started, host):
    started.open(PAGE.as_uri() if request.param == "disk" else f"{host[0]}/{PAGE.name}")
    yield started
    assert started.faults() == []


def test_signing_and_checking(member, visitor):
    Path("memo.pdf").write_bytes(b"%PDF-1.4\n" + bytes(range(256)))
    visitor.go_to("sign")
    visitor.choose("sign-files", "ring")
    assert visitor.fact("Ring id") == member.json("ring", "id", "ring")["ring_id"]
    visitor.choose("message-file", "memo.pdf")
    visitor.set_value("form", "compact")
    visitor.use_key("sign", "me.key", "not needed")
    visitor.click("Sign")
    assert visitor.sees("sign") == "signed"
    signature = visitor.save("Save the signature")
    member.json("verify", "memo.pdf", "--ring", "ring")

    visitor.go_to("check")
    visitor.choose("check-files", "memo.pdf", signature, "ring")
    assert visitor.sees("check") == "valid"
    assert "one of the 12 members" in visitor.says("check")
    visitor.click("Remove all")
    Path("altered.pdf").write_bytes(b"%PDF-1.4\n/Title (oneof)")
    visitor.choose("check-files", "altered.pdf", signature, "ring")
    assert visitor.sees("check") == "wrong_message"

    for files in (
        ("ssh/team.sig.json", "ssh/team.keys"),
        ("rosters/board-6.sig.bin", "rosters/board-6.json"),
    ):
        visitor.click("Remove all")
        visitor.choose("check-files", *(VECTORS / name for name in ("message.txt", *files)))
        assert visitor.sees("check") == "valid"


def make_key(visitor):
    """Gives the key file and its public key."""
    visitor.go_to("new-key")
    visitor.fill("Your name", "Ana")
    visitor.fill("New passphrase", PASSPHRASE)
    visitor.fill("The same again", PASSPHRASE)
    visitor.click("Make the key file")
    assert visitor.sees("new-key") == "made"
    return visitor.save("Save the key file"), visitor.fact("Public key")


def organise(visitor, key, voters):
    visitor.go_to("teller")
    visitor.fill("The name by which", "Ana")
    visitor.use_key("teller", key, PASSPHRASE)
    visitor.click("Make my teller")
    assert visitor.sees("teller") == "made"
    teller = visitor.save("Save the teller")

    visitor.go_to("organise")
    visitor.paste(voters, "voters")
    visitor.fill("What you ask", "Adopt the accounts?")
    visitor.fill("Its choices", "For\nAgainst")
    visitor.choose("tellers-files", teller)
    visitor.named("p", "1 teller")
    visitor.set_value("closes", "2099-03-16T12:00")
    visitor.click("Make the poll")
    assert visitor.sees("organise") == "created"
    return visitor.save("Save the poll")


def vote(visitor, key, poll):
    """Gives the ballot's file and its receipt."""
    visitor.go_to("vote")
    visitor.paste(poll.read_text(), "vote")
    visitor.mark("Against")
    visitor.mark("No, not from any device")
    visitor.use_key("vote", key, PASSPHRASE)
    visitor.click("Make my ballot")
    assert visitor.sees("vote") == "voted"
    visitor.click("Make my ballot")
    visitor.click("Copy the ballot")
    visitor.named("span[@role='status']", "Copied.")
    return visitor.save("Save the ballot"), visitor.fact("Receipt")


def test_a_whole_election(alice, visitor):
    key, public_key = make_key(visitor)
    poll = organise(visitor, key, f"{public_key} Ana\n{alice.public_key} Alice\n")
    ballot, receipt = vote(visitor, key, poll)
    alice.json("poll", "vote", poll, "For", "-o", "other")

    mail = EmailMessage()
    mail["From"] = "ana@example.org"
    mail.set_content(ballot.read_text())
    Path("ana.eml").write_bytes(bytes(mail))
    with zipfile.ZipFile("rest.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("other")
    visitor.go_to("collect")
    visitor.choose("collect-files", poll, "ana.eml", "rest.zip")
    assert visitor.sees("collect") == "collected"
    assert "The bundle has 2 ballots." in visitor.says("collect")
    published, digest = visitor.save("Save the bundle"), visitor.fact("Bundle digest")

    visitor.go_to("arrival")
    visitor.choose("arrival-files", poll, published, ballot)
    assert visitor.sees("arrival") == "valid"

    visitor.set_clock(CLOSES)
    visitor.go_to("unwrap")
    visitor.choose("unwrap-files", poll, published)
    visitor.fill("The bundle digest that the collector published", digest)
    visitor.mark("No, not with any copy")
    visitor.use_key("unwrap", key, PASSPHRASE)
    visitor.click("Unwrap the bundle")
    assert visitor.sees("unwrap") == "unwrapped"
    last = visitor.save("Save the new bundle")

    visitor.go_to("count")
    visitor.choose("count-files", poll, last)
    assert visitor.sees("count") == "counted"
    assert "Counted 2 of 2 voters." in visitor.says("count")
    assert visitor.fact("Box digest") == alice.json("poll", "count", poll, last)["box"]
    visitor.fill("Look up a receipt", receipt)
    visitor.named("p[@role='status']", "counted for Against")
