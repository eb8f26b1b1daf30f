"""Remakes history/: the life of one group, with its seals. See README.md before you do."""

import shutil
from pathlib import Path

from folders import form_of, main
from generate import case, edit, flip, load, new_user, put
from generate_vole import VOLE, encoded
from oneof_verify.suites import VOLE_SUITE_NAME
from support import User

# In a binary seal, after the header and the mark.
COUNT_OFFSET = 9 + 68


def stored(name):
    return f"history/{name}"


def make(user, name, *words):
    return user.json(*words, *form_of(stored(name)), "--force")


def sign(user, name, *options):
    make(user, name, "sign", "message.txt", "--group", "board", *options)


def seal(manager, path, signature):
    words = ("group", "seal", "board", "message.txt", "-s", stored(signature))
    manager.json(*words, *form_of(path), "--force")


def admit(manager, *names, readmit=False):
    options = ("--slim", "--format", "json", "--force", *(["--readmit"] if readmit else []))
    made = manager.json("group", "admit", "board", *options, *(f"{n}.request" for n in names))
    manager.json("group", "export", "board", "-o", "newest.group", "--force")
    return {credential["member"]: credential for credential in made["credentials"]}


def join(user, credential):
    Path("code").write_text(credential["code"] + "\n")
    user.json("group", "join", credential["path"], "--code-file", "code", "--group", "newest.group")


def found_board(scratch):
    manager = new_user(scratch, "manager")
    manager.json("group", "create", "board")
    manager.json("group", "export", "board", "-o", "newest.group")
    users = {name: new_user(scratch, name) for name in ("gus", "hal", "ivy", "jo")}
    users["fay"] = new_user(scratch, "unused")
    users["fay"].json("key", "import", "clear-secret-key.asc")
    for name, user in users.items():
        user.json("group", "import", "newest.group")
        user.json("group", "request", "board", "--key", name, "--as", name, "-o", f"{name}.request")
    return manager, users


def make_fork(scratch, manager):
    """A copy of the manager's wallet makes another roster 3, which keeps Gus."""
    manager.json("wallet", "backup", "--unencrypted", "-o", "manager.backup")
    copy = User(scratch / "fork")
    copy.json("wallet", "restore", "manager.backup")
    admit(copy, "jo")
    seal(copy, stored("seal-of-fork.bin"), "unsealed.sig.json")


def make_files(scratch):
    manager, users = found_board(scratch)
    fay, gus = users["fay"], users["gus"]
    credentials = admit(manager, "fay", "gus", "hal")
    join(gus, credentials["gus"])
    join(fay, credentials["fay"])
    shutil.copyfile(credentials["fay"]["path"], stored("slim-credential.json"))
    shutil.copyfile("code", stored("slim-credential-code.txt"))
    sign(gus, "sealed.sig.json", *VOLE)
    sign(gus, "unsealed.sig.json", *VOLE)
    sign(fay, "sealed-kkw.sig.bin", "--compact")
    sign(gus, "sealed-attached.sig.json", "--attach", *VOLE)
    opened = ("message.txt", "-s", stored("unsealed.sig.json"), "--group", "board")
    proof = ("--proof", stored("unsealed.opening.bin"), "--format", "binary", *VOLE, "--force")
    manager.json("open", *opened, "--reason", "a sample", *proof)

    admit(manager, "ivy")
    make(manager, "board-2.bin", "group", "export", "board")
    for signature in ("sealed.sig.json", "sealed-kkw.sig.bin", "sealed-attached.sig.json"):
        seal(manager, stored("seal.json"), signature)
    make(manager, "seal.bin", "export", stored("seal.json"))
    make_fork(scratch, manager)

    manager.json("group", "revoke", "board", "gus")
    make(manager, "board-3.bin", "group", "export", "board")
    fay.json("group", "import", stored("board-3.bin"))
    sign(fay, "roster-3.sig.bin", *VOLE)

    manager.json("group", "renew", "board")
    admit(manager, "gus", readmit=True)
    make(manager, "board-4.bin", "group", "export", "board")
    Path(stored("handover.asc")).unlink(missing_ok=True)
    manager.json("group", "handover", "board", "--unencrypted", "-o", stored("handover.asc"))


def cases():
    zero, other = "00" * 32, "other-message.txt"
    digests = load(stored("seal.json"))["signatures"]
    admitted = {
        "signature": stored("sealed.sig.json"),
        "group": stored("board-2.bin"),
        "history": True,
    }
    revoked = admitted | {"group": stored("board-3.bin")}
    readmitted = admitted | {"group": stored("board-4.bin")}
    sealed = revoked | {"seal": stored("seal.json")}
    binary = revoked | {"seal": stored("seal.bin")}
    unsealed = sealed | {"signature": stored("unsealed.sig.json")}
    opened = unsealed | {"opening": stored("unsealed.opening.bin")}
    attached = sealed | {"signature": stored("sealed-attached.sig.json")}
    council = {"signature": "group.sig.json", "group": "group.json", "history": True}
    later, fork = stored("roster-3.sig.bin"), stored("seal-of-fork.bin")
    other_attached = put("/message", encoded(Path(other).read_bytes()))

    def in_seal(path, value):
        return put(path, value, "seal")

    def xor_seal(offset, mask):
        return edit("xor", "seal", offset=offset, mask=mask)

    return [
        case("admission only", "valid", admitted),
        case("admission only, not asked for", "wrong_roster", admitted, history=None, newest=True),
        case("admission only, other message", "wrong_message", admitted, message=other),
        case("newest roster", "valid", revoked, signature=later),
        case("roster beyond the file", "wrong_roster", admitted, signature=later),
        case("other group", "wrong_group", revoked, signature="group.sig.json"),
        case("ring signature", "wrong_kind", revoked, signature="ring.sig.json"),
        case("revocation", "since_revoked", revoked),
        case("revocation, other message", "wrong_message", revoked, message=other),
        case("revocation, other suite", "wrong_suite", revoked, suite="kkw"),
        case("revocation, forged", "invalid_proof", revoked, put("/tag", zero)),
        case("revocation, roster named", "valid", revoked, history=None, roster=1),
        case("first release's newest roster", "valid", council),
        case(
            "first release's revocation",
            "since_revoked",
            council,
            signature="group-older-compact.sig.json",
        ),
        case("readmission", "since_revoked", readmitted),
        case("readmission, sealed", "valid", readmitted, seal=stored("seal.json")),
        case("roster between revocation and readmission", "valid", readmitted, signature=later),
        # Sound seals.
        case("sealed", "valid", sealed),
        case("sealed in binary", "valid", binary),
        case("sealed in suite 1", "valid", sealed, signature=stored("sealed-kkw.sig.bin")),
        case("sealed with its message attached", "valid", attached),
        case("seal of the newest roster", "valid", sealed, group=admitted["group"]),
        case("seal not needed", "valid", sealed, signature=later),
        case("not in the seal", "since_revoked", unsealed),
        case("sealed, other message", "wrong_message", sealed, message=other),
        case("sealed, other message attached", "wrong_message", attached, other_attached),
        case("revocation, other attached", "wrong_message", attached, other_attached, seal=None),
        case("opening, admission only", "valid", opened, group=admitted["group"]),
        case("opening, not in the seal", "since_revoked", opened),
        case("opening of another", "wrong_opening", opened, signature=sealed["signature"]),
        case(
            "opening of another, revocation",
            "since_revoked",
            opened,
            signature=sealed["signature"],
            seal=None,
        ),
        # Seals that do not hold for this group file.
        case("seal of a fork", "invalid_seal", unsealed, seal=fork),
        case("seal beyond the file", "invalid_seal", admitted, seal=fork),
        case("seal of another group", "invalid_seal", council, seal=stored("seal.json")),
        case("bad seal, no signature", "invalid_seal", revoked, seal=fork, signature="ring.json"),
        case("digest added", "invalid_seal", sealed, in_seal("/signatures", [zero, *digests])),
        case("digests removed", "invalid_seal", sealed, in_seal("/signatures", [])),
        case("digest changed in binary", "invalid_seal", binary, xor_seal(COUNT_OFFSET + 35, 1)),
        case("seal's group replaced", "invalid_seal", sealed, in_seal("/group_id", zero)),
        case("seal's roster replaced", "invalid_seal", sealed, in_seal("/roster_id", zero)),
        case("seal's number replaced", "invalid_seal", sealed, in_seal("/roster_number", 1)),
        case("seal's last number", "invalid_seal", sealed, in_seal("/roster_number", 2**32 - 1)),
        case(
            "seal moved to another roster",
            "invalid_seal",
            sealed,
            in_seal("/roster_number", 1),
            in_seal("/roster_id", load(sealed["signature"])["roster"]["id"]),
        ),
        case(
            "seal's proof", "invalid_seal", sealed, flip("/proof/openings/0/blinder", file="seal")
        ),
        case(
            "bad roster and bad seal",
            "invalid_roster",
            council,
            put("/name", "senate", "group"),
            seal=fork,
        ),
        # Not well formed.
        case("digests out of order", "malformed", sealed, in_seal("/signatures", digests[::-1])),
        case("digest twice", "malformed", sealed, in_seal("/signatures/1", digests[0])),
        case("short digest", "malformed", sealed, in_seal("/signatures/0", zero[2:])),
        case("number beyond 32 bits", "malformed", sealed, in_seal("/roster_number", 2**32)),
        case("unknown key in a seal", "malformed", sealed, in_seal("/comment", "")),
        case("seal in suite 2", "unsupported_version", sealed, in_seal("/suite", VOLE_SUITE_NAME)),
        case("too many digests", "over_limit", binary, xor_seal(COUNT_OFFSET + 1, 16)),
        case("binary seal truncated", "malformed", binary, edit("truncate", "seal", length=100)),
        case("binary seal with more", "malformed", binary, edit("append", "seal", text="\0")),
        case("no such seal", "missing_input", sealed, seal="absent.json"),
        case("group file as seal", "malformed", sealed, seal=revoked["group"]),
        case("seal as signature", "malformed", revoked, signature=stored("seal.bin")),
        case("slim credential as seal", "malformed", sealed, seal=stored("slim-credential.json")),
        case(
            "slim credential as group", "malformed", revoked, group=stored("slim-credential.json")
        ),
        case("handover as group", "malformed", revoked, group=stored("handover.asc")),
        case("seal without history", "valid", sealed, history=None),
        case("history with a roster", "usage", revoked, roster=1),
        case("history with a ring", "usage", revoked, group=None, ring="ring.json"),
    ]


if __name__ == "__main__":
    main("history", make_files, cases)
