"""Remakes elections/: papers, tellers, envelopes and bundles. See README.md before you do."""

import base64
import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from folders import form_of, main
from generate import case, edit, flip, load, new_user, put
from generate_rosters import owner_of
from odd_histories import secret_key_in
from oneof_verify import bundles, reading
from oneof_verify.files import Bundle, Kind, Question, Stage, header, stage_digest
from oneof_verify.notation import text, u32
from oneof_verify.suites import SUITE_NAME, VOLE_SUITE_NAME, Suite
from support import CLOSES, User, after_closing, write_ring
from vole_prover import prove

ZERO = "00" * 32
PAPER = [
    {"text": "Strike?", "choices": ["yes", "no"], "choose": 1},
    {"text": "Committee", "choices": list("ABCDEFG"), "choose": 3},
    {"text": "Venue", "choices": ["hall", "café"], "choose": 2},
]
ANSWERS = {
    "fay": ["1=yes", "2=A", "2=B", "2=C", "3=hall", "3=café"],
    "gil": ["1=yes", "2=A", "2=G"],
    "hal": ["1=no"],
}
SECRET = {"poll": "elections/poll.json", "bundle": "elections/last.json"}
SEALED = {"poll": "elections/poll.bin", "envelope": "elections/envelope.json"}
OPEN = {"poll": "elections/open-poll.json", "ballot": "elections/open-ballot.json"}
EMPTY = {"poll": OPEN["poll"], "bundle": "elections/empty.json"}


def stored(name):
    return f"elections/{name}"


def make(user, name, *words):
    return user.json(*words, *form_of(stored(name)), "--force")


def in_base64(data):
    return base64.b64encode(data).decode()


def poll_in(path):
    return reading.read_poll(Path(path).read_bytes())


def make_secret_ballot(fay, gil, hal):
    """Fay and Gil vote, and are the tellers too. Hal's envelope is damaged on its way."""
    make(fay, "teller.json", "poll", "teller", "--as", "Fay")
    gil.json("poll", "teller", "--as", "Gil", "-o", "gil.teller")
    create = ("poll", "create", "--ring", "voters", "--paper", "paper", "--closes", CLOSES)
    make(fay, "poll.json", *create, "--teller", stored("teller.json"), "gil.teller")
    poll = stored("poll.bin")
    make(fay, "poll.bin", "export", stored("poll.json"))
    receipts = {
        name: user.json("poll", "vote", poll, *form_of(f"{name}.bin"), "--answer", *ANSWERS[name])[
            "receipt"
        ]
        for name, user in {"fay": fay, "gil": gil, "hal": hal}.items()
    }
    make(fay, "envelope.json", "export", "fay.bin")
    Path("hal.bin").write_bytes(Path("hal.bin").read_bytes()[:-4] + bytes(4))
    published, half = stored("published.bin"), stored("half.bin")
    envelopes = (f"{name}.bin" for name in ANSWERS)
    digest = fay.json("poll", "collect", poll, *envelopes, "-o", published, "--force")["bundle"]
    for teller, before, after in [(fay, published, half), (gil, half, "last")]:
        unwrap = ("poll", "unwrap", poll, before, "--bundle", digest, "--never-unwrapped")
        after_closing(teller).json(*unwrap, "-o", after, "--force")
    make(fay, "last.json", "export", "last")
    counted = fay.json("poll", "count", poll, "last")
    expected = {key: counted[key] for key in ("bundle", "box", "questions")}
    expected["receipts"] = {name: receipts[name] for name in ("fay", "gil")}
    Path(stored("expected.json")).write_text(json.dumps(expected, indent=1) + "\n")


def make_open_ballots(fay, ada):
    make(fay, "open-poll.json", "poll", "create", "--ring", "voters", "--paper", "paper")
    make(fay, "open-ballot.json", "poll", "vote", OPEN["poll"], "--answer", *ANSWERS["gil"])
    make(ada, "blank-ballot.bin", "poll", "vote", "letters/poll.bin", "--blank", "--key", "ada")
    changed_mind = ("letters/poll.bin", "letters/ballot.bin", stored("blank-ballot.bin"))
    ada.json("poll", "collect", *changed_mind, "-o", stored("void.bin"), "--force")


def make_odd_files(fay):
    """Files that the program would never write, with proofs by Fay that hold."""
    secret, poll = secret_key_in("clear-secret-key.asc"), poll_in(stored("poll.bin"))

    def stage(turns, entries):
        hashes = [sha256(entry).digest() for entry in entries]
        return Stage(stage_digest(poll.id, turns, hashes), len(entries))

    stages = [stage(0, []), stage(1, [b"x"])]
    turn = prove(secret, bundles.turn_message(Bundle(poll.id, stages, [], []), 0), kind=Kind.BUNDLE)
    chain = u32(2) + b"".join(each.digest + u32(each.entries) for each in stages) + bytes(turn)
    stuffed = header(Kind.BUNDLE, Suite.VOLE) + poll.id + chain + u32(1) + b"x"
    Path(stored("stuffed.bin")).write_bytes(stuffed)

    weak = replace(poll.tellers[0], encryption_key=(1).to_bytes(32, "little"))
    weak = replace(weak, proof=prove(secret, weak.digest, kind=Kind.TELLER))
    start = len(header(Kind.TELLER, Suite.VOLE))
    old, new = ((each.body() + bytes(each.proof))[start:] for each in (poll.tellers[0], weak))
    Path(stored("weak-teller-poll.bin")).write_bytes(
        Path(stored("poll.bin")).read_bytes().replace(old, new)
    )

    open_id = poll_in(OPEN["poll"]).id
    empty = (
        header(Kind.BUNDLE, Suite.VOLE) + open_id + u32(1) + stage_digest(open_id, 0, []) + u32(0)
    )
    Path("empty").write_bytes(empty)
    make(fay, "empty.json", "export", "empty")


def make_files(scratch):
    fay, gil, hal = User(scratch / "fay"), new_user(scratch, "gil"), new_user(scratch, "hal")
    fay.json("init", "--no-passphrase")
    fay.public_key = fay.json("key", "import", "clear-secret-key.asc")["public_key"]
    gil.json("key", "export", "gil", "--unencrypted", "-o", stored("gil-secret-key.asc"), "--force")
    write_ring("voters", [user.public_key for user in (fay, gil, hal)])
    Path("paper").write_text(json.dumps({"questions": PAPER}))
    make_secret_ballot(fay, gil, hal)
    make_open_ballots(fay, owner_of("rosters/wallet-from-1.db", scratch / "ada"))
    make_odd_files(fay)


def vote(name, expect, inputs, *edits, **other_inputs):
    return case(name, expect, inputs, *edits, message=None, **other_inputs)


def xor(key, offset, mask):
    return edit("xor", key, offset=offset, mask=mask)


def ballot_cases():
    simple = {"poll": "letters/poll.json", "ballot": "letters/ballot.json"}
    marks = base64.b64decode(load(OPEN["ballot"])["marks"])

    def marking(name, expect, marks):
        return vote(name, expect, OPEN, put("/marks", in_base64(marks), "ballot"))

    def for_poll(inputs):
        return put("/poll_id", load(inputs["poll"])["poll_id"], "ballot")

    return [
        vote("ballot", "valid", OPEN),
        vote("blank simple ballot", "valid", simple, ballot=stored("blank-ballot.bin")),
        vote("choice before blank", "wrong_choice", simple, put("/choice", 65_534, "ballot")),
        vote("simple ballot", "wrong_poll", OPEN, ballot=simple["ballot"]),
        vote(
            "simple ballot for a paper", "wrong_kind", OPEN, for_poll(OPEN), ballot=simple["ballot"]
        ),
        vote("marks for a simple poll", "wrong_kind", OPEN, for_poll(simple), poll=simple["poll"]),
        vote("loose ballot despite tellers", "usage", OPEN, poll=stored("poll.bin")),
        marking("marks erased", "invalid_proof", bytes(2)),
        marking("two marks of one", "wrong_choice", b"\xc0\x00"),
        marking("four marks of three", "wrong_choice", b"\x07\x80"),
        marking("mark beyond the paper", "wrong_choice", b"\x00\x10"),
        marking("no marks at all", "wrong_choice", b""),
        marking("marks too long", "wrong_choice", marks.ljust(125, b"\0")),
        marking("marks of 126 bytes", "malformed", marks.ljust(126, b"\0")),
    ]


def paper_cases():
    poll = poll_in(OPEN["poll"])

    def with_paper(name, expect, questions, closes=""):
        """The poll's id is made to fit."""
        read = [
            Question(q["text"].encode(), [each.encode() for each in q["choices"]], q["choose"])
            for q in questions
        ]
        poll_id = replace(poll, questions=read, closes=closes.encode()).id.hex()
        fields = {"/questions": questions, "/closes": closes, "/poll_id": poll_id}
        return vote(name, expect, OPEN, *(put(path, each, "poll") for path, each in fields.items()))

    def closing(name, expect, time):
        return with_paper(name, expect, PAPER[:1], time)

    strike = PAPER[0]
    return [
        with_paper("one question, choose two", "wrong_poll", [strike | {"choose": 2}]),
        with_paper("simple poll as a paper", "malformed", [strike]),
        with_paper("no question", "malformed", []),
        with_paper("choose none", "malformed", [strike | {"choose": 0}]),
        with_paper("choose more than all", "malformed", [strike | {"choose": 3}]),
        closing("earliest closing time", "wrong_poll", "1970-01-01T00:00:00Z"),
        closing("closing before 1970", "malformed", "1969-12-31T23:59:59Z"),
        closing("closing at a leap second", "malformed", "2016-12-31T23:59:60Z"),
        closing("closing with an offset", "malformed", "2031-03-17T18:00:00+00:00"),
        vote("poll id does not follow", "malformed", OPEN, put("/nonce", ZERO, "poll")),
        vote("unknown key in a question", "malformed", OPEN, put("/questions/0/a", 1, "poll")),
    ]


def teller_cases():
    poll, data = poll_in(SECRET["poll"]), Path(stored("poll.bin")).read_bytes()
    fay, gil = poll.tellers
    written = load(SECRET["poll"])["tellers"][0]
    binary = SECRET | {"poll": stored("poll.bin")}
    questions, tellers = data.index(text(b"Strike?")) - 4, data.index(text(fay.name) + fay.key) - 4

    def changed(name, expect, path, value, **fields):
        """With `fields`, the poll's id is made to fit them."""
        edits = [put(path, value, "poll")]
        if fields:
            edits += [put("/poll_id", replace(poll, **fields).id.hex(), "poll")]
        return vote(name, expect, SECRET, *edits)

    def with_gil(name, expect, field, written, value):
        tellers = [fay, replace(gil, **{field: value})]
        return changed(name, expect, f"/tellers/1/{field}", written, tellers=tellers)

    return [
        with_gil("teller renamed", "invalid_teller", "name", "Hal", b"Hal"),
        vote(
            "teller's key of small order",
            "invalid_teller",
            SECRET,
            poll=stored("weak-teller-poll.bin"),
        ),
        with_gil("teller without a name", "malformed", "name", "", b""),
        with_gil("teller's name too long", "over_limit", "name", "x" * 257, b"x" * 257),
        with_gil("teller's key twice", "malformed", "key", written["key"], fay.key),
        with_gil(
            "encryption key twice",
            "malformed",
            "encryption_key",
            written["encryption_key"],
            fay.encryption_key,
        ),
        changed("tellers without a closing time", "malformed", "/closes", "", closes=b""),
        changed("tellers in suite 1", "malformed", "/suite", SUITE_NAME, suite=Suite.KKW),
        changed("unknown algorithm", "unsupported_version", "/tellers/0/algorithm", "x448"),
        changed("unknown key in a teller", "malformed", "/tellers/0/kind", "teller"),
        vote(
            "binary algorithm 2",
            "unsupported_version",
            binary,
            xor("poll", data.index(fay.encryption_key) - 1, 3),
        ),
        vote("binary, too many tellers", "over_limit", binary, xor("poll", tellers + 3, 2 ^ 17)),
        vote(
            "binary, too many questions", "over_limit", binary, xor("poll", questions + 3, 3 ^ 101)
        ),
    ]


def envelope_cases():
    def changed(name, expect, path, value):
        return vote(name, expect, SEALED, put(path, value, "envelope"))

    for_open_poll = put("/poll_id", load(OPEN["poll"])["poll_id"], "envelope")
    return [
        vote("envelope", "valid", SEALED),
        vote("envelope without tellers", "wrong_kind", SEALED, for_open_poll, poll=OPEN["poll"]),
        changed("envelope for another poll", "wrong_poll", "/poll_id", ZERO),
        changed("envelope of another length", "invalid_proof", "/layers", ""),
        changed("envelope in suite 2", "unsupported_version", "/suite", VOLE_SUITE_NAME),
    ]


def bundle_cases():
    open_id = poll_in(OPEN["poll"]).id
    last, half = load(SECRET["bundle"]), {"poll": stored("poll.bin"), "bundle": stored("half.bin")}
    void = {"poll": "letters/poll.bin", "bundle": stored("void.bin")}
    first, second = sorted([b"x", b"y"], key=lambda entry: sha256(entry).digest())
    # In a binary bundle, after the header and the poll's id.
    stages = 10 + 32

    def changed(name, expect, path, value, inputs=SECRET):
        return vote(name, expect, inputs, put(path, value, "bundle"))

    def holding(name, expect, entries, inputs=EMPTY, poll_id=open_id, turns=0):
        """The last stage is made to fit the entries."""
        digest = stage_digest(poll_id, turns, [sha256(each).digest() for each in entries]).hex()
        fields = {
            "/poll_id": poll_id.hex(),
            "/entries": list(map(in_base64, entries)),
            f"/stages/{turns}": {"digest": digest, "entries": len(entries)},
            "/digest": digest,
        }
        return vote(
            name, expect, inputs, *(put(path, each, "bundle") for path, each in fields.items())
        )

    return [
        vote("last bundle", "valid", SECRET),
        vote("published bundle", "out_of_turn", half, bundle=stored("published.bin")),
        vote("bundle after one teller", "out_of_turn", half),
        vote("bundle of a simple poll", "valid", void),
        vote("empty bundle", "valid", EMPTY),
        holding("bundle of junk", "no_valid_ballot", [first, second]),
        vote("bundle of another poll", "invalid_bundle", EMPTY, poll=void["poll"]),
        vote("teller adds an entry", "invalid_bundle", half, bundle=stored("stuffed.bin")),
        holding(
            "turns without tellers", "invalid_bundle", [], SECRET | {"poll": OPEN["poll"]}, turns=2
        ),
        holding(
            "entries taken out after the last turn",
            "invalid_bundle",
            [],
            SECRET,
            bytes.fromhex(last["poll_id"]),
            2,
        ),
        changed("other published digest", "invalid_bundle", "/stages/0/digest", ZERO),
        holding("entries out of order", "malformed", [second, first]),
        holding("entry twice", "malformed", [first, first]),
        holding("empty entry", "malformed", [b""]),
        vote("entry changed", "malformed", SECRET, flip("/entries/0", 800, "bundle")),
        changed("other number of entries", "malformed", "/stages/0/entries", 1, EMPTY),
        changed("digest does not follow", "malformed", "/digest", ZERO, EMPTY),
        changed("no stage", "malformed", "/stages", [], EMPTY),
        changed(
            "stage without a turn",
            "malformed",
            "/stages",
            load(EMPTY["bundle"])["stages"] * 2,
            EMPTY,
        ),
        changed("too many entries", "over_limit", "/stages/0/entries", 2**21 + 1),
        changed("unknown key in a stage", "malformed", "/stages/0/turns", 0, EMPTY),
        changed("unknown key in a turn", "malformed", "/turns/0/teller", 0),
        changed("bundle in suite 1", "unsupported_version", "/suite", SUITE_NAME, EMPTY),
        vote("binary bundle without a stage", "malformed", void, xor("bundle", stages + 3, 1)),
        vote("binary, too many stages", "malformed", void, xor("bundle", stages + 3, 1 ^ 18)),
        vote("binary, too many entries", "over_limit", void, xor("bundle", stages + 37, 32)),
        vote("binary, entry too long", "over_limit", void, xor("bundle", stages + 40, 1)),
        vote(
            "binary bundle cut short", "malformed", void, edit("truncate", "bundle", length=30_000)
        ),
        vote("binary bundle with more", "malformed", void, edit("append", "bundle", text="\0")),
    ]


def cases():
    return ballot_cases() + paper_cases() + teller_cases() + envelope_cases() + bundle_cases()


if __name__ == "__main__":
    main("elections", make_files, cases)
