"""Runs one set of inputs through both verifiers, and makes the edits of the manifests."""

import base64
import contextlib
import functools
import io
import json
from pathlib import Path

import quick_aes
from oneof_verify import (
    bundles,
    cli,
    ed25519,
    kkw,
    merkle,
    polls,
    reading,
    reading_bundles,
    simulation,
    ssh,
    streams,
    tellers,
    trees,
    vole,
)
from oneof_verify.circuits import KeyCircuit
from oneof_verify.failure import Failure
from support import ROOT, strangers

VECTORS = ROOT / "tests" / "vectors"
MANIFEST = json.loads((VECTORS / "manifest.json").read_text())
MANIFESTS = [
    MANIFEST,
    *(json.loads(path.read_text()) for path in sorted(VECTORS.glob("manifest-*.json"))),
]
LISTED_CASES = [case for manifest in MANIFESTS for case in manifest["cases"]]
CASES = {case["name"]: case for case in LISTED_CASES}
BINARY_SHA256 = {
    vector: digest
    for manifest in MANIFESTS
    for vector, digest in manifest["sample"]["binary_sha256"].items()
}
FILE_INPUTS = (
    "message",
    "signature",
    "ring",
    "group",
    "opening",
    "seal",
    "poll",
    "ballot",
    "envelope",
    "bundle",
)
SAMPLE_OF_KIND = {
    "plain": "plain.sig.json",
    "ring": "ring.sig.json",
    "scoped_ring": "scoped.sig.json",
    "scoped_signature": "defaults/kkw-scoped.sig.json",
    "group": "group.sig.json",
    "opening": "opening.json",
    "roster": "group.json",
    "join_request": "join-request.json",
    "credential": "credential.json",
    "key_ring": "ring.json",
    "seal": "history/seal.json",
    "slim_credential": "history/slim-credential.json",
}
VOLE_SAMPLE_OF_KIND = {
    "plain": "vole-plain.sig.json",
    "ring": "vole-ring.sig.json",
    "scoped_ring": "vole-scoped.sig.json",
    "scoped_signature": "defaults/scoped.sig.json",
    "group": "vole-group.sig.json",
    "opening": "vole-opening.json",
    "circuit_proof": "circuit-vole.json",
}
# These are large, so test_rosters.py has lighter tests for them.
HISTORY_SAMPLE_OF_KIND = {
    "group_file": "rosters/board-6.json",
    "group_credential": "rosters/credential.json",
    "published_ring": "rosters/staff.json",
}
SSH_AND_ELECTION_SAMPLE_OF_KIND = {
    "ssh_ring": "ssh/team.sig.json",
    "paper_poll": "elections/poll.json",
    "paper_ballot": "elections/open-ballot.json",
    "teller": "elections/teller.json",
    "envelope": "elections/envelope.json",
    "bundle": "elections/last.json",
}
# test_letters.py has the files of these kinds.
LETTER_KINDS = ("pen_signature", "claim", "cosignature", "poll", "ballot", "attached_signature")
SAMPLES = [*SAMPLE_OF_KIND.items(), *VOLE_SAMPLE_OF_KIND.items()]

VERIFIERS_OWN_AES, streams.aes_ctr = streams.aes_ctr, quick_aes.aes_ctr

# Pure functions that are slow, and that most cases call with the same arguments.
kkw.expand_execution = functools.cache(kkw.expand_execution)
kkw.check_unopened = functools.cache(kkw.check_unopened)
kkw.check_opened = functools.cache(kkw.check_opened)
vole.expand_tree = functools.cache(vole.expand_tree)
vole.expand_trees = functools.cache(vole.expand_trees)
vole.b_of_gates_and_outputs = functools.cache(vole.b_of_gates_and_outputs)
vole.recomputed_challenge = functools.cache(vole.recomputed_challenge)
merkle.compress_pairs = functools.cache(merkle.compress_pairs)
ed25519.multiply = functools.cache(ed25519.multiply)
ed25519.decode = functools.cache(ed25519.decode)
trees.is_empty = functools.cache(trees.is_empty)


def corrections_once(circuit, tapes, compute=simulation.corrections):
    """The proofs of kkw_prover.py all have the same tapes, but each leaves out a different few."""
    if circuit != KeyCircuit():
        return compute(circuit, tapes)
    if new := [tape for tape in tapes if tape not in KEY_CORRECTIONS]:
        KEY_CORRECTIONS.update(zip(new, compute(circuit, new), strict=True))
    return [KEY_CORRECTIONS[tape] for tape in tapes]


KEY_CORRECTIONS = {}
simulation.corrections = corrections_once


def load(vector):
    return json.loads((VECTORS / vector).read_text())


def inputs_of(case_name):
    inputs = CASES[case_name]["inputs"]
    return {key: VECTORS / value if key in FILE_INPUTS else value for key, value in inputs.items()}


def outcome(name):
    """The exit status and the class, as section 11 of the specification pairs them."""
    if name.startswith(("wrong_", "invalid_", "no_", "not_", "old_", "since_")):
        return 1, name
    return {"valid": 0, "usage": 2, "out_of_turn": 4}.get(name, 3), name


def options(inputs, ring_id_option):
    words = []
    for key, value in inputs.items():
        if value is True:
            words.append("--" + key.replace("_", "-"))
        elif key not in ("message", "signature"):
            words += [
                ring_id_option if key == "ring_id" else "--" + key.replace("_", "-"),
                str(value),
            ]
    return words


def run_for_outcome(user, *words):
    done = user.run("--json", *words, status=None)
    result = json.loads(done.stdout)
    return done.returncode, "valid" if result["ok"] else result["error"]["code"]


def program_says_of_vote(user, words, accepted):
    """A rejected ballot or envelope is listed with its class, and leaves no valid ballot."""
    result = user.json("poll", *words, status=None)
    if result["ok"]:
        assert result[accepted] == 1
        return outcome("valid")
    if result["error"]["code"] != "no_valid_ballot":
        return outcome(result["error"]["code"])
    [rejected] = result["rejected"]
    return outcome(rejected["error"]["code"])


def python_says_of_poll(inputs):
    try:
        poll = reading.read_poll(inputs["poll"].read_bytes())
        tellers.verify_tellers(poll)
        if "bundle" in inputs:
            bundles.count_bundle(poll, reading_bundles.read_bundle(inputs["bundle"].read_bytes()))
        elif "envelope" in inputs:
            envelope = reading_bundles.read_envelope(inputs["envelope"].read_bytes())
            bundles.verify_envelope(envelope, poll)
        else:
            polls.check_takes_loose_ballots(poll)
            polls.verify_ballot(reading.read_ballot(inputs["ballot"].read_bytes()), poll)
    except Failure as failure:
        return failure.code.exit_status, failure.code
    return outcome("valid")


def program_says(user, inputs):
    if "bundle" in inputs:
        return run_for_outcome(user, "poll", "count", inputs["poll"], inputs["bundle"])
    if "envelope" in inputs:
        words = ("collect", inputs["poll"], inputs["envelope"], "-o", "collected", "--force")
        return program_says_of_vote(user, words, "envelopes")
    if "ballot" in inputs:
        return program_says_of_vote(user, ("count", inputs["poll"], inputs["ballot"]), "voters")
    files = (inputs["message"], "-s", inputs["signature"])
    return run_for_outcome(user, "verify", *files, *options(inputs, "--ring"))


def python_words(inputs):
    return [str(inputs["message"]), str(inputs["signature"]), *options(inputs, "--ring-id")]


def python_says(inputs):
    if "poll" in inputs:
        return python_says_of_poll(inputs)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        status = cli.main(python_words(inputs))
    return status, printed.getvalue().removesuffix("\n").removesuffix(f"\n{ssh.NOT_POST_QUANTUM}")


def assert_both_say(expected, user, inputs):
    assert program_says(user, inputs) == outcome(expected)
    assert python_says(inputs) == outcome(expected)


def locate(document, pointer):
    """The object or array that holds the value at a JSON pointer, and its key there."""
    holder, key = [document], 0
    for step in pointer.split("/")[1:]:
        holder = holder[key]
        key = int(step) if isinstance(holder, list) else step
    return holder, key


def pointers(value, pointer="", last_item_only=False):
    """Every value below this one. Of a proof's openings, the last always stands for all."""
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        if isinstance(value, list) and (last_item_only or pointer.endswith("/proof/openings")):
            keys = keys[-1:]
        for key in keys:
            yield f"{pointer}/{key}", value[key]
            yield from pointers(value[key], f"{pointer}/{key}", last_item_only)


def setting(key, pointer, value):
    return {"file": key, "operation": "set", "path": pointer, "value": value}


def smallest_change(key, pointer, value):
    """Keeps the value's type and spelling, so that more than the syntax has to refuse it."""
    if isinstance(value, int):
        return setting(key, pointer, value + 1)
    if pointer.startswith("/proof/"):
        return {"file": key, "operation": "flip", "path": pointer, "bit": 0}
    if value.startswith("oneof1"):
        return setting(key, pointer, strangers(1, seed=1)[0])
    return setting(key, pointer, value[:-1] + ("1" if value.endswith("0") else "0"))


def xor_byte(data, offset, mask):
    return data[:offset] + bytes([data[offset] ^ mask]) + data[offset + 1 :]


def apply_edit(data, edit):
    match edit:
        case {"operation": "replace", "old": old, "new": new}:
            assert old.encode() in data
            return data.replace(old.encode(), new.encode(), 1)
        case {"operation": "append", "text": text}:
            return data + text.encode()
        case {"operation": "xor", "offset": offset, "mask": mask}:
            return xor_byte(data, offset, mask)
        case {"operation": "truncate", "length": length}:
            return data[:length]
    document = json.loads(data)
    holder, key = locate(document, edit["path"])
    match edit:
        case {"operation": "set", "value": value}:
            holder[key] = value
        case {"operation": "remove"}:
            del holder[key]
        case {"operation": "flip", "bit": bit}:
            flipped = xor_byte(base64.b64decode(holder[key]), bit // 8, 0x80 >> bit % 8)
            holder[key] = base64.b64encode(flipped).decode()
        case _:
            raise ValueError(edit)
    return json.dumps(document).encode()


def edited(inputs, *edits):
    """The inputs, with changed copies in the current folder in place of the edited files."""
    inputs = dict(inputs)
    for edit in edits:
        original = inputs[edit["file"]]
        copy = Path(f"edited-{edit['file']}{original.suffix}")
        copy.write_bytes(apply_edit(original.read_bytes(), edit))
        inputs[edit["file"]] = copy
    return inputs
