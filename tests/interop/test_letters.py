"""Both verifiers agree on fresh pen signatures, claims, co-signatures, polls and attachments."""

import base64
import json
from pathlib import Path

import pytest
from interop_support import VECTORS, assert_both_say
from jsonschema import Draft202012Validator
from oneof_verify import polls, reading
from oneof_verify.failure import Failure
from oneof_verify.suites import VOLE_SUITE_NAME
from support import ROOT, strangers

VALIDATOR = Draft202012Validator(json.loads((ROOT / "schemas" / "file.schema.json").read_text()))
SIGNED = {"message": "message", "signature": "signature.json"}
IN_RING = SIGNED | {"ring": "ring.json"}
AS_JSON = ("--format", "json", "--force")
STORED = VECTORS / "letters"


@pytest.fixture
def author(alice):
    """Holds the keys "me" and "second" of a ring of three."""
    alice.json("key", "new", "second")
    alice.json("ring", "create", "ring", "me", "second", *strangers(1))
    alice.json("ring", "export", "ring", *AS_JSON, "-o", "ring.json")
    Path("message").write_text("The figures were changed.\n")
    Path("other").write_text("All is well.\n")
    return alice


def make(user, path, *words):
    """What the program printed, and the file that it wrote, which must fit the schema."""
    printed = user.json(*words, *AS_JSON, "-o", path)
    document = json.loads(Path(path).read_text())
    VALIDATOR.validate(document)
    assert not VALIDATOR.is_valid(document | {"unknown": 1})
    for key in document:
        assert not VALIDATOR.is_valid(changed(document, **{key: None})), key
    return printed, document


def sign(user, *options):
    return make(user, "signature.json", "sign", "message", "--ring", "ring", *options)[1]


def new_pen(user, path):
    words = ("pen", "new", "--ring", "ring", "--key", "me", "--unencrypted", "-o", path)
    return user.json(*words)["pen_name"]


def changed(document, **fields):
    """A field that is set to None is removed."""
    return {key: value for key, value in (document | fields).items() if value is not None}


def altered(document, **fields):
    Path("altered.json").write_text(json.dumps(changed(document, **fields)))
    return {"signature": "altered.json"}


def failure_of(function, *arguments):
    with pytest.raises(Failure) as raised:
        function(*arguments)
    return raised.value.code


def test_pen_signature(author, outsider):
    name, other_name = new_pen(author, "pen"), new_pen(author, "other.pen")
    signature = sign(author, "--pen", "pen", "--suite", "vole")
    assert (signature["kind"], signature["pen_name"]) == ("pen_signature", name)
    for expected, inputs in [
        ("valid", {}),
        ("valid", {"pen-name": name}),
        ("wrong_pen_name", {"pen-name": other_name}),
        ("wrong_message", {"pen-name": other_name, "message": "other"}),
        ("wrong_scope", {"scope": "inquiry 7"}),
    ]:
        assert_both_say(expected, outsider, IN_RING | inputs)
    assert_both_say("invalid_proof", outsider, IN_RING | altered(signature, pen_name=other_name))
    for fields in ({"pen_name": author.public_key}, {"kind": "ring", "pen_name": None}):
        assert_both_say("malformed", outsider, IN_RING | altered(signature, **fields))


def test_claim(author, outsider):
    name, other_name = new_pen(author, "pen"), new_pen(author, "other.pen")
    words = ("pen", "claim", "message", "--pen", "pen", "--suite", "vole")
    _, claim = make(author, "signature.json", *words)
    claimed = SIGNED | {"signer": author.public_key, "pen-name": name}
    for expected, inputs in [
        ("valid", claimed),
        ("wrong_signer", claimed | {"signer": strangers(1)[0]}),
        ("wrong_message", claimed | {"message": "other"}),
        ("wrong_pen_name", claimed | {"pen-name": other_name}),
        ("wrong_kind", SIGNED | {"signer": author.public_key}),
        ("wrong_kind", IN_RING | {"pen-name": name}),
        ("invalid_proof", claimed | altered(claim, pen_name=other_name)),
    ]:
        assert_both_say(expected, outsider, inputs)


def test_a_signature_without_a_pen_has_no_pen_name(author, outsider):
    named = {"pen-name": new_pen(author, "pen")}
    sign(author, "--key", "me", "--suite", "vole")
    assert_both_say("wrong_pen_name", outsider, IN_RING | named)
    make(author, "signature.json", "sign", "message", "--plain", "--key", "me", "--suite", "vole")
    assert_both_say("wrong_kind", outsider, SIGNED | named | {"signer": author.public_key})
    assert_both_say("usage", outsider, SIGNED | named | {"group": "group.json"})


def test_cosignature(author, outsider):
    signature = sign(author, "--cosign", "--key", "me", "--suite", "vole")
    assert_both_say("valid", outsider, IN_RING)
    assert_both_say("wrong_message", outsider, IN_RING | {"message": "other"})
    as_scoped = altered(signature, kind="scoped_signature", scope="x") | {"scope": "x"}
    assert_both_say("invalid_proof", outsider, IN_RING | as_scoped)


def test_attached_signature(author, outsider):
    name = new_pen(author, "pen")
    attached = sign(author, "--pen", "pen", "--attach", "--suite", "vole")
    assert_both_say("valid", outsider, IN_RING | {"pen-name": name})
    assert_both_say("wrong_message", outsider, IN_RING | {"message": "other"})
    other = base64.b64encode(Path("other").read_bytes()).decode()
    for message in ("message", "other"):
        inputs = IN_RING | altered(attached, message=other) | {"message": message}
        assert_both_say("wrong_message", outsider, inputs)
    for expected, fields in [
        ("malformed", {"signature": attached}),
        ("unsupported_version", {"suite": VOLE_SUITE_NAME}),
    ]:
        assert_both_say(expected, outsider, IN_RING | altered(attached, **fields))
        assert not VALIDATOR.is_valid(attached | fields)


def new_poll(user, suite):
    words = ("--ring", "ring", "--question", "Meet?", "--choice", "yes", "no", "--suite", suite)
    printed, document = make(user, "poll.json", "poll", "create", *words)
    poll = reading.read_poll(Path("poll.json").read_bytes())
    assert poll.id.hex() == printed["poll_id"]
    return poll, document


def vote(user, path, key, choice, *options):
    printed, _ = make(user, path, "poll", "vote", "poll.json", choice, "--key", key, *options)
    ballot = reading.read_ballot(Path(path).read_bytes())
    assert polls.receipt(ballot).hex() == printed["receipt"]
    return ballot


def assert_same_count(user, poll, ballots, votes, void, tied):
    theirs = user.json("poll", "count", "poll.json", *ballots)
    assert (theirs["counts"], theirs["void"]) == ({"yes": votes[0], "no": votes[1]}, void)
    box = bytes.fromhex(theirs["box"])
    assert polls.count(poll, ballots.values()) == polls.Count(votes, void, box, [0], [tied])


def test_count_ignores_a_repeat_and_voids_a_change_of_mind(author, outsider):
    poll, _ = new_poll(author, "vole")
    cast = {"a": ("me", "yes"), "b": ("me", "yes"), "c": ("second", "no")}
    ballots = {path: vote(author, path, *how) for path, how in cast.items()}
    assert ballots["a"].tag == ballots["b"].tag != ballots["c"].tag
    assert_same_count(outsider, poll, ballots, [1, 1], 0, tied=[0, 1])
    ballots["d"] = vote(author, "d", "second", "yes", "--never-sent")
    polls.verify_ballot(ballots["d"], poll)
    assert_same_count(outsider, poll, ballots, [1, 0], 1, tied=[])


def test_a_poll_has_at_most_1000_choices(outsider):
    # Not in the manifest, where it would take thousands of characters.
    poll = json.loads((STORED / "poll.json").read_text())
    path = altered(poll, choices=[str(number) for number in range(1001)])["signature"]
    assert failure_of(reading.read_poll, Path(path).read_bytes()) == "over_limit"
    outsider.fails(3, "over_limit", "inspect", path)


def test_a_ballot_has_at_most_16_mib(outsider):
    ballot = (STORED / "ballot.json").read_bytes()
    Path("ballot").write_bytes(ballot.replace(b"{", b"{" + b" " * (16 << 20), 1))
    inputs = {"poll": STORED / "poll.json", "ballot": Path("ballot")}
    assert_both_say("over_limit", outsider, inputs)


def test_stored_ballot_keeps_its_receipt_and_box(outsider):
    expected = json.loads((STORED / "expected.json").read_text())
    poll = reading.read_poll((STORED / "poll.json").read_bytes())
    ballot = reading.read_ballot((STORED / "ballot.json").read_bytes())
    assert polls.receipt(ballot).hex() == expected["receipt"]
    assert polls.count(poll, [ballot]).box.hex() == expected["box"]
    files = (STORED / "poll.json", STORED / "ballot.json")
    outsider.json(
        "poll", "count", *files, "--receipt", expected["receipt"], "--box", expected["box"]
    )
