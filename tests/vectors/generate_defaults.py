"""Remakes defaults/: tags, unsafe rings and a keyed pen. See README.md before you do."""

import os
from pathlib import Path
from unittest import mock

from folders import form_of, main
from generate import SCOPE, case, edit, load, new_user, put, ring_file_of
from generate_letters import OTHER, ZERO, vote
from generate_vole import VOLE, encoded
from oneof_verify.reading import ZERO_SECRETS_KEY
from support import key_text, strangers, write_ring

UNSAFE_KEY = key_text(ZERO_SECRETS_KEY)


def stored(name):
    return f"defaults/{name}"


def make(user, name, *words):
    user.json(*words, *form_of(stored(name)), "--force")


def sign(user, name, ring, *options):
    make(user, name, "sign", "message.txt", "--ring", stored(ring), *options)


def new_fay(scratch, home):
    fay = new_user(scratch, home)
    fay.public_key = fay.json("key", "import", "clear-secret-key.asc")["public_key"]
    return fay


def make_ring(fay, name, others):
    write_ring("keys.txt", [fay.public_key, *others])
    make(fay, name, "ring", "export", "keys.txt")


def make_new_files(fay):
    make_ring(fay, "ring.json", strangers(2))
    make_ring(fay, "second-ring.json", strangers(1, seed=1))
    sign(fay, "scoped.sig.json", "ring.json", "--scope", SCOPE, *VOLE)
    sign(fay, "kkw-scoped.sig.json", "ring.json", "--scope", SCOPE, "--suite", "kkw")
    sign(fay, "second-scoped.sig.bin", "second-ring.json", "--scope", SCOPE, *VOLE)
    pen = stored("pen.asc")
    fay.json("pen", "new", "--ring", stored("ring.json"), "--unencrypted", "--force", "-o", pen)
    sign(fay, "pen.sig.json", "ring.json", "--pen", pen, *VOLE)


def make_old_files(fay):
    sign(fay, "path-cosignature.sig.json", "second-ring.json", "--cosign", "--attach")
    make_ring(fay, "unsafe-ring.bin", [UNSAFE_KEY])
    sign(fay, "unsafe.sig.json", "unsafe-ring.bin")
    asked = ("--question", "Meet on Friday?", "--choice", "yes", "no", *VOLE)
    make(fay, "unsafe-poll.bin", "poll", "create", "--ring", stored("unsafe-ring.bin"), *asked)
    make(fay, "unsafe-ballot.bin", "poll", "vote", stored("unsafe-poll.bin"), "no")


def make_files(scratch):
    release_0_2 = Path(os.environ["ONEOF_0_2_BINARY"])
    make_new_files(new_fay(scratch, "new"))
    with mock.patch("support.BINARY", release_0_2):
        make_old_files(new_fay(scratch, "old"))


def scoped_cases(suite, signature):
    scoped = {"signature": stored(signature), "ring": stored("ring.json"), "scope": SCOPE}
    ring_id = load(stored("ring.json"))["ring"]["id"]
    other_suite = "vole" if suite == "kkw" else "kkw"
    as_old = put("/kind", "scoped_ring")
    listed = [
        case("scoped", "valid", scoped, suite=suite, compact=True),
        case("scoped, other scope", "wrong_scope", scoped, scope="x"),
        case("scoped, no scope expected", "wrong_scope", scoped, scope=None),
        case("scoped, other message", "wrong_message", scoped, message=OTHER),
        case("scoped, other ring", "wrong_ring", scoped, ring=stored("second-ring.json")),
        case("scoped by ring id", "ring_needed", scoped, ring=None, ring_id=ring_id),
        case("scoped, old tags", "wrong_kind", scoped, old_tags=True),
        case("kind before suite", "wrong_kind", scoped, old_tags=True, suite=other_suite),
        case("scope replaced", "invalid_proof", scoped, put("/scope", "x"), scope="x"),
        case("tag replaced", "invalid_proof", scoped, put("/tag", ZERO)),
        case("scoped relabelled as old", "invalid_proof", scoped, as_old, old_tags=True),
    ]
    return [each | {"name": f"{each['name']} ({suite})"} for each in listed]


def tag_cases():
    second = {
        "signature": stored("second-scoped.sig.bin"),
        "ring": stored("second-ring.json"),
        "scope": SCOPE,
    }
    old = {"signature": "scoped.sig.json", "ring": "ring.json", "scope": SCOPE}
    old_vole = old | {"signature": "vole-scoped.sig.json"}
    path = {"signature": stored("path-cosignature.sig.json"), "ring": stored("second-ring.json")}
    no_scope = {"ring": "ring.json", "old_tags": True}
    pen = {"signature": stored("pen.sig.json"), "ring": stored("ring.json")}
    pen_name = load(pen["signature"])["pen_name"]
    plain = {"signature": "plain.sig.json", "signer": load("plain.sig.json")["signer"]}
    group = {"signature": "group.sig.json", "group": "group.json"}
    claim = plain | {"signature": "letters/claim.sig.json"}
    as_new = put("/kind", "scoped_signature")
    other_attached = put("/message", encoded(Path(OTHER).read_bytes()))
    return [
        case("scoped in a second ring", "valid", second),
        case("old scoped", "old_tag", old),
        case("old scoped in suite 2", "old_tag", old_vole),
        case("old scoped, other message", "wrong_message", old, message=OTHER),
        case("scope with a pen name", "usage", old, pen_name=pen_name),
        case("old scoped relabelled as new", "invalid_proof", old_vole, as_new),
        case("new scoped that hashes a level", "malformed", old, as_new),
        case("co-signature by a path", "old_tag", path),
        case("co-signature by a path, old tags", "valid", path, old_tags=True),
        case("co-signature by a path, other attached", "wrong_message", path, other_attached),
        case("co-signature by a path, name expected", "wrong_pen_name", path, pen_name=pen_name),
        case("co-signature, old tags", "valid", no_scope, signature="letters/cosignature.sig.json"),
        case("ring signature, old tags", "valid", no_scope, signature="ring.sig.json"),
        case("old tags with a signer", "usage", plain, old_tags=True),
        case("old tags with a group", "usage", group, old_tags=True),
        case("keyed pen", "valid", pen, pen_name=pen_name),
        case("claim, other suite", "wrong_suite", claim, pen_name=pen_name, suite="kkw"),
        case("keyed pen as signature", "malformed", pen, signature=stored("pen.asc")),
        case("keyed pen in suite 2", "unsupported_version", pen, put("/kind", "keyed_pen")),
        case("binary kind 25", "unsupported_version", second, edit("xor", offset=8, mask=23 ^ 25)),
    ]


def unsafe_cases():
    unsafe = {"signature": stored("unsafe.sig.json"), "ring": stored("unsafe-ring.bin")}
    ring_id = load(unsafe["signature"])["ring"]["id"]
    cast = {"poll": stored("unsafe-poll.bin"), "ballot": stored("unsafe-ballot.bin")}
    in_json = {"signature": "ring.sig.json", "ring": "ring.json"}
    return [
        case("unsafe ring", "unsafe_ring", unsafe),
        case("unsafe ring, old tags", "unsafe_ring", unsafe, old_tags=True),
        case("unsafe ring, no signature", "unsafe_ring", unsafe, signature="ring.json"),
        case("unsafe ring in JSON", "unsafe_ring", in_json, *ring_file_of([UNSAFE_KEY])),
        # The id alone does not show which keys the ring holds.
        case("unsafe ring by its id", "valid", unsafe, ring=None, ring_id=ring_id),
        vote("unsafe poll", "unsafe_ring", cast),
        vote("unsafe poll, no ballot", "unsafe_ring", cast, ballot="ring.json"),
    ]


def group_cases():
    admitted = {"signature": "history/sealed.sig.json", "group": "history/board-2.bin"}
    revoked = admitted | {"group": "history/board-3.bin"}
    sealed = revoked | {"seal": "history/seal.json"}
    newest = revoked | {"signature": "history/roster-3.sig.bin", "newest": True}
    opened = {"opening": "history/unsealed.opening.bin"}
    ring = {"signature": "ring.sig.json", "ring": "ring.json"}
    return [
        case("admission only", "valid", admitted),
        case("revocation", "since_revoked", revoked),
        case("revocation, wrong opening", "since_revoked", revoked | opened),
        case(
            "revocation, roster named, wrong opening", "wrong_opening", revoked | opened, roster=1
        ),
        case("newest", "valid", newest),
        case("newest, older signature", "wrong_roster", revoked, newest=True),
        case("newest with a roster", "usage", newest, roster=3),
        case("newest with history", "usage", newest, history=True),
        case("newest with a seal", "usage", sealed, newest=True),
        case("roster with a seal", "usage", sealed, roster=1),
        case("newest with a ring", "usage", ring, newest=True),
        case("seal with a ring", "usage", ring, seal=sealed["seal"]),
    ]


def cases():
    scoped = scoped_cases("kkw", "kkw-scoped.sig.json") + scoped_cases("vole", "scoped.sig.json")
    return scoped + tag_cases() + unsafe_cases() + group_cases()


if __name__ == "__main__":
    main("defaults", make_files, cases)
