"""Files cross between the package and the command, both ways."""

import functools
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import oneof
import pytest
from support import ROOT

PHRASE = ["--export-passphrase-file", "phrase"]


@pytest.fixture
def shared(ana, alice):
    """The ring of Ana, who uses Python, and Alice, who uses the command."""
    ring = oneof.Ring([ana.public_key(), alice.public_key])
    write("ring", ring)
    Path("memo").write_bytes(b"memo")
    Path("phrase").write_text("horse\n")
    return ring


def read(kind, path, **more):
    return kind.decode(Path(path).read_bytes(), **more)


def write(path, value, *form, **more):
    Path(path).write_bytes(value.encode(*form, **more))


@pytest.mark.parametrize("suite", ["kkw", "vole"])
@pytest.mark.parametrize("form", ["armor", "binary", "json"])
def test_rings_and_signatures(ana, alice, shared, form, suite):
    write("ours", oneof.sign(ana, shared, b"memo", suite=suite), form)
    assert alice.json("verify", "memo", "--ring", "ring", "-s", "ours")["suite"].startswith(suite)
    alice.run("sign", "memo", "--ring", "ring", "--suite", suite, "--format", form)
    alice.run("ring", "export", "ring", "--format", form, "-o", "hers")
    oneof.verify(read(oneof.Signature, "memo.oneof"), read(oneof.Ring, "hers"), b"memo")


def test_the_independent_verifier_is_installed_too(ana, shared):
    write("ring", shared, "json")
    write("ours", oneof.sign(ana, shared, b"memo"), "json")
    words = [sys.executable, "-m", "oneof_verify", "memo", "ours", "--ring", "ring"]
    assert subprocess.check_output(words).startswith(b"valid")


def test_secret_keys(ana, alice, shared):
    write("ours", ana, name="ana", passphrase=bytearray(b"horse"))
    alice.run("key", "import", "ours", *PHRASE)
    assert alice.json("key", "show", "ana")["public_key"] == str(ana.public_key())
    alice.run("key", "export", "me", "-o", "hers", *PHRASE)
    assert str(read(oneof.SecretKey, "hers", passphrase="horse").public_key()) == alice.public_key


def test_pens_and_attached_messages(ana, alice, shared):
    name = alice.json("pen", "new", "--ring", "ring", "-o", "hers", *PHRASE)["pen_name"]
    write("copy", read(oneof.Pen, "hers", passphrase="horse"), passphrase="horse")
    alice.run(
        "sign", "memo", "--ring", "ring", "--pen", "copy", "--attach", "-o", "letter", *PHRASE
    )
    assert oneof.extract(read(oneof.Signature, "letter"), shared, pen_name=name) == b"memo"
    write("ours", oneof.attach(oneof.sign(ana, shared, b"\0reply"), b"\0reply"))
    alice.run("verify", "ours", "--ring", "ring", "--extract", "reply")
    assert Path("reply").read_bytes() == b"\0reply"


def test_polls(ana, alice, shared):
    poll = oneof.Poll.create(shared, "Which?", ["Thé", "Milk"])
    write("poll", poll)
    write("ours", oneof.vote(ana, read(oneof.Poll, "poll"), "THÉ"))
    receipt = alice.json("poll", "vote", "poll", "milk", "-o", "hers")["receipt"]
    counted = alice.json("poll", "count", "poll", "ours", "hers")
    tally = oneof.count_ballots(poll, [read(oneof.Ballot, name) for name in ("hers", "ours")])
    assert dict(zip(poll.choices, tally.counts, strict=True)) == counted["counts"]
    assert tally.voters == 2
    tally.check_box(counted["box"])
    tally.check_receipt(receipt)


def test_a_group_that_python_manages(ana, ben, alice, shared):
    group = oneof.Group.create("board", ana)
    write("group", group)
    alice.run("group", "import", "group")
    alice.run("group", "request", "board", "--key", "me", "--as", "Alice", "-o", "request")
    key, name = oneof.check_request(read(oneof.JoinRequest, "request"), group)
    assert (str(key), name) == (alice.public_key, "Alice")
    group, tracing_keys = oneof.admit(group, ana, [key, ben.public_key()])
    credential, code = oneof.issue_credential(group, key, tracing_keys[0])
    write("credential", credential)
    Path("code").write_text(code.reveal())
    alice.run("group", "join", "credential", "--code-file", "code")
    alice.run("sign", "memo", "--group", "board")
    signature = read(oneof.Signature, "memo.oneof")
    write("proof", oneof.open_signature(signature, group, b"memo", tracing_keys))
    proven = alice.json("verify", "memo", "--group", "board", "--opening", "proof")
    assert proven["public_key"] == alice.public_key


def test_a_group_that_the_command_manages(ana, ben, alice, shared):
    alice.run("group", "create", "board")
    alice.run("group", "export", "board", "-o", "group")
    for name, key in ("ana", ana), ("ben", ben):
        write(name, oneof.JoinRequest.create(key, read(oneof.Group, "group"), name))
    issued = alice.json("group", "admit", "board", "ana", "ben")["credentials"]
    code = oneof.OneTimeCode.parse(next(one["code"] for one in issued if one["member"] == "ana"))
    group, member, tracing_key = oneof.redeem(read(oneof.Credential, "ana.credential"), code)
    signature = oneof.sign_for_group(ana, tracing_key, group, b"memo")
    write("memo.oneof", signature)
    alice.run("open", "memo", "--group", "board", "--proof", "proof")
    opening = read(oneof.Opening, "proof")
    oneof.verify_opening(opening, signature, group, b"memo")
    assert opening.signer == member == ana.public_key()


def test_rings_of_ssh_keys(outsider):
    vectors = ROOT / "tests/vectors/ssh"
    team, grown = (read(oneof.SshRing, vectors / f"{name}.keys") for name in ["team", "grown"])
    ben = read(oneof.SshKey, vectors / "ben", passphrase="open sesame")
    assert team.keys[ben.fingerprint] == "ben"
    Path("memo").write_bytes(b"memo")
    write("memo.oneof", oneof.sign_for_ssh_ring(ben, team, b"memo"))
    assert outsider.json("verify", "memo", "--ring", vectors / "team.keys")["ring_id"] == team.id
    words = ["--ring", vectors / "team.keys", "--ssh-key", vectors / "ana", "--force"]
    outsider.run("sign", "memo", *words)
    signature = read(oneof.Signature, "memo.oneof")
    shown = oneof.verify(signature, grown, b"memo", subset=True)
    assert not shown.post_quantum and [grown.keys[key] for key in shown.missing_keys] == ["dee"]
    with pytest.raises(oneof.NotValid, match="wrong_ring"):
        oneof.verify(signature, grown, b"memo")
    with pytest.raises(oneof.Error, match="has a passphrase"):
        read(oneof.SshKey, vectors / "ben")


def test_a_secret_ballot(ana, alice, shared):
    alice.run("poll", "teller", "--as", "Alice", "-o", "teller")
    tellers = [oneof.Teller.create(ana, "Ana"), read(oneof.Teller, "teller")]
    paper = {"questions": [{"text": t, "choices": ["x", "y", "z"], "choose": 2} for t in "AB"]}
    closes = datetime.now(UTC) + timedelta(seconds=4)
    poll = oneof.Poll.create_with_paper(shared, paper, tellers=tellers, closes=closes.isoformat())
    assert poll.questions == paper["questions"] and poll.tellers[1].name == "Alice"
    write("poll", poll)
    alice.run("poll", "vote", "poll", "--answer", "1=x", "1=z", "-o", "hers")
    mine = oneof.vote(ana, poll, [["X", "y"], []])
    published, left_out = oneof.collect(poll, [mine, read(oneof.Ballot, "hers"), mine])
    assert (published.stages, left_out) == ([(published.digest, 2)], {})
    oneof.check_collected(poll, published, mine)

    time.sleep(max(0, (closes - datetime.now(UTC)).total_seconds()))
    memory = {}

    def take_turn(bundle):
        remember = functools.partial(memory.setdefault, poll.id)
        return oneof.unwrap(ana, poll, bundle, published=bundle.digest, remember=remember)

    write("middle", take_turn(published))
    with pytest.raises(oneof.Error, match="another bundle"):
        take_turn(oneof.collect(poll, [mine])[0])
    alice.run("poll", "unwrap", "poll", "middle", "--bundle", published.digest, "-o", "last")
    tally = oneof.count_bundle(poll, read(oneof.Bundle, "last"))
    assert tally.questions == alice.json("poll", "count", "poll", "last")["questions"]
    assert tally.questions[0]["tied"] == ["y", "z"]
    assert tally.answers_of(mine.receipt) == [["x", "y"], []]
