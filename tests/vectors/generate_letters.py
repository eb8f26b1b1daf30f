"""Remakes letters/: pen names, co-signatures, attached messages and polls. See README.md first."""

from dataclasses import replace
from pathlib import Path

from folders import form_of, main
from generate import case, edit, load, put, ring_file_of, ring_with
from generate_vole import encoded, restored_ada
from oneof_verify import reading
from oneof_verify.files import Question, Ring
from oneof_verify.suites import SUITE_NAME, VOLE_SUITE_NAME

ZERO = "00" * 32
OTHER = "other-message.txt"
# The files of suite 2 have no prefix.
PREFIXES = {"kkw": "letters/kkw-", "vole": "letters/"}
IN_BINARY = ("attached-pen.sig", "claim.sig", "cosignature.sig", "poll", "ballot")


def make_suite_1(ada):
    def make(name, *words):
        ada.json(*words, *form_of(f"letters/kkw-{name}.json"), "--force")

    signing = ("sign", "message.txt", "--ring", "staff", "--compact")
    ada.json("pen", "new", "--ring", "staff", "--unencrypted", "-o", "pen")
    make("attached-pen.sig", *signing, "--pen", "pen", "--attach")
    make("claim.sig", "pen", "claim", "message.txt", "--pen", "pen")
    make("cosignature.sig", *signing, "--cosign")
    asked = ("--question", "Meet on Friday?", "--choice", "yes", "no", "--suite", "kkw")
    make("poll", "poll", "create", "--ring", "staff", *asked)
    make("ballot", "poll", "vote", "letters/kkw-poll.json", "no")


def make_files(scratch):
    """Keeps the files of suite 2 in JSON, which `expected.json` describes."""
    ada = restored_ada(scratch)
    make_suite_1(ada)
    for name in IN_BINARY:
        ada.json("export", f"letters/{name}.json", *form_of(f"letters/{name}.bin"), "--force")


def signature_cases(suite, people, other_name):
    prefix = PREFIXES[suite]
    pen_signature = load(f"{prefix}attached-pen.sig.json")["signature"]
    name, other_suite = pen_signature["pen_name"], "vole" if suite == "kkw" else "kkw"
    unnamed = {"signature": f"{prefix}attached-pen.sig.json", "ring": "ring.json"}
    pen = unnamed | {"pen_name": name}
    claim = {"signature": f"{prefix}claim.sig.json", "signer": people["Ada"], "pen_name": name}
    cosigned = {"signature": f"{prefix}cosignature.sig.json", "ring": "ring.json"}
    other_attached = put("/message", encoded(Path(OTHER).read_bytes()))
    return [
        case("pen", "valid", pen, suite=suite, compact=True),
        case("pen, no name expected", "valid", unnamed),
        case("pen, other name", "wrong_pen_name", pen, pen_name=other_name),
        case(
            "pen, other message and name", "wrong_message", pen, message=OTHER, pen_name=other_name
        ),
        case("pen, scope expected", "wrong_scope", unnamed, scope="x"),
        case("pen, other ring", "wrong_ring", pen, ring="large-ring.json"),
        case("pen, other suite", "wrong_suite", pen, suite=other_suite),
        case("pen by ring id", "ring_needed", pen, ring=None, ring_id=pen_signature["ring"]["id"]),
        case("pen name replaced", "invalid_proof", unnamed, put("/signature/pen_name", other_name)),
        case("key as pen name", "malformed", pen, put("/signature/pen_name", people["Ada"])),
        case("other message attached", "wrong_message", pen, other_attached),
        case(
            "other message attached and given", "wrong_message", pen, other_attached, message=OTHER
        ),
        case(
            "other attached, other name", "wrong_pen_name", pen, other_attached, pen_name=other_name
        ),
        case("nothing attached", "wrong_message", pen, put("/message", "")),
        case("claim", "valid", claim, suite=suite),
        case("claim, other signer", "wrong_signer", claim, signer=people["Bob"]),
        case("claim, other message", "wrong_message", claim, message=OTHER),
        case("claim, other name", "wrong_pen_name", claim, pen_name=other_name),
        case("claim as plain", "wrong_kind", claim, pen_name=None),
        case("claim as pen signature", "wrong_kind", pen, signature=claim["signature"]),
        case("pen signature as claim", "wrong_kind", claim, signature=pen["signature"]),
        case(
            "claim's name replaced",
            "invalid_proof",
            claim,
            put("/pen_name", other_name),
            pen_name=other_name,
        ),
        case("co-signature", "valid", cosigned, suite=suite),
        case("co-signature, other message", "wrong_message", cosigned, message=OTHER),
        case("co-signature, other ring", "wrong_ring", cosigned, ring="large-ring.json"),
        case("co-signature, scope expected", "wrong_scope", cosigned, scope="x"),
        case("co-signature, name expected", "wrong_pen_name", cosigned, pen_name=name),
        case("co-signature's tag replaced", "invalid_proof", cosigned, put("/tag", ZERO)),
        case("co-signature without a tag", "malformed", cosigned, edit("remove", path="/tag")),
        case("ballot as signature", "malformed", cosigned, signature=f"{prefix}ballot.json"),
    ]


def vote(name, expect, inputs, *edits, **other_inputs):
    return case(name, expect, inputs, *edits, message=None, **other_inputs)


def in_ballot(path, value):
    return put(path, value, "ballot")


def ballot_cases(suite):
    prefix, other = PREFIXES[suite], PREFIXES["vole" if suite == "kkw" else "kkw"]
    cast = {"poll": f"{prefix}poll.json", "ballot": f"{prefix}ballot.json"}
    choice, poll_id = load(cast["ballot"])["choice"], load(cast["poll"])["poll_id"]
    return [
        vote("ballot", "valid", cast),
        vote("ballot of another poll", "wrong_poll", cast, ballot=f"{other}ballot.json"),
        vote(
            "ballot of the other suite",
            "wrong_suite",
            cast,
            in_ballot("/poll_id", poll_id),
            ballot=f"{other}ballot.json",
        ),
        vote(
            "ballot of another ring", "wrong_ring", cast, in_ballot("/ring", ring_with(root=ZERO))
        ),
        vote("choice beyond the poll's", "wrong_choice", cast, in_ballot("/choice", 2)),
        vote("choice replaced", "invalid_proof", cast, in_ballot("/choice", 1 - choice)),
        vote("ballot's tag replaced", "invalid_proof", cast, in_ballot("/tag", ZERO)),
        vote("choice beyond 16 bits", "malformed", cast, in_ballot("/choice", 1 << 16)),
        vote("co-signature as ballot", "malformed", cast, ballot=f"{prefix}cosignature.sig.json"),
    ]


def poll_with(question, choices, ring=None):
    """Edits that put these in the poll, with an id that fits them."""
    poll = reading.read_poll(Path("letters/poll.json").read_bytes())
    only = Question(question.encode(), [each.encode() for each in choices], choose=1)
    poll = replace(poll, questions=[only])
    if ring:
        poll = replace(poll, ring=Ring(bytes.fromhex(ring["id"])))
    fields = {"/question": question, "/choices": choices, "/poll_id": poll.id.hex()}
    return [put(path, value, "poll") for path, value in fields.items()]


def poll_cases(people):
    cast = {"poll": "letters/poll.json", "ballot": "letters/ballot.json"}
    binary = {key: path.replace(".json", ".bin") for key, path in cast.items()}
    two = ["yes", "no"]
    ring, keys, _ = (each | {"file": "poll"} for each in ring_file_of([people["Ada"]]))
    alone = (ring, keys, *poll_with("Meet?", two, ring["value"]))
    # In a binary poll, after the header, the summary, three keys and the question's length.
    question = 10 + 68 + 3 * 32 + 2
    count = question + len(load(cast["poll"])["question"])

    def xor_poll(offset, mask):
        return edit("xor", "poll", offset=offset, mask=mask)

    # A ring signature of suite 1 with a scope has the circuit of a ballot, and no cap.
    scoped = [edit("remove", "ballot", path=path) for path in ("/scope", "/message_sha256")]
    kkw_poll = "letters/kkw-poll.json"
    as_ballot = {"/kind": "ballot", "/poll_id": load(kkw_poll)["poll_id"], "/choice": 0}
    low_cap = [*scoped, *(in_ballot(path, value) for path, value in as_ballot.items())]
    return [
        vote("ballot in binary", "valid", binary),
        vote("low cap", "not_compact", {"poll": kkw_poll, "ballot": "scoped.sig.json"}, *low_cap),
        vote("other question", "wrong_poll", cast, *poll_with("Strike?", two)),
        vote("choices swapped", "wrong_poll", cast, *poll_with("Meet on Friday?", two[::-1])),
        vote("other question in binary", "wrong_poll", binary, xor_poll(question, 1)),
        vote("poll id does not follow", "malformed", cast, put("/nonce", ZERO, "poll")),
        vote("poll's suite replaced", "malformed", cast, put("/suite", SUITE_NAME, "poll")),
        vote("no question", "malformed", cast, *poll_with("", two)),
        vote("empty choice", "malformed", cast, *poll_with("Meet?", ["yes", ""])),
        vote("choice twice", "malformed", cast, *poll_with("Meet?", ["yes", "yes"])),
        vote("one choice", "malformed", cast, *poll_with("Meet?", ["yes"])),
        vote("one voter", "malformed", cast, *alone),
        vote("question too long", "over_limit", cast, *poll_with("x" * 1025, two)),
        vote("choice too long", "over_limit", cast, *poll_with("Meet?", ["yes", "x" * 257])),
        vote("question not UTF-8", "malformed", binary, xor_poll(question, 128)),
        vote("too many choices in binary", "over_limit", binary, xor_poll(count + 2, 4)),
        vote("binary poll truncated", "malformed", binary, edit("truncate", "poll", length=220)),
        vote("binary poll with more", "malformed", binary, edit("append", "poll", text="\0")),
        vote("ring file as poll", "malformed", cast, poll="ring.json"),
    ]


def form_cases(people):
    name = load("letters/expected.json")["pen_name"]
    pen = {"signature": "letters/attached-pen.sig.json", "ring": "ring.json", "pen_name": name}
    binary = pen | {"signature": "letters/attached-pen.sig.bin"}
    claim = {"signature": "letters/claim.sig.bin", "signer": people["Ada"], "pen_name": name}
    cosigned = {"signature": "letters/cosignature.sig.bin", "ring": "ring.json"}
    # The signature inside starts at 13, and the message's length stands before the message.
    length = Path(binary["signature"]).stat().st_size - Path("message.txt").stat().st_size - 4
    twice = {key: load(pen["signature"])[key] for key in ("format", "version", "suite", "kind")}
    twice |= {"signature": {}, "message": ""}
    as_scoped = (put("/kind", "scoped_ring"), put("/scope", "x"))

    def xor(offset, mask):
        return edit("xor", offset=offset, mask=mask)

    return [
        case("pen in binary", "valid", binary),
        case("claim in binary", "valid", claim),
        case("co-signature in binary", "valid", cosigned),
        case("pen name in mixed case", "valid", pen, pen_name=name.title()),
        case("signer in mixed case", "valid", claim, signer=people["Ada"].title()),
        case("key given as pen name", "malformed", pen, pen_name=people["Ada"]),
        case(
            "pen name in capitals in JSON",
            "malformed",
            pen,
            put("/signature/pen_name", name.upper()),
        ),
        case("pen name with a group", "usage", pen, ring=None, group="group.json"),
        case("plain as claim", "wrong_kind", claim, signature="vole-plain.sig.json"),
        case(
            "co-signature as scoped",
            "invalid_proof",
            cosigned,
            *as_scoped,
            signature="letters/cosignature.sig.json",
            scope="x",
        ),
        case("attached in suite 2", "unsupported_version", pen, put("/suite", VOLE_SUITE_NAME)),
        case("attached twice", "malformed", pen, put("/signature", twice)),
        case("ring file attached", "malformed", pen, put("/signature", load("ring.json"))),
        case("attached base64 unpadded", "malformed", pen, put("/message", "AA")),
        case("attached twice in binary", "malformed", binary, xor(20, 3), xor(21, 13 ^ 18)),
        case("attached without its magic", "malformed", binary, xor(14, 1)),
        case("attached message changed in binary", "wrong_message", binary, xor(length + 4, 1)),
        case(
            "attached message truncated", "malformed", binary, edit("truncate", length=length + 5)
        ),
        case("attached with a byte more", "malformed", binary, edit("append", text="\0")),
    ]


def cases():
    people = load("manifest.json")["sample"]["people"]
    listed = []
    for suite, other in [("kkw", "vole"), ("vole", "kkw")]:
        other_name = load(f"{PREFIXES[other]}claim.sig.json")["pen_name"]
        in_suite = signature_cases(suite, people, other_name) + ballot_cases(suite)
        listed += [each | {"name": f"{each['name']} ({suite})"} for each in in_suite]
    return listed + poll_cases(people) + form_cases(people)


if __name__ == "__main__":
    main("letters", make_files, cases)
