"""Papers, tellers and bundles: what the manifest of `elections/` cannot say."""

import base64
import ctypes
import ctypes.util
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest
from interop_support import (
    SSH_AND_ELECTION_SAMPLE_OF_KIND,
    VECTORS,
    assert_both_say,
    edited,
    inputs_of,
    load,
    setting,
)
from oneof_verify import armor, bundles, polls, reading, reading_bundles
from oneof_verify.failure import Failure
from oneof_verify.files import Kind, Question, header, stage_digest
from oneof_verify.notation import transcript, u8
from support import after_closing

STORED = VECTORS / "elections"
EXPECTED = load(STORED / "expected.json")
READER_OF_KIND = {
    "paper_poll": reading.read_poll,
    "paper_ballot": reading.read_ballot,
    "teller": reading.read_teller,
    "envelope": reading_bundles.read_envelope,
    "bundle": reading_bundles.read_bundle,
}
TELLERS_KEYS = [VECTORS / "clear-secret-key.asc", STORED / "gil-secret-key.asc"]


def poll_in(name):
    return reading.read_poll((STORED / name).read_bytes())


def bundle_in(name):
    return reading_bundles.read_bundle((STORED / name).read_bytes())


def failure_of(function, *arguments):
    with pytest.raises(Failure) as raised:
        function(*arguments)
    return raised.value.code


@pytest.mark.parametrize("kind", READER_OF_KIND)
def test_every_form_is_the_same_file(kind, outsider):
    read, path = READER_OF_KIND[kind], VECTORS / SSH_AND_ELECTION_SAMPLE_OF_KIND[kind]
    text = outsider.run("export", path, "--format", "armor").stdout
    assert text.decode().startswith(f"-----BEGIN ONEOF {kind.upper().replace('_', ' ')}-----\n")
    binary = armor.unwrap(text.decode(), [Kind[kind.upper()]])
    assert read(binary) == read(text) == read(path.read_bytes())


def questions_as_printed(poll, count):
    rows = zip(
        poll.questions, polls.by_question(poll, count.votes), count.blank, count.tied, strict=True
    )
    return [
        {
            "text": question.text.decode(),
            "choices": (choices := [choice.decode() for choice in question.choices]),
            "choose": question.choose,
            "counts": dict(zip(choices, votes, strict=True)),
            "blank": blank,
            "tied": [choices[number] for number in tied],
        }
        for question, votes, blank, tied in rows
    ]


def test_both_recount_the_stored_election_as_it_was_first_counted(outsider):
    poll, last = poll_in("poll.bin"), bundle_in("last.json")
    theirs = outsider.json("poll", "count", STORED / "poll.bin", STORED / "last.json")
    count = bundles.count_bundle(poll, last)
    assert questions_as_printed(poll, count) == theirs["questions"] == EXPECTED["questions"]
    assert count.box.hex() == theirs["box"] == EXPECTED["box"]
    assert last.stages[0].digest.hex() == theirs["bundle"] == EXPECTED["bundle"]
    assert [stage.entries for stage in last.stages] == [3, 2, 2]
    assert [turn["dropped"] for turn in theirs["turns"]] == [1, 0]
    receipts = {polls.receipt(reading.read_ballot(entry)).hex() for entry in last.entries}
    assert receipts == set(EXPECTED["receipts"].values())


@pytest.mark.parametrize(
    ("name", "void", "blank"), [("blank-ballot.bin", 0, 1), ("void.bin", 1, 0)]
)
def test_a_blank_ballot_of_a_simple_poll_counts_and_can_void_a_vote(name, void, blank, outsider):
    path, data = VECTORS / "letters" / "poll.bin", (STORED / name).read_bytes()
    poll, theirs = (
        reading.read_poll(path.read_bytes()),
        outsider.json("poll", "count", path, STORED / name),
    )
    count = bundles.count_bundle(poll, bundle_in(name)) if void else polls.count_files(poll, [data])
    assert count == polls.Count([0, 0], void, bytes.fromhex(theirs["box"]), [blank], [[]])
    assert (theirs["void"], theirs["questions"]) == (void, questions_as_printed(poll, count))


def test_second_verifier_voids_the_whole_paper_of_a_tag_with_two():
    poll = poll_in("poll.bin")
    kept, voided = map(reading.read_ballot, bundle_in("last.json").entries)
    count = polls.count(poll, [kept, kept, voided, replace(voided, answer=bytes(2))])
    alone = polls.count(poll, [kept])
    assert (count.void, count.votes, count.blank) == (1, alone.votes, alone.blank)


@pytest.mark.parametrize(
    ("votes", "choose", "tied"),
    [([2, 1], 1, []), ([2, 2, 1], 2, []), ([1, 0, 0], 2, []), ([1, 1, 3, 1], 3, [0, 1, 3])],
)
def test_second_verifier_names_only_a_tie_for_the_last_place(votes, choose, tied):
    assert polls.tied_among(votes, choose) == tied


def test_second_verifier_makes_its_own_checks_of_the_poll():
    # The manifest's cases check a poll before they count for it, as the program does.
    assert failure_of(polls.count_files, poll_in("poll.bin"), []) == "usage"
    weak = poll_in("weak-teller-poll.bin")
    assert failure_of(bundles.count_bundle, weak, bundle_in("last.json")) == "invalid_teller"


def opened_by(place, poll, entries):
    """A turn as 13.2, 13.5 and 13.7 describe it, with libsodium and none of the program."""
    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    assert sodium.sodium_init() >= 0
    exported = armor.unwrap(TELLERS_KEYS[place].read_text(), [Kind.SECRET_KEY])
    secret = exported[len(header(Kind.SECRET_KEY)) + 1 + 32 :][:32]
    public, private = ctypes.create_string_buffer(32), ctypes.create_string_buffer(32)
    sodium.crypto_box_seed_keypair(public, private, transcript("teller key", {"secret": secret}))
    assert public.raw == poll.tellers[place].encryption_key
    for entry in entries:
        clear, length = ctypes.create_string_buffer(len(entry) - 48), ctypes.c_ulonglong(len(entry))
        if sodium.crypto_box_seal_open(clear, entry, length, public, private) == 0:
            assert clear.raw.startswith(poll.id + u8(place))
            yield clear.raw[33:]


def test_the_layers_are_as_the_specification_says():
    poll = poll_in("poll.bin")
    chain = [bundle_in(name) for name in ("published.bin", "half.bin", "last.json")]
    envelope = reading_bundles.read_envelope((STORED / "envelope.json").read_bytes())
    assert envelope.layers in chain[0].entries
    assert reading.read_teller((STORED / "teller.json").read_bytes()) == poll.tellers[0]
    for place in range(2):
        assert set(opened_by(place, poll, chain[place].entries)) == set(chain[place + 1].entries)


def test_a_stored_teller_still_opens_the_stored_bundle(new_user):
    gil = new_user("gil", key=False)
    gil.json("key", "import", TELLERS_KEYS[1])
    words = (STORED / "poll.bin", STORED / "half.bin", "--bundle", EXPECTED["bundle"])
    after_closing(gil).json("poll", "unwrap", *words, "--never-unwrapped", "-o", "last")
    fresh = reading_bundles.read_bundle(Path("last").read_bytes())
    assert replace(fresh, turns=[]) == replace(bundle_in("last.json"), turns=[])


def with_entry(inputs, entry):
    """In place of the entries of a bundle of one stage."""
    poll_id = bytes.fromhex(load(inputs["bundle"])["poll_id"])
    digest = stage_digest(poll_id, 0, [sha256(entry).digest()]).hex()
    fields = {
        "/entries": [base64.b64encode(entry).decode()],
        "/stages": [{"digest": digest, "entries": 1}],
        "/digest": digest,
    }
    return edited(inputs, *(setting("bundle", path, value) for path, value in fields.items()))


def test_an_entry_is_a_ballot_only_in_binary_form(outsider):
    inputs, ballot = inputs_of("elections: empty bundle"), STORED / "open-ballot.json"
    binary = outsider.run("export", ballot, "--format", "binary").stdout
    assert_both_say("valid", outsider, with_entry(inputs, binary))
    for entry in (ballot.read_bytes(), binary + b"\0"):
        assert_both_say("no_valid_ballot", outsider, with_entry(inputs, entry))


@pytest.mark.parametrize(
    ("questions", "choices", "expected"),
    [(100, 10, "wrong_poll"), (101, 2, "over_limit"), (7, 143, "over_limit")],
)
def test_a_paper_has_at_most_100_questions_and_1000_choices(questions, choices, expected, outsider):
    # Not in the manifest, where it would take thousands of characters.
    listed = [str(number) for number in range(choices)]
    question = Question(b"?", [choice.encode() for choice in listed], 1)
    poll_id = replace(poll_in("open-poll.json"), questions=[question] * questions).id.hex()
    paper = [{"text": "?", "choices": listed, "choose": 1}] * questions
    edits = (setting("poll", "/questions", paper), setting("poll", "/poll_id", poll_id))
    assert_both_say(expected, outsider, edited(inputs_of("elections: ballot"), *edits))


@pytest.mark.parametrize(
    ("module", "limit", "kind", "expected"),
    [
        (reading, "MAX_TELLERS", "paper_poll", "over_limit"),
        (reading_bundles, "MAX_STAGES", "bundle", "malformed"),
        (reading_bundles, "MAX_SIGNATURE_BYTES", "bundle", "over_limit"),
        (reading_bundles, "MAX_SIGNATURE_BYTES", "envelope", "over_limit"),
    ],
    ids=["tellers", "stages", "entry", "envelope"],
)
def test_second_verifier_limits_json(module, limit, kind, expected, monkeypatch):
    # A JSON file at the real limit would take too long.
    data = (VECTORS / SSH_AND_ELECTION_SAMPLE_OF_KIND[kind]).read_bytes()
    monkeypatch.setattr(module, limit, 1)
    assert failure_of(READER_OF_KIND[kind], data) == expected
