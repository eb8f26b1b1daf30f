"""What the manifest of the safe defaults cannot say: tags, a pen's secret, counts and armor."""

import json
from hashlib import sha256

import pytest
from interop_support import CASES, MANIFEST, VECTORS, edited, inputs_of, load
from oneof_verify import armor, merkle, polls, reading, suites
from oneof_verify.bech32m import PEN_PREFIX, decode_key
from oneof_verify.cursor import Cursor
from oneof_verify.failure import Failure
from oneof_verify.files import Kind, header
from oneof_verify.notation import transcript, xor

STORED = VECTORS / "defaults"
LETTERS = VECTORS / "letters"


def failure_of(function, *arguments):
    with pytest.raises(Failure) as raised:
        function(*arguments)
    return raised.value.code


def clear_contents(path, kind):
    """Those of an unencrypted file (10)."""
    file = Cursor(armor.unwrap(path.read_text(), [kind]))
    assert file.take(10) == header(kind) + b"\0"
    digest, contents = file.digest(), file.rest()
    assert digest == sha256(contents).digest()
    return Cursor(contents)


def fays_secret_key():
    return clear_contents(VECTORS / "clear-secret-key.asc", Kind.SECRET_KEY).digest()


def compress(left, right):
    return merkle.compress_pairs((left,), (right,))[0]


def test_one_key_and_scope_have_one_tag_in_each_ring():
    tags = []
    for vector, ring in [
        ("scoped.sig.json", "ring.json"),
        ("kkw-scoped.sig.json", "ring.json"),
        ("second-scoped.sig.bin", "second-ring.json"),
    ]:
        signature = reading.read_signature((STORED / vector).read_bytes())
        ring_id = bytes.fromhex(load(STORED / ring)["ring"]["id"])
        block = transcript("ring scope", {"ring": ring_id, "scope": "\u00e9lection 1".encode()})
        # `E(k, x)` is `H(k, x) + x`.
        assert signature.tag == xor(compress(fays_secret_key(), block), block)
        tags.append(signature.tag)
    assert tags[0] == tags[1] != tags[2]


def test_a_pen_name_follows_from_the_seed_and_the_owners_secret_key():
    pen = clear_contents(STORED / "pen.asc", Kind.KEYED_PEN)
    seed, ring_id, name = pen.repeat(3, Cursor.digest)
    assert pen.rest() == b""
    assert ring_id.hex() == load(STORED / "ring.json")["ring"]["id"]
    p = transcript("pen secret", {"key": fays_secret_key(), "seed": seed, "ring": ring_id})
    assert compress(p, decode_key(MANIFEST["sample"]["clear_key"])) == name
    assert decode_key(load(STORED / "pen.sig.json")["pen_name"], PEN_PREFIX) == name


def test_stored_keyed_pen_signs_under_its_name(new_user, outsider):
    fay, message = new_user("fay", key=False), VECTORS / "message.txt"
    fay.json("key", "import", VECTORS / "clear-secret-key.asc")
    ring = ("--ring", STORED / "ring.json")
    fay.json("sign", message, *ring, "--pen", STORED / "pen.asc", "--suite", "vole", "-o", "new")
    name = outsider.json("verify", message, "-s", "new", *ring)["pen_name"]
    assert name == load(STORED / "pen.sig.json")["pen_name"]


def test_a_count_of_files_needs_a_valid_ballot(outsider):
    poll = reading.read_poll((LETTERS / "poll.json").read_bytes())
    invalid = [LETTERS / "kkw-ballot.json", VECTORS / "ring.json"]
    outsider.fails(1, "no_valid_ballot", "poll", "count", LETTERS / "poll.json", *invalid)
    code = failure_of(polls.count_files, poll, [path.read_bytes() for path in invalid])
    assert (code.exit_status, code) == (1, "no_valid_ballot")

    paths = [*invalid, LETTERS / "ballot.json"]
    box = bytes.fromhex(outsider.json("poll", "count", LETTERS / "poll.json", *paths)["box"])
    counted = polls.count_files(poll, [path.read_bytes() for path in paths])
    assert counted == polls.Count([0, 1], 0, box, blank=[0], tied=[[]])
    assert polls.count_files(poll, []).votes == [0, 0]


def test_second_verifier_takes_a_ballot_that_hashes_a_level_only_as_an_old_tag(monkeypatch):
    # Only a poll of more than 65,536 voters has such ballots, so the highest cap is lowered.
    monkeypatch.setattr(suites, "MAX_CAP_HEIGHT", 0)
    inputs = edited(inputs_of("letters: low cap"), *CASES["letters: low cap"]["edits"])
    poll, data = reading.read_poll(inputs["poll"].read_bytes()), inputs["ballot"].read_bytes()
    ballot = reading.read_ballot(data)
    assert failure_of(polls.verify_ballot, ballot, poll) == "invalid_proof"
    monkeypatch.setattr(polls, "proves", lambda *_: True)
    assert failure_of(polls.verify_ballot, ballot, poll) == "old_tag"
    assert failure_of(polls.count_files, poll, [data]) == "no_valid_ballot"
    assert polls.count_files(poll, [data], old_tags=True).votes == [1, 0]


def test_second_verifier_picks_the_armor_of_the_wanted_kind():
    ring, pen, signature, other = (
        (VECTORS / name).read_bytes()
        for name in ("ring.asc", "defaults/pen.asc", "plain.sig.asc", "vole-plain.sig.asc")
    )
    mail = ring + signature + pen
    assert reading.read_ring(mail + other) == reading.read_ring(ring)
    assert reading.read_signature(mail) == reading.read_signature(signature)
    assert failure_of(reading.read_signature, mail + other) == "malformed"
    assert failure_of(reading.read_signature, ring + pen) == "malformed"


def test_both_verifiers_limit_a_name_in_a_ring(outsider):
    def with_names(length):
        ring = load(STORED / "ring.json")
        return json.dumps(ring | {"names": ["a" * length] * len(ring["keys"])}).encode()

    reading.read_ring(with_names(256))
    outsider.run("ring", "id", "-", stdin=with_names(256))
    assert failure_of(reading.read_ring, with_names(257)) == "over_limit"
    outsider.fails(3, "over_limit", "ring", "id", "-", stdin=with_names(257))
