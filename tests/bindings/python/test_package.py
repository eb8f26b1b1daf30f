"""What Python adds to the library: conversions, exceptions and threads."""

import contextlib
import copy
import hashlib
import io
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import oneof
import pytest


@contextlib.contextmanager
def fails(code, kind=oneof.Error):
    with pytest.raises(oneof.Error) as caught:
        yield caught
    assert (type(caught.value), caught.value.code) == (kind, code)


def refuses(code):
    return fails(code, oneof.NotValid)


def test_keys_and_rings(ana, ben, ring):
    public = ana.public_key()
    assert oneof.PublicKey.parse(str(public)) == public != ben.public_key()
    assert public != str(public) and str(public) in repr(public)
    assert set(ring.keys) == {public, ben.public_key()}
    assert oneof.Ring(key for key in ring.keys).id == ring.id
    assert oneof.SecretKey.from_bytes(ana.to_bytes()).public_key() == public
    assert oneof.Ring.decode(ring.encode("json").decode()).id == ring.id
    with pytest.warns(oneof.RingWarning, match="line 1"):
        assert oneof.Ring.decode(f"Staff\n{public}\n").keys == [public]


def test_a_signature_says_what_it_is_and_a_refusal_why(ana, ring):
    signature = oneof.sign(ana, ring, b"memo", scope="inquiry")
    assert (signature.kind, signature.suite, len(signature.tag)) == ("scoped_signature", "vole", 64)
    assert signature.pen_name is signature.roster is None
    shown = oneof.verify(signature, ring, b"memo", scope="inquiry", threads=1)
    assert shown == oneof.Shown(
        "scoped_signature", "vole", 2, None, None, "inquiry", signature.tag, None
    )
    usual = oneof.sign(ana, ring, b"memo")
    oneof.verify(usual, oneof.RingId.parse(ring.id), b"memo", scope=None)
    for code, options in [
        ("wrong_scope", {"scope": "inquiry"}),
        ("wrong_suite", {"suite": "vole"}),
        ("not_compact", {"compact_only": True}),
    ]:
        with refuses(code):
            oneof.verify(usual, ring, b"memo", **options)
    oneof.verify(oneof.sign(ana, ring, b"", compact=True), ring, b"", compact_only=True)
    with refuses("wrong_message") as caught:
        oneof.verify(signature, ring, b"other", scope="inquiry")
    copied = pickle.loads(pickle.dumps(caught.value))
    assert (copied.code, str(copied)) == ("wrong_message", "not valid: wrong_message")


def test_every_way_to_give_a_message_is_the_same(ana):
    data = bytes(range(256)) * 1000
    signature = oneof.sign_plain(ana, data, suite="vole")
    Path("memo").write_bytes(b"skipped" + data)
    with open("memo", "rb") as file:
        file.read(7)
        digest = oneof.Message.from_sha256(hashlib.sha256(data).digest())
        for message in bytearray(data), memoryview(data), file, oneof.Message.of(data), digest:
            oneof.verify(signature, ana.public_key(), message)
        with fails("missing_input"):
            oneof.sign_plain(ana, file)
    oneof.verify(oneof.sign_plain(ana, io.BytesIO(), suite="vole"), ana.public_key(), b"")


class File:
    def __init__(self, read):
        self.read = read


def test_a_file_that_fails_is_not_taken_for_a_shorter_one():
    with pytest.raises(ZeroDivisionError):
        oneof.Message.of(File(lambda size: 1 / 0))
    with pytest.raises(TypeError):
        oneof.Message.of(File(lambda size: None))


def test_wrong_types_and_keywords(ana, ring):
    signature = oneof.sign(ana, ring, b"memo", suite="vole")
    for call in [
        lambda: oneof.sign(ana, b"memo"),
        lambda: oneof.sign(None, ring, b"memo"),
        lambda: oneof.sign(ana, ring, "memo"),
        lambda: oneof.sign(ana, ring, io.StringIO("memo")),
        lambda: oneof.sign(ana, ring, b"memo", threads=-1),
        lambda: oneof.sign(ana, ring, b"memo", compact="no"),
        lambda: oneof.sign(ana, ring, b"memo", scope=7),
        lambda: oneof.verify(signature, ring, b"memo", colour=True),
        lambda: oneof.verify(signature, None, b"memo"),
        lambda: oneof.verify_many([None], ring, [b"memo"]),
        lambda: oneof.Ring([ana]),
        lambda: oneof.Ring([None]),
        lambda: oneof.Poll.create(ring, "Which?", "ab"),
        lambda: oneof.Signature.decode(7),
        lambda: oneof.SecretKey.from_bytes("x" * 32),
        oneof.SecretKey,
    ]:
        with pytest.raises(TypeError):
            call()


def test_wrong_values(ana, ring):
    signature = oneof.sign(ana, ring, b"memo", suite="vole")
    anyone = oneof.Ring([ana.public_key(), oneof.SecretKey.from_bytes(bytes(32)).public_key()])
    for code, call in [
        ("usage", lambda: oneof.verify(signature, ring, b"memo", compact=True)),
        ("usage", lambda: oneof.verify(signature, ring, b"memo", roster=1)),
        ("usage", lambda: oneof.Group.create("board", ana, suite="vole")),
        ("usage", lambda: oneof.cosign(ana, ring, b"memo", scope="s")),
        ("unsafe_ring", lambda: oneof.sign(ana, anyone, b"memo")),
        ("unsafe_ring", lambda: oneof.verify(signature, anyone, b"memo")),
        ("usage", lambda: oneof.sign(ana, ring, b"memo", suite="rsa")),
        ("usage", lambda: ring.encode("pdf")),
        ("usage", lambda: oneof.SecretKey.from_bytes(bytes(31))),
        ("usage", lambda: oneof.Message.from_sha256(bytes(33))),
        ("usage", lambda: ana.encode(name="ana", passphrase="")),
        ("malformed", lambda: oneof.Ring(["ana"])),
        ("malformed", lambda: oneof.Ring.decode(b"\xff\x00\x81")),
        ("malformed", lambda: oneof.Signature.decode(b"")),
        ("not_a_member", lambda: oneof.sign(oneof.SecretKey.generate(), ring, b"memo")),
    ]:
        with fails(code):
            call()


def test_secrets_are_not_shown_or_pickled(ana, ring):
    code = oneof.OneTimeCode.parse("ab" * 32)
    assert code.reveal() == "ab" * 32
    for secret in ana, code, oneof.Pen.create(ana, ring):
        assert repr(secret) == str(secret) == object.__repr__(secret)
        for leak in pickle.dumps, copy.deepcopy:
            with pytest.raises(TypeError):
                leak(secret)
    with pytest.raises(TypeError) as caught:
        ana.encode("ana", "horse")
    assert "horse" not in str(caught.value)


def test_other_threads_run_while_it_signs(ana, ring):
    signed = []
    memo = oneof.Message.of(b"memo")
    usual = sys.getswitchinterval()
    # Now a thread runs until it gives up the GIL, so we come back early only if signing does.
    sys.setswitchinterval(1000)
    try:
        came_back_early = False
        while not came_back_early and len(signed) < 100:
            before = len(signed)
            thread = threading.Thread(target=lambda: signed.append(oneof.sign(ana, ring, memo)))
            thread.start()
            came_back_early = len(signed) == before
            thread.join()
    finally:
        sys.setswitchinterval(usual)
    assert came_back_early


@pytest.mark.parametrize(
    "call",
    [
        "oneof.sign(key, ring, b'm', suite='vole')",
        "oneof.Message.of(open('/dev/zero', 'rb'))",
        "oneof.Message.of(type('Endless', (), {'read': lambda _, size: bytes(size)})())",
    ],
)
def test_a_program_exits_while_a_daemon_thread_is_inside_a_call(call):
    program = f"""
import oneof, threading, time
key = oneof.SecretKey.generate()
ring = oneof.Ring([key.public_key(), oneof.SecretKey.generate().public_key()])
def work():
    while True:
        {call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)  # The thread comes back for the GIL while the program is exiting.
slow = Slow()
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


@pytest.mark.parametrize(
    "call",
    [
        "oneof.verify_many([oneof.sign(key, ring, b'm')] * MANY, ring, [b'm'] * MANY)",
        "oneof.verify_cosigned([oneof.cosign(key, ring, b'm')] * MANY, ring, b'm', at_least=1)",
        "oneof.count_ballots(poll, [oneof.vote(key, poll, 'yes')] * MANY)",
    ],
)
def test_ctrl_c_ends_a_batch(call):
    # The whole batch would take far more processor time than the limit, which ends the program.
    program = f"""
import oneof, resource, signal
MANY = 50_000
key = oneof.SecretKey.generate()
ring = oneof.Ring([key.public_key(), oneof.SecretKey.generate().public_key()])
poll = oneof.Poll.create(ring, "Friday?", ["yes", "no"])
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
signal.signal(signal.SIGPROF, signal.default_int_handler)
signal.setitimer(signal.ITIMER_PROF, 2)
try:
    {call}
except KeyboardInterrupt:
    raise SystemExit(7)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 7


def test_keys_are_locked_against_swap_after_a_fork(ana):
    if (child := os.fork()) == 0:
        oneof.SecretKey.generate()
        status = Path("/proc/self/status").read_text()
        os._exit(0 if int(status.partition("VmLck:")[2].split()[0]) > 0 else 1)
    assert os.waitpid(child, 0)[1] == 0


def test_batches(ana, ben, ring):
    first, second, third = (
        oneof.sign(key, ring, b"m", scope="s", suite="vole") for key in (ana, ana, ben)
    )
    batch = oneof.verify_many([first, third], ring, [b"m"] * 2, scope="s")
    assert batch.failures == batch.shared_tags == batch.pen_names == {}
    assert [shown.tag for shown in batch.shown] == [first.tag, third.tag]
    with refuses("repeated_tag") as caught:
        oneof.verify_many([first, third, second], ring, [b"m"] * 3, scope="s")
    assert caught.value.batch.shared_tags == {first.tag: [0, 2]}
    with refuses("not_all_valid") as caught:
        oneof.verify_many([first, third], ring, [b"m", b"x"], scope="s")
    assert {i: error.code for i, error in caught.value.batch.failures.items()} == {
        1: "wrong_message"
    }
    with fails("usage"):
        oneof.verify_many([first, third], ring, [b"m"], scope="s")
    oneof.verify_same_signer([first, second], ring, [b"m"] * 2, scope="s")
    with refuses("not_same_signer"):
        oneof.verify_same_signer([first, third], ring, [b"m"] * 2, scope="s")


def test_what_a_file_is(ana, ben, ring):
    outline = oneof.inspect(oneof.sign(ana, ring, b"m", suite="vole").encode())
    assert (outline["kind"], outline["ring"]["id"]) == ("ring", ring.id)
    assert oneof.inspect(b"a letter") is None
    names = {ana.public_key(): "Ana", ben.public_key(): ""}
    text = "".join(f"{key} {name}\n" for key, name in names.items())
    assert oneof.member_names(text) == [names[key] for key in oneof.Ring.decode(text).keys]


def test_letters(ana, ben, ring):
    text = b"".join(oneof.cosign(key, ring, b"m", suite="vole").encode() for key in (ana, ben))
    both = [oneof.Signature.decode(block) for block in oneof.split_blocks(text)]
    assert oneof.verify_cosigned(both, ring, b"m", at_least=2).signers == 2
    with refuses("too_few_signers"):
        oneof.verify_cosigned(both, ring, b"m", at_least=3)
    with refuses("wrong_kind"):
        oneof.extract(oneof.attach(both[0], b"m"), ana.public_key())

    pen = oneof.Pen.create(ana, ring)
    other = oneof.Ring([ana.public_key(), oneof.SecretKey.generate().public_key()])
    with fails("usage"):
        oneof.sign_with_pen(ana, pen, other, b"m")
    assert oneof.sign_with_pen(ana, pen, other, b"m", allow_other_ring=True).pen_name == pen.name
    claim = oneof.claim_pen_name(ana, pen, b"m", suite="vole")
    oneof.verify(claim, ana.public_key(), b"m", pen_name=pen.name)


def test_revoking_and_opening():
    group, manager, keys, tracing_keys = oneof.deal("board", 3)
    signature = oneof.sign_for_group(keys[1], tracing_keys[1], group, b"m", suite="vole")
    with refuses("wrong_message"):
        oneof.open_signature(signature, group, b"x", tracing_keys)
    opening = oneof.open_signature(signature, group, b"m", tracing_keys, suite="vole")
    assert opening.signer == keys[1].public_key()
    with refuses("wrong_message"):
        oneof.verify_opening(opening, signature, group, b"x")

    later = oneof.revoke(group, manager, [opening.signer])
    assert (later.id, later.roster, len(later.members)) == (group.id, group.roster + 1, 2)
    oneof.check_continues(later, group)
    with fails("roster_rollback"):
        oneof.check_continues(group, later)
    assert oneof.reconcile(group, later).roster == later.roster
    with refuses("since_revoked"):
        oneof.verify(signature, later, b"m")
    with refuses("wrong_roster"):
        oneof.verify(signature, later, b"m", history=False)
    oneof.verify(signature, later, b"m", roster=signature.roster)
    request = oneof.JoinRequest.create(keys[1], later, "Ben")
    with fails("revoked"):
        oneof.check_request(request, later)
    assert oneof.check_request(request, later, allow_readmission=True) == (opening.signer, "Ben")


def test_a_tally(ana, ben, ring):
    poll, other = (oneof.Poll.create(ring, "Which?", ["Tea", "Milk"]) for _ in range(2))
    assert (poll.question, poll.choices, poll.suite) == ("Which?", ["Tea", "Milk"], "vole")
    assert poll.ring.id == ring.id and poll.id != other.id
    votes = [(ana, poll, "milk"), (ben, poll, "tea"), (ben, poll, "milk"), (ana, other, "tea")]
    ballots = [oneof.vote(*vote) for vote in votes]
    tally = oneof.count_ballots(poll, ballots)
    assert (tally.counts, tally.voters, tally.void_voters) == ([0, 1], 1, 1)
    assert {i: error.code for i, error in tally.failures.items()} == {3: "wrong_poll"}
    assert tally.check_receipt(ballots[0].receipt) == "Milk"
    with refuses("no_valid_ballot") as caught:
        oneof.count_ballots(poll, ballots[3:])
    assert caught.value.__cause__.code == "wrong_poll"
    with refuses("ballot_void"):
        tally.check_receipt(ballots[1].receipt)
    with refuses("wrong_box"):
        tally.check_box(poll.id)


def test_a_group_over_the_years():
    manager, seed, ana, ben = (oneof.SecretKey.generate() for _ in range(4))
    members = [ana.public_key(), ben.public_key()]
    group, keys = oneof.admit(oneof.Group.create("board", manager), manager, members, seed=seed)
    assert len(oneof.tracing_keys_from([seed], group)) == 2
    credential, code = oneof.issue_credential(group, members[0], keys[0], slim=True)
    with fails("missing_input"):
        oneof.redeem(credential, code)
    _, _, tracing_key = oneof.redeem(credential, code, known=group)

    signature = oneof.sign_for_group(ana, tracing_key, group, b"memo", suite="vole")
    seal, left_out = oneof.seal(group, manager, [signature] * 2, [b"memo", b"other"])
    assert {number: error.code for number, error in left_out.items()} == {1: "wrong_message"}
    later = oneof.revoke(group, manager, members[1:])
    with refuses("since_revoked"):
        oneof.verify(signature, later, b"memo", history=True)
    assert oneof.seal(later, manager, [signature], [b"memo"], from_before=True)[1] == {}
    seal, _ = oneof.seal(later, manager, [], [], earlier=[seal])
    oneof.verify(
        signature, later, b"memo", history=True, seal=oneof.Seal.decode(seal.encode(), later)
    )


def test_a_published_ring(ana, ben):
    publisher, cy = oneof.SecretKey.generate(), oneof.SecretKey.generate()
    names = {ana.public_key(): "Ana", ben.public_key(): "Ben"}
    first = oneof.PublishedRing.create("staff", publisher, names)
    signature = oneof.sign(ana, first, b"m", suite="vole")
    second = oneof.publish(first, publisher, names | {cy.public_key(): "Cy"}, new_key=cy)
    second = oneof.PublishedRing.decode(second.encode())
    assert (second.members(1), second.ring(1).id) == (names, first.ring().id)
    shown = oneof.verify(signature, second, b"m")
    assert (shown.list_id, shown.roster, shown.date, shown.newest_roster) == (
        first.id,
        1,
        first.date,
        2,
    )
    with refuses("wrong_roster"):
        oneof.verify(signature, second, b"m", history=False)
    both = [oneof.cosign(ana, among, b"m") for among in (first, second)]
    assert oneof.verify_cosigned(both, second, b"m", at_least=1, roster=1).signers == 1
    with fails("roster_rollback"):
        oneof.check_continues(first, second)
    with fails("wrong_id"):
        first.check_id(second.roster_id)
    with fails("not_manager"):
        oneof.publish(second, publisher, names)


def test_a_renewed_group_keeps_its_seal():
    group, manager, keys, tracing_keys = oneof.deal("board", 3)
    signature = oneof.sign_for_group(keys[0], tracing_keys[0], group, b"m", suite="vole")
    group = group.with_seal(oneof.seal(group, manager, [signature], [b"m"])[0])
    renewed, heir, seed, new_keys = oneof.renew(group, manager)
    assert len(new_keys) == len(oneof.tracing_keys_from([seed], renewed)) == 3
    later = oneof.revoke(renewed, heir, [keys[0].public_key()])
    later.check_id(renewed.roster_id)
    assert oneof.verify(signature, later, b"m").newest_date == later.date
    with fails("roster_rollback"):
        oneof.reconcile(group, later)
