"""Remakes the vectors of suite 2 from the sample wallet. See README.md before you do."""

import base64
import json
import os
import shutil
import sys
import tempfile
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

# First, as it puts the verifier and the tests' support on the path.
from generate import (
    AS_JSON,
    HERE,
    PASSPHRASE,
    SCOPE,
    case,
    edit,
    flip,
    load,
    new_user,
    put,
    ring_file_of,
    sign,
)
from oneof_verify import bech32m, lookup, vole_proof
from oneof_verify.circuits import KeyCircuit
from oneof_verify.files import Kind
from oneof_verify.suites import SUITE_NAME, VOLE_SUITE_NAME
from support import User
from vole_prover import prove

MANIFEST = "manifest-vole.json"
VOLE = ("--suite", "vole")
# The least that take `Select` in one piece of height 9, and in two halves.
LARGE_ROSTERS = {1: 257, 2: 513}


def encoded(data):
    return base64.b64encode(data).decode()


def restored_ada(scratch):
    ada = User(scratch / "ada", PASSPHRASE)
    ada.json("wallet", "restore", "wallet.backup")
    ada.json("wallet", "passwd", "--no-passphrase")
    return ada


def make_signatures(ada):
    for name, *options in [
        ("plain", "--plain"),
        ("ring", "--ring", "staff"),
        ("large-ring", "--ring", "large-ring.json"),
        ("scoped", "--ring", "staff", "--scope", SCOPE),
        ("group", "--group", "council"),
    ]:
        sign(ada, f"vole-{name}.sig.json", *options, "--key", "ada", *VOLE)


def make_openings(ada):
    for signature, suite, opening in [
        ("vole-group.sig.json", "vole", "vole-opening.json"),
        ("vole-group.sig.json", "kkw", "kkw-opening-of-vole.json"),
        ("group-older-compact.sig.json", "vole", "vole-opening-of-kkw.json"),
    ]:
        opened = ("message.txt", "-s", signature, "--group", "council")
        ada.json("open", *opened, "--proof", opening, "--suite", suite, *AS_JSON)


def make_large_group(scratch, ada):
    """Ada manages the group `assembly`, and signs under each of its large rosters."""
    crowd, first_file = new_user(scratch, "crowd"), scratch / "first.group"
    ada.json("group", "create", "assembly")
    ada.json("group", "export", "assembly", "-o", first_file)
    crowd.json("group", "import", first_file)

    def request(user, key):
        path = scratch / f"{key}.request"
        user.json("group", "request", "assembly", "--key", key, "--as", key, "-o", path)
        return path

    requests, admitted = [request(ada, "ada")], 0
    for number, members in LARGE_ROSTERS.items():
        for key in (f"member{n}" for n in range(len(requests), members)):
            crowd.json("key", "new", key)
            requests.append(request(crowd, key))
        made = ada.json("group", "admit", "assembly", *requests[admitted:])["credentials"]
        if not admitted:
            [own] = (credential for credential in made if credential["member"] == "ada")
            (scratch / "code").write_text(own["code"])
            ada.json("group", "join", own["path"], "--code-file", scratch / "code")
        admitted = members
        sign(ada, f"vole-large-group-{number}.sig.json", "--group", "assembly", *VOLE)
    ada.json("group", "export", "assembly", *AS_JSON, "-o", "large-group.json")


def make_circuit_proof(ada):
    (ada.home / "secret").write_text("0b\n")
    inputs = ("circuit.txt", "--secret", f"0={ada.home / 'secret'}", "--public", "1=09")
    ada.json("circuit", "prove", *inputs, "--system", "vole", *AS_JSON, "-o", "circuit-vole.json")


def make_signatures_of_fay():
    """The first is valid, which shows that the others fail for one grinding bit alone."""
    armored = Path("clear-secret-key.asc").read_text().splitlines()[1:-1]
    # After the header, the byte 0 and a digest (spec.md, 10).
    secret_key = base64.b64decode("".join(armored))[42:74]
    message = sha256(Path("message.txt").read_bytes()).digest()
    signature = load("vole-plain.sig.json") | {
        "signer": load("manifest.json")["sample"]["clear_key"]
    }
    for name, grinding_bits in [("late-counter", 0), ("bit-250", 1), ("bit-255", 32)]:
        proof = prove(secret_key, message, grinding_bits, first_counter=0xFEDC_BA98)
        signature["proof"] = {key: encoded(part) for key, part in asdict(proof).items()}
        Path(f"vole-{name}.sig.json").write_text(json.dumps(signature, indent=2) + "\n")


def make_files(scratch):
    """In a folder that has the files of suite 1. Returns the names of the new ones."""
    released, ada = set(Path().iterdir()), restored_ada(scratch)
    make_signatures(ada)
    make_openings(ada)
    make_large_group(scratch, ada)
    make_circuit_proof(ada)
    make_signatures_of_fay()
    for name in ("vole-ring.sig", "vole-group.sig", "vole-opening"):
        ada.json("export", f"{name}.json", "--format", "binary", "-o", f"{name}.bin")
    ada.json("export", "vole-plain.sig.json", "--format", "armor", "-o", "vole-plain.sig.asc")
    made = sorted(path.name for path in set(Path().iterdir()) - released)
    digests = {
        name: sha256(ada.run("export", name, "--format", "binary").stdout).hexdigest()
        for name in made
        if name.endswith(".json")
    }
    write_manifest({"binary_sha256": digests})
    return [*made, MANIFEST]


def part_of(vector, name):
    return base64.b64decode(load(vector)["proof"][name])


def as_ring_of(keys):
    """Edits that make a plain signature claim the ring of two keys, whose proofs are as long."""
    ring_edits = ring_file_of(sorted(keys, key=bech32m.decode_key))
    summary = next(each["value"] for each in ring_edits if each["path"] == "/ring")
    claims = [put("/kind", "ring"), put("/ring", summary), put("/cap_height", 1)]
    return [*ring_edits, edit("remove", path="/signer"), *claims]


def cases():
    sample = load("manifest.json")["sample"]
    ada, bob, zero = sample["people"]["Ada"], sample["people"]["Bob"], "00" * 32
    plain = {"signature": "vole-plain.sig.json", "signer": ada}
    fays = {"signer": sample["clear_key"]}
    ring = {"signature": "vole-ring.sig.json", "ring": "ring.json"}
    by_id = {"signature": "vole-ring.sig.json", "ring_id": load("ring.json")["ring"]["id"]}
    binary = {"signature": "vole-ring.sig.bin", "ring": "ring.bin"}
    large_ring = {"signature": "vole-large-ring.sig.json", "ring": "large-ring.json"}
    scoped = {"signature": "vole-scoped.sig.json", "ring": "ring.json", "scope": SCOPE}
    group = {"signature": "vole-group.sig.json", "group": "group.json"}
    opened = group | {"opening": "vole-opening.json"}
    all_binary = {key: value.replace(".json", ".bin") for key, value in opened.items()}
    kkw_plain = plain | {"signature": "plain.sig.json"}
    kkw_ring = ring | {"signature": "ring.sig.json"}
    kkw_compact = ring | {"signature": "ring-compact.sig.json"}
    kkw_group = group | {"signature": "group.sig.json"}
    kkw_older = group | {"signature": "group-older-compact.sig.json", "roster": 1}
    kkw_opened = kkw_older | {"opening": "vole-opening-of-kkw.json"}
    other_message = {"message": "other-message.txt"}

    parts = {
        name: part_of(plain["signature"], name) for name in load("vole-plain.sig.json")["proof"]
    }
    rows, values = vole_proof.all_rows(KeyCircuit.size), vole_proof.value_rows(KeyCircuit.size)
    all_corrections = 8 * len(parts["corrections"])
    one_correction = all_corrections // (vole_proof.TREES - 1)
    records = load("group.json")["records"]
    bobs_tracing = next(record["tracing"] for record in records if record["member"] == bob)
    ring_bytes = Path(binary["signature"]).stat().st_size
    ring_values = vole_proof.value_rows(lookup.ring_size(2, scoped=False))

    def changed_byte(offset, old, new, file="signature"):
        return edit("xor", file, offset=offset, mask=old ^ new)

    listed = [
        case("plain", "valid", plain),
        case("plain in armor", "valid", plain, signature="vole-plain.sig.asc"),
        case("counter not the first", "valid", fays, signature="vole-late-counter.sig.json"),
        case("ring", "valid", ring),
        case("ring in binary", "valid", binary),
        case("ring of 300", "valid", large_ring),
        case("scoped", "valid", scoped, old_tags=True),
        case(
            "tag of suite 1",
            "valid",
            scoped,
            put("/tag", load("scoped.sig.json")["tag"]),
            old_tags=True,
        ),
        case("group", "valid", group),
        *(
            case(
                f"group of {members}",
                "valid",
                {"signature": f"vole-large-group-{number}.sig.json", "group": "large-group.json"},
                roster=number,
            )
            for number, members in LARGE_ROSTERS.items()
        ),
        case("opening", "valid", opened),
        case("opening in binary", "valid", all_binary),
        case("opened in suite 1", "valid", group, opening="kkw-opening-of-vole.json", suite="vole"),
        case("opening of suite 1", "valid", kkw_opened, suite="kkw", compact=True),
        # The verifier insists.
        case("suite and form as demanded", "valid", ring, suite="vole", compact=True),
        case("group is compact", "valid", group, compact=True),
        case("suite 1 as demanded", "valid", kkw_compact, suite="kkw", compact=True),
        case("plain, suite 1 demanded", "wrong_suite", plain, suite="kkw"),
        case("ring, suite 1 demanded", "wrong_suite", ring, suite="kkw"),
        case("group, suite 1 demanded", "wrong_suite", group, suite="kkw"),
        case("plain of suite 1", "wrong_suite", kkw_plain, suite="vole"),
        case("group of suite 1 with an opening", "wrong_suite", kkw_opened, suite="vole"),
        case("ring not compact", "not_compact", kkw_ring, compact=True),
        case("group not compact", "not_compact", kkw_group, compact=True),
        case("kind before suite", "wrong_kind", ring, signature=plain["signature"], suite="kkw"),
        case("suite before form", "wrong_suite", kkw_ring, suite="vole", compact=True),
        case("form before ring", "not_compact", kkw_ring, ring="large-ring.json", compact=True),
        case("form before roster", "not_compact", kkw_group, roster=1, compact=True),
        case("compact with a signer", "usage", plain, compact=True),
        case("unknown suite demanded", "usage", plain, suite="zkboo"),
        # Sound files, but not what the verifier expects.
        case("plain, other message", "wrong_message", plain | other_message),
        case("ring, other message", "wrong_message", ring | other_message),
        case("group, other message", "wrong_message", group | other_message),
        case("other signer", "wrong_signer", plain, signer=bob),
        case("other ring", "wrong_ring", ring, ring="large-ring.json"),
        case("other ring id", "wrong_ring", by_id, ring_id=zero),
        case("ring by id alone", "ring_needed", by_id),
        case("other scope", "wrong_scope", scoped, scope="\u00e9lection 2"),
        case("other group", "wrong_group", group, group="large-group.json"),
        case("other roster", "wrong_roster", group, roster=1),
        case("opening of another signature", "wrong_opening", kkw_group, opening=opened["opening"]),
        # Well formed, but forged.
        *(
            case(f"grinding bit {n}", "invalid_proof", fays, signature=f"vole-bit-{n}.sig.json")
            for n in (250, 255)
        ),
        case("grinding bit flipped", "invalid_proof", plain, flip("/proof/challenge", 252)),
        *(
            case(f"{name} changed", "invalid_proof", plain, flip(f"/proof/{name}"))
            for name in parts
        ),
        *(
            case(f"end of {name} changed", "invalid_proof", plain, flip(f"/proof/{name}", bit))
            for name, bit in {
                "corrections": all_corrections - one_correction + rows - 1,
                "hashed_u": vole_proof.HASHED_BITS - 1,
                "masked_values": values - 1,
            }.items()
        ),
        case("signer replaced", "invalid_proof", plain, put("/signer", bob), signer=bob),
        case("message replaced", "invalid_proof", ring, put("/message_sha256", zero)),
        case("tag replaced", "invalid_proof", scoped, put("/tag", zero)),
        case("scope replaced", "invalid_proof", scoped, put("/scope", "x"), scope="x"),
        case("group tag replaced", "invalid_proof", group, put("/tag", zero)),
        case("tag salt replaced", "invalid_proof", group, put("/tag_salt", zero)),
        case(
            "plain relabelled as ring",
            "invalid_proof",
            ring | {"signature": plain["signature"]},
            *as_ring_of([ada, bob]),
        ),
        case(
            "another member blamed",
            "wrong_opening",
            opened,
            put("/entry", {"tracing": bobs_tracing, "member": bob}, "opening"),
        ),
        case("proof of opening changed", "wrong_opening", opened, flip("/proof/a1", 0, "opening")),
        # Not well formed.
        case("relabelled as suite 1", "malformed", plain, put("/suite", SUITE_NAME)),
        case("relabelled from suite 1", "malformed", kkw_compact, put("/suite", VOLE_SUITE_NAME)),
        case(
            "opening relabelled as suite 1",
            "malformed",
            opened,
            put("/suite", SUITE_NAME, "opening"),
        ),
        case(
            "scoped relabelled as ring",
            "malformed",
            scoped,
            put("/kind", "ring"),
            edit("remove", path="/scope"),
            edit("remove", path="/tag"),
            scope=None,
        ),
        case("version 2", "unsupported_version", plain, put("/version", 2)),
        *(
            case(f"kind {name}", "unsupported_version", plain, put("/kind", name))
            for name in (Kind(number).name.lower() for number in range(6, 12))
        ),
        case("ring file", "unsupported_version", ring, put("/suite", VOLE_SUITE_NAME, "ring")),
        case("group file", "unsupported_version", group, put("/suite", VOLE_SUITE_NAME, "group")),
        case("circuit proof as signature", "malformed", plain, signature="circuit-vole.json"),
        *(
            case(
                f"{name} with cap height {height}", "malformed", inputs, put("/cap_height", height)
            )
            for name, inputs in {"ring": ring, "group": group}.items()
            for height in (0, 1, 3)
        ),
        case("revision in JSON", "malformed", plain, put("/revision", 1)),
        case("unknown key in a proof", "malformed", plain, put("/proof/comment", "")),
        case("missing part", "malformed", plain, edit("remove", path="/proof/counter")),
        case("counter as a number", "malformed", plain, put("/proof/counter", 0)),
        *(
            case(f"{length} {name}", "malformed", plain, put(f"/proof/{name}", encoded(changed)))
            for name, part in parts.items()
            for length, changed in {"short": part[:-1], "long": part + b"\0"}.items()
            # Each of the others would put thousands of characters in the manifest.
            if len(part) < 1000
        ),
        case("no corrections", "malformed", plain, put("/proof/corrections", "")),
        case(
            "one correction",
            "malformed",
            plain,
            put("/proof/corrections", encoded(bytes(one_correction // 8))),
        ),
        case("seeds of one tree", "malformed", plain, put("/proof/seeds", encoded(bytes(320)))),
        case(
            "unused bit of the first correction",
            "malformed",
            plain,
            flip("/proof/corrections", rows),
        ),
        case(
            "unused bit of the last correction",
            "malformed",
            plain,
            flip("/proof/corrections", all_corrections - 1),
        ),
        case("unused value bit", "malformed", plain, flip("/proof/masked_values", values)),
        case(
            "unused value bit of a ring",
            "malformed",
            ring,
            flip("/proof/masked_values", ring_values),
        ),
        # Bytes 7 to 9 are suite, kind and revision, 78 the cap height, and 79 to 110 the message.
        case("binary suite 3", "unsupported_version", binary, changed_byte(7, 2, 3)),
        # The revision is then the top byte of `members`.
        case("binary suite 1", "over_limit", binary, changed_byte(7, 2, 1)),
        case("binary kind 6", "unsupported_version", binary, changed_byte(8, 2, 6)),
        case("binary kind 9", "unsupported_version", binary, changed_byte(8, 2, 9)),
        case("binary revision 0", "unsupported_version", binary, changed_byte(9, 1, 0)),
        case("binary revision 2", "unsupported_version", binary, changed_byte(9, 1, 2)),
        case(
            "binary opening of revision 2",
            "unsupported_version",
            all_binary,
            changed_byte(9, 1, 2, "opening"),
        ),
        case("binary cap height 0", "malformed", binary, changed_byte(78, 2, 0)),
        case("binary message", "invalid_proof", binary, edit("xor", offset=79, mask=1)),
        case("binary without a revision", "malformed", binary, edit("truncate", length=9)),
        case("binary truncated", "malformed", binary, edit("truncate", length=ring_bytes - 1)),
        case("binary with a byte more", "malformed", binary, edit("append", text="\0")),
    ]
    return [each | {"name": f"vole: {each['name']}"} for each in listed]


def write_manifest(sample):
    lines = ",\n  ".join(map(json.dumps, cases()))
    Path(MANIFEST).write_text(
        f'{{\n "sample": {json.dumps(sample)},\n "cases": [\n  {lines}\n ]\n}}\n'
    )


def copy_suite_1(folder):
    """All files but those that this script makes."""
    for file in HERE.iterdir():
        if file.is_file() and "vole" not in file.name and file.name != "large-group.json":
            shutil.copyfile(file, Path(folder, file.name))


def main(options):
    if options == ["--manifest-only"]:
        os.chdir(HERE)
        write_manifest(load(MANIFEST)["sample"])
    elif options == ["--all"]:
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as folder:
            copy_suite_1(folder)
            os.chdir(folder)
            for name in make_files(Path(scratch)):
                shutil.copyfile(name, HERE / name)
    else:
        sys.exit("usage: generate_vole.py --manifest-only | --all")


if __name__ == "__main__":
    main(sys.argv[1:])
