"""Remakes the vectors with the program that ONEOF_BINARY names. See README.md before you do."""

import base64
import itertools
import json
import os
import shutil
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent), str(HERE.parent.parent / "verifier")]

from oneof_verify import bech32m, merkle, proof, trees  # noqa: E402
from oneof_verify.files import RosterHeader, Summary, ring_id  # noqa: E402
from support import User, strangers, write_ring  # noqa: E402

PASSPHRASE = "sample passphrase, caf\u00e9"
SCOPE = "\u00e9lection 1"
AS_JSON = ("--format", "json")
ZERO_BASE64 = base64.b64encode(bytes(32)).decode()
CIRCUIT = "4 12\n2 4 4\n1 4\n\n2 1 0 4 8 AND\n2 1 1 2 9 AND\n2 1 3 7 10 XOR\n1 1 0 11 INV\n"


def new_user(scratch, name, passphrase=None):
    user = User(scratch / name, passphrase)
    user.json("init", *([] if passphrase else ["--no-passphrase"]))
    user.public_key = user.json("key", "new", name)["public_key"]
    return user


def sign(user, path, *options):
    user.json("sign", "message.txt", *options, *AS_JSON, "-o", path)


def make_ring_files(ada, bob):
    ada.json("key", "new", "spare")
    ada.json("contact", "add", "bob", bob.public_key)
    ada.json("ring", "create", "staff", "ada", "bob", *strangers(1))
    ada.json("ring", "export", "staff", "--names", *AS_JSON, "-o", "ring.json")
    write_ring(ada.home / "large.txt", [ada.public_key, *strangers(299)])
    ada.json("ring", "export", ada.home / "large.txt", *AS_JSON, "-o", "large-ring.json")
    sign(ada, "plain.sig.json", "--plain", "--key", "ada")
    sign(ada, "ring.sig.json", "--ring", "staff")
    sign(ada, "ring-compact.sig.json", "--ring", "staff", "--compact")
    sign(ada, "large-ring-compact.sig.json", "--ring", "large-ring.json", "--compact")
    sign(ada, "scoped.sig.json", "--ring", "staff", "--scope", SCOPE)


def make_group_files(scratch, users):
    """Ada manages the group. Cy signs under roster 1, is opened and revoked. Eve still waits."""
    ada, first_file = users["ada"], scratch / "first.group"
    ada.json("group", "create", "council")
    ada.json("group", "export", "council", "-o", first_file)
    for name, user in users.items():
        if user is not ada:
            user.json("group", "import", first_file)
        options = ("--key", name, "--as", name.title(), *AS_JSON, "-o", scratch / f"{name}.request")
        user.json("group", "request", "council", *options)
    shutil.copy(scratch / "eve.request", "join-request.json")
    admitted = ["ada", "bob", "cy", "di"]
    ada.json("group", "admit", "council", *(scratch / f"{name}.request" for name in admitted))

    def join(name, path):
        made = ada.json("group", "credential", "council", name.title(), *AS_JSON, "-o", path)
        Path("credential-code.txt").write_text(made["credentials"][0]["code"] + "\n")
        users[name].json("group", "join", path, "--code-file", "credential-code.txt")

    join("cy", scratch / "cy.credential")
    sign(users["cy"], "group-older-compact.sig.json", "--group", "council", "--compact")
    opened = ("message.txt", "-s", "group-older-compact.sig.json", "--group", "council")
    ada.json("open", *opened, "--reason", "a sample", "--proof", "opening.json", *AS_JSON)
    ada.json("group", "revoke", "council", "Cy")
    ada.json("group", "export", "council", *AS_JSON, "-o", "group.json")
    join("ada", "credential.json")
    sign(ada, "group.sig.json", "--group", "council")


def make_unprotected_files(scratch):
    """Fay has no passphrase, and encrypts nothing."""
    fay = new_user(scratch, "fay")
    fay.json("key", "export", "fay", "--unencrypted", "-o", "clear-secret-key.asc")
    fay.json("wallet", "backup", "--unencrypted", "-o", "clear-wallet.backup")
    return fay.public_key


def make_circuit_proofs(user):
    Path("circuit.txt").write_text(CIRCUIT)
    (user.home / "secret").write_text("0b\n")
    inputs = ("circuit.txt", "--secret", f"0={user.home / 'secret'}", "--public", "1=09")
    for system, *options in [
        ("kkw", "--soundness", "128", "--parties", "4"),
        ("zkboo", "--soundness", "16"),
    ]:
        written = (*AS_JSON, "-o", f"circuit-{system}.json")
        user.json("circuit", "prove", *inputs, "--system", system, *options, *written)


def binary_digests(user):
    """They hold every binary form fixed, without a second copy of each file."""
    names = sorted(path.name for path in Path().glob("*.json") if path.stem != "manifest")
    return {
        n: sha256(user.run("export", n, "--format", "binary").stdout).hexdigest() for n in names
    }


def make_files(scratch):
    Path("message.txt").write_text("One of us wrote this.\n")
    Path("other-message.txt").write_text("None of us wrote this.\n")
    ada = new_user(scratch, "ada", PASSPHRASE)
    users = {"ada": ada} | {name: new_user(scratch, name) for name in ("bob", "cy", "di", "eve")}
    make_ring_files(ada, users["bob"])
    make_group_files(scratch, users)
    for name in ("ring", "group", "ring-compact.sig", "group-older-compact.sig", "opening"):
        ada.json("export", f"{name}.json", "--format", "binary", "-o", f"{name}.bin")
    for name in ("ring", "plain.sig"):
        ada.json("export", f"{name}.json", "--format", "armor", "-o", f"{name}.asc")
    ada.json("key", "export", "ada", "-o", "secret-key.asc")
    ada.json("wallet", "backup", "-o", "wallet.backup")
    shutil.copy(ada.wallet, "wallet.db")
    make_circuit_proofs(ada)
    return {
        "passphrase": PASSPHRASE,
        "keys": {key["name"]: key["public_key"] for key in ada.json("key", "list")["keys"]},
        "people": {name.title(): user.public_key for name, user in users.items()},
        "clear_key": make_unprotected_files(scratch),
        "binary_sha256": binary_digests(ada),
    }


def load(name):
    return json.loads(Path(name).read_text())


def edit(operation, file="signature", **details):
    return {"file": file, "operation": operation, **details}


def put(path, value, file="signature"):
    return edit("set", file, path=path, value=value)


def flip(path, bit=0, file="signature"):
    return edit("flip", file, path=path, bit=bit)


def replace(old, new):
    return edit("replace", old=old, new=new)


def case(name, expect, inputs, *edits, **other_inputs):
    """An input of None is left out."""
    inputs = {"message": "message.txt"} | inputs | other_inputs
    inputs = {key: value for key, value in inputs.items() if value is not None}
    return {"name": name, "expect": expect, "inputs": inputs, "edits": list(edits)}


def summary_of(fields):
    return Summary(fields["members"], *(bytes.fromhex(fields[k]) for k in ("root", "contents")))


def ring_with(**changes):
    """The ring's fields after a change, with an id that fits them."""
    fields = load("ring.json")["ring"] | changes
    return fields | {"id": ring_id(summary_of(fields)).hex()}


def roster_with(group_id, **changes):
    """The newest roster's fields after a change, with an id that fits them."""
    fields = load("group.json")["roster"] | changes
    previous = bytes.fromhex(fields["previous"])
    header = RosterHeader(bytes.fromhex(group_id), fields["number"], previous, summary_of(fields))
    return fields | {"id": header.id.hex()}


def ring_file_of(keys):
    """Edits that put these keys, as they come, in the ring file, with a summary that fits them."""
    leaves = tuple(map(bech32m.decode_key, keys))
    root, contents = merkle.caps(leaves)[0][0], sha256(b"".join(leaves))
    summary = ring_with(members=len(keys), root=root.hex(), contents=contents.hexdigest())
    fields = {"/ring": summary, "/keys": keys, "/names": [""] * len(keys)}
    return [put(path, value, "ring") for path, value in fields.items()]


def with_unused_bit(key):
    """The same 32 bytes, with a checksum that fits."""
    symbols = [bech32m.ALPHABET.index(character) for character in key[6:-6]]
    symbols[-1] |= 1
    checksum = bech32m.residue_of(symbols + [0] * 6) ^ bech32m.BECH32M_RESIDUE
    symbols += [checksum >> shift & 31 for shift in range(25, -1, -5)]
    return key[:6] + "".join(bech32m.ALPHABET[symbol] for symbol in symbols)


def long_challenge(vector):
    """33 bytes that ask for as many seeds as the proof has, so that no other length is wrong."""
    seeds = len(base64.b64decode(load(vector)["proof"]["master_seeds"])) // 32
    for challenge in (number.to_bytes(33) for number in itertools.count()):
        if len(trees.cover(proof.EXECUTIONS, proof.hidden_parties(challenge))) == seeds:
            return base64.b64encode(challenge).decode()


def cases(people):
    ada, bob, zero = people["Ada"], people["Bob"], "00" * 32
    staff, council = load("ring.json"), load("group.json")
    plain = {"signature": "plain.sig.json", "signer": ada}
    ring = {"signature": "ring.sig.json", "ring": "ring.json"}
    by_id = {"signature": "ring.sig.json", "ring_id": staff["ring"]["id"]}
    compact = {"signature": "ring-compact.sig.json", "ring": "ring.json"}
    binary = {"signature": "ring-compact.sig.bin", "ring": "ring.bin"}
    large = {"signature": "large-ring-compact.sig.json", "ring": "large-ring.json"}
    scoped = {"signature": "scoped.sig.json", "ring": "ring.json", "scope": SCOPE}
    group = {"signature": "group.sig.json", "group": "group.json"}
    older = {"signature": "group-older-compact.sig.json", "group": "group.json", "roster": 1}
    opened = older | {"opening": "opening.json"}
    all_binary = {key: str(value).replace(".json", ".bin") for key, value in opened.items()}
    first = "/proof/openings/0"
    four_members = ring_with(members=4)
    revoked = [record["revoked"] for record in council["records"]].index(2)
    bobs_record = next(record for record in council["records"] if record["member"] == bob)
    bobs_entry = {"tracing": bobs_record["tracing"], "member": bob}
    mistyped = ada[:-1] + ("q" if ada[-1] != "q" else "p")
    kelvin = next(key for key in strangers(9) if "k" in key).upper().replace("K", "\u212a")
    forked = roster_with(council["group_id"], previous=zero)
    kept = [record["revoked"] for record in council["records"]].index(0)

    return [
        case("plain", "valid", plain),
        case("plain in armor", "valid", plain, signature="plain.sig.asc"),
        case("signer in capitals", "valid", plain, signer=ada.upper()),
        case("ring", "valid", ring),
        case("ring by its id", "valid", by_id),
        case("ring file in armor", "valid", ring, ring="ring.asc"),
        case("compact ring", "valid", compact),
        case("compact ring in binary", "valid", binary),
        case("compact ring of 300", "valid", large),
        case("scoped", "valid", scoped, old_tags=True),
        case("scope typed decomposed", "valid", scoped, scope="e\u0301lection 1", old_tags=True),
        case("group", "valid", group),
        case("compact group under an older roster", "valid", older),
        case("opening", "valid", opened),
        case("opening in binary", "valid", all_binary, roster=1),
        case("escape in a key", "valid", plain, replace('"kind"', '"\\u006bind"')),
        case("byte order mark", "valid", plain, replace("{", "\ufeff{")),
        # Sound files, but not what the verifier expects.
        case("plain, other message", "wrong_message", plain, message="other-message.txt"),
        case("ring, other message", "wrong_message", ring, message="other-message.txt"),
        case("group, other message", "wrong_message", group, message="other-message.txt"),
        case("opening, other message", "wrong_message", opened, message="other-message.txt"),
        case("other signer", "wrong_signer", plain, signer=bob),
        case("other ring", "wrong_ring", ring, ring="large-ring.json"),
        case("other ring id", "wrong_ring", by_id, ring_id=zero),
        case("compact by id alone", "ring_needed", by_id, signature=compact["signature"]),
        case("other scope", "wrong_scope", scoped, scope="\u00e9lection 2"),
        case("scope not expected", "wrong_scope", scoped, scope=None),
        case("scope missing", "wrong_scope", ring, scope=SCOPE),
        case("older roster not named", "wrong_roster", older, roster=None, newest=True),
        case("newest roster not wanted", "wrong_roster", group, roster=1),
        case("empty roster", "wrong_roster", group, roster=0),
        case("unknown roster", "missing_input", group, roster=3),
        case("no such file", "missing_input", plain, signature="absent.json"),
        case("plain as ring", "wrong_kind", ring, signature=plain["signature"]),
        case("ring as group", "wrong_kind", group, signature=ring["signature"]),
        case("group as plain", "wrong_kind", plain, signature=group["signature"]),
        case("opening of another signature", "wrong_opening", group, opening="opening.json"),
        case("ring file as signature", "malformed", ring, signature="ring.json"),
        case("credential as group file", "malformed", group, group="credential.json"),
        case("signature as opening", "malformed", older, opening="group.sig.json"),
        case("mistyped signer", "malformed", plain, signer=mistyped),
        case("signer with a Kelvin sign for K", "malformed", plain, signer=kelvin),
        case("unused bit of a key", "malformed", plain, signer=with_unused_bit(ada)),
        case("empty scope", "malformed", scoped, scope=""),
        case("scope with a signer", "usage", plain, scope=SCOPE),
        case("roster with a ring", "usage", ring, roster=1),
        case("opening with a ring", "usage", ring, opening="opening.json"),
        case("roster with a sign", "usage", older, roster="+1"),
        case("roster in other digits", "usage", older, roster="\u0661"),
        case("roster beyond any group", "usage", group, roster=65_536),
        case("nothing to check against", "usage", ring, ring=None),
        # Well formed, but forged.
        case("signer replaced", "invalid_proof", plain, put("/signer", bob), signer=bob),
        case("message replaced", "invalid_proof", ring, put("/message_sha256", zero)),
        case("tag replaced", "invalid_proof", scoped, put("/tag", zero)),
        case("group tag replaced", "invalid_proof", older, put("/tag", zero)),
        case("scope replaced", "invalid_proof", scoped, put("/scope", "x"), scope="x"),
        case(
            "members raised and believed",
            "invalid_proof",
            by_id,
            put("/ring", four_members),
            ring_id=four_members["id"],
        ),
        case("master seed", "invalid_proof", plain, flip("/proof/master_seeds")),
        case("online hash", "invalid_proof", plain, flip("/proof/online_hashes")),
        *(
            case(part.replace("_", " "), "invalid_proof", plain, flip(f"{first}/{part}"))
            for part in load("plain.sig.json")["proof"]["openings"][0]
        ),
        case(
            "other group",
            "wrong_group",
            group,
            put("/group_id", zero),
            put("/roster", roster_with(zero)),
        ),
        case("forked roster", "wrong_roster", group, put("/roster", forked)),
        case("group renamed", "invalid_roster", group, put("/name", "senate", "group")),
        case("digest replaced", "wrong_opening", opened, put("/signature_sha256", zero, "opening")),
        case(
            "revocation undone",
            "invalid_roster",
            group,
            put(f"/records/{revoked}/revoked", 0, "group"),
        ),
        case(
            "another member blamed", "wrong_opening", opened, put("/entry", bobs_entry, "opening")
        ),
        case(
            "outsider blamed",
            "wrong_opening",
            opened,
            put("/entry/member", people["Eve"], "opening"),
        ),
        # Not well formed.
        case("version 2", "unsupported_version", plain, put("/version", 2)),
        case("version 2, new key", "unsupported_version", plain, put("/version", 2), put("/x", 1)),
        *(
            case(
                f"version 2, {number}",
                "malformed",
                plain,
                replace('"version": 1', f'"version": 2, "x": {number}'),
            )
            for number in ("0.5", "NaN", 2**64)
        ),
        case("unknown suite", "unsupported_version", plain, put("/suite", "other")),
        case("unknown kind", "unsupported_version", plain, put("/kind", "threshold")),
        case("version 0", "malformed", plain, put("/version", 0)),
        case("other format", "malformed", plain, put("/format", "other")),
        case("unknown key", "malformed", plain, put("/comment", "trust me")),
        case("unknown key in a proof", "malformed", plain, put(f"{first}/comment", "")),
        case("unknown key beside the salt", "malformed", plain, put("/proof/comment", "")),
        case("unknown key in a summary", "malformed", ring, put("/ring/comment", "")),
        case("unknown key in an entry", "malformed", opened, put("/entry/comment", "", "opening")),
        case("missing key", "malformed", plain, edit("remove", path="/signer")),
        case("duplicate key", "malformed", plain, replace("{", '{"kind": "plain",')),
        case("true for 1", "malformed", plain, put("/version", True)),
        case("fraction", "malformed", plain, replace('"version": 1', '"version": 1.0')),
        case("minus zero", "malformed", ring, replace('"cap_height": 0', '"cap_height": -0')),
        case("half a surrogate pair", "malformed", scoped, replace("lection", "\\ud800")),
        case("text after the object", "malformed", plain, edit("append", text="{}")),
        case("NUL after the object", "malformed", plain, edit("append", text="\0")),
        case("truncated JSON", "malformed", plain, edit("truncate", length=1000)),
        case("hexadecimal in capitals", "malformed", plain, put("/message_sha256", "AB" * 32)),
        case("key in capitals", "malformed", plain, put("/signer", ada.upper())),
        case("base64 unpadded", "malformed", plain, put("/proof/salt", ZERO_BASE64[:-1])),
        case("base64 not canonical", "malformed", plain, put("/proof/salt", "A" * 42 + "B=")),
        case("short proof part", "malformed", plain, put(f"{first}/party_seeds", ZERO_BASE64)),
        *(
            case(f"33 bytes in {path}", "malformed", plain, put(path, "A" * 44))
            for path in ("/proof/salt", f"{first}/hidden_commitment", f"{first}/blinder")
        ),
        case(
            "long challenge",
            "malformed",
            plain,
            put("/proof/challenge", long_challenge("plain.sig.json")),
        ),
        case("one master seed", "malformed", plain, put("/proof/master_seeds", ZERO_BASE64)),
        case("one online hash", "malformed", plain, put("/proof/online_hashes", ZERO_BASE64)),
        case("43 openings", "malformed", plain, edit("remove", path=first)),
        case("unused gate bit", "malformed", plain, flip(f"{first}/masked_gates", 1743)),
        case("unused correction bit", "malformed", plain, flip(f"{first}/corrections", 1740)),
        case("unused witness bit", "malformed", compact, flip(f"{first}/masked_witness", 258)),
        case("ring id does not follow", "malformed", ring, put("/ring/id", zero)),
        case("roster id does not follow", "malformed", group, put("/roster/id", zero)),
        case("cap above the depth", "malformed", compact, put("/cap_height", 3)),
        case("one member", "malformed", ring, put("/ring", ring_with(members=1))),
        case("too many members", "over_limit", ring, put("/ring", ring_with(members=2**20 + 1))),
        case("members beyond 32 bits", "malformed", ring, put("/ring/members", 2**32)),
        case("scope too long", "over_limit", scoped, put("/scope", "\u00e9" * 513)),
        case("keys out of order", "malformed", ring, put("/keys", staff["keys"][::-1], "ring")),
        case("root of other keys", "malformed", ring, put("/ring", ring_with(root=zero), "ring")),
        case(
            "contents of others", "malformed", ring, put("/ring", ring_with(contents=zero), "ring")
        ),
        case("more members than keys", "malformed", ring, put("/ring", four_members, "ring")),
        case("tree of unsorted keys", "malformed", ring, *ring_file_of(staff["keys"][::-1])),
        case("tree with a key twice", "malformed", ring, *ring_file_of([ada, ada])),
        case("tree of no keys", "malformed", ring, *ring_file_of([])),
        case("a name short", "malformed", ring, edit("remove", "ring", path="/names/0")),
        case("group name too long", "over_limit", group, put("/name", "x" * 257, "group")),
        case("group without a name", "malformed", group, put("/name", "", "group")),
        case(
            "no roster",
            "malformed",
            group,
            put("/rosters", [], "group"),
            put("/records", [], "group"),
        ),
        case("newest roster does not follow", "malformed", group, put("/roster", forked, "group")),
        case(
            "group id does not follow",
            "malformed",
            group,
            put("/group_id", zero, "group"),
            put("/roster", roster_with(zero), "group"),
        ),
        case("joined in roster 0", "malformed", group, put("/records/0/joined", 0, "group")),
        case("revoked on joining", "malformed", group, put("/records/0/revoked", 1, "group")),
        case("joined too late", "malformed", group, put(f"/records/{kept}/joined", 3, "group")),
        case("revoked too late", "malformed", group, put("/records/0/revoked", 3, "group")),
        case("record twice", "malformed", group, put("/records/1", council["records"][0], "group")),
        # Bytes 0 to 5 are the magic, 6 to 8 version, suite and kind, and 78 to 109 the message.
        case("binary magic", "malformed", binary, edit("xor", offset=1, mask=1)),
        case("binary version 0", "malformed", binary, edit("xor", offset=6, mask=1)),
        case("binary version 2", "unsupported_version", binary, edit("xor", offset=6, mask=3)),
        case("binary suite 2", "unsupported_version", binary, edit("xor", offset=7, mask=3)),
        case("binary kind 255", "unsupported_version", binary, edit("xor", offset=8, mask=253)),
        case("binary message", "invalid_proof", binary, edit("xor", offset=78, mask=1)),
        case("binary truncated", "malformed", binary, edit("truncate", length=30_000)),
        case("binary with a byte more", "malformed", binary, edit("append", text="\0")),
    ]


def write_manifest(sample):
    """One case on each line, so that a change shows as one."""
    lines = ",\n  ".join(json.dumps(each) for each in cases(sample["people"]))
    text = f'{{\n "sample": {json.dumps(sample)},\n "cases": [\n  {lines}\n ]\n}}\n'
    Path("manifest.json").write_text(text)


def main(options):
    if options == ["--manifest-only"]:
        os.chdir(HERE)
        write_manifest(load("manifest.json")["sample"])
    elif options == ["--all"]:
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as made:
            os.chdir(made)
            write_manifest(make_files(Path(scratch)))
            for file in Path(made).iterdir():
                shutil.copyfile(file, HERE / file.name)
    else:
        sys.exit("usage: generate.py --manifest-only | --all")


if __name__ == "__main__":
    main(sys.argv[1:])
