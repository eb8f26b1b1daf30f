"""Binary, armor and JSON are one file, and JSON hides nothing that a proof does not bind."""

import base64
import json
import re
from pathlib import Path

import pytest
from interop_support import (
    MANIFEST,
    SAMPLE_OF_KIND,
    SAMPLES,
    VECTORS,
    assert_both_say,
    edited,
    inputs_of,
    load,
    outcome,
    pointers,
    program_says,
    python_says,
    run_for_outcome,
    setting,
    smallest_change,
)

FORMS = ("binary", "armor", "json")
MESSAGE = VECTORS / "message.txt"
CODE = VECTORS / "credential-code.txt"

# For each kind that `verify` reads: a valid case, and which of its inputs has that kind.
CHECKED_IN = {
    "plain": ("plain", "signature"),
    "ring": ("ring", "signature"),
    "scoped_ring": ("scoped", "signature"),
    "scoped_signature": ("defaults: scoped (kkw)", "signature"),
    "group": ("compact group under an older roster", "signature"),
    "opening": ("opening", "opening"),
    "roster": ("compact group under an older roster", "group"),
    "key_ring": ("ring", "ring"),
    "seal": ("history: sealed", "seal"),
}
VOLE_CHECKED_IN = {
    "plain": ("vole: plain", "signature"),
    "ring": ("vole: ring", "signature"),
    "scoped_ring": ("vole: scoped", "signature"),
    "scoped_signature": ("defaults: scoped (vole)", "signature"),
    "group": ("vole: group", "signature"),
    "opening": ("vole: opening", "opening"),
}
IN_BOTH_SUITES = [*CHECKED_IN.values(), *VOLE_CHECKED_IN.values()]
# Many tests want the same vector in the same form.
EXPORTED = {}


def export(user, path, form):
    return user.run("export", path, "--format", form).stdout


def in_form(user, vector, form):
    path, source = Path(f"{Path(vector).stem}.{form}"), VECTORS / vector
    if (source, form) not in EXPORTED:
        EXPORTED[source, form] = export(user, source, form)
    path.write_bytes(EXPORTED[source, form])
    return path


@pytest.mark.parametrize(("kind", "vector"), SAMPLES)
def test_forms_convert_into_each_other(kind, vector, outsider):
    paths = {form: in_form(outsider, vector, form) for form in FORMS}
    assert json.loads(paths["json"].read_text()) == load(vector)
    assert load(vector)["kind"] == kind
    # Those three were made from the JSON form.
    for source in (paths["binary"], paths["armor"]):
        for form, target in paths.items():
            assert export(outsider, source, form) == target.read_bytes()

    is_signature = vector.endswith(".sig.json")
    label = "SIGNATURE" if is_signature else kind.upper().replace("_", " ")
    lines = re.findall(".{1,64}", base64.b64encode(paths["binary"].read_bytes()).decode())
    armor = [f"-----BEGIN ONEOF {label}-----", *lines, f"-----END ONEOF {label}-----"]
    assert paths["armor"].read_text().splitlines() == armor


@pytest.mark.parametrize("stored", sorted([*VECTORS.glob("*.bin"), *VECTORS.glob("[prv]*.asc")]))
def test_stored_forms_are_written_again_alike(stored, outsider):
    form = "binary" if stored.suffix == ".bin" else "armor"
    assert export(outsider, stored.with_suffix(".json"), form) == stored.read_bytes()


@pytest.mark.parametrize(("kind", "vector"), SAMPLES)
def test_inspect_reads_every_form(kind, vector, outsider):
    binary, *others = [outsider.json("inspect", in_form(outsider, vector, f)) for f in FORMS]
    assert binary["kind"] == kind
    assert others == [binary, binary]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("case", "key"), IN_BOTH_SUITES)
def test_verify_reads_every_form(case, key, form, outsider):
    inputs = inputs_of(case)
    inputs[key] = in_form(outsider, inputs[key], form)
    assert_both_say("valid", outsider, inputs)


@pytest.mark.parametrize("form", FORMS)
def test_ring_commands_read_every_form(form, ada, new_user):
    ring, stored, reader = in_form(ada, "ring.json", form), load("ring.json"), new_user("reader")
    ring_id = stored["ring"]["id"]
    assert reader.json("ring", "id", ring)["ring_id"] == ring_id
    assert [k["public_key"] for k in reader.json("ring", "show", ring)["keys"]] == stored["keys"]
    assert reader.json("ring", "export", ring, "-o", "copy")["ring_id"] == ring_id
    assert reader.json("ring", "create", "made", "--from", ring)["ring_id"] == ring_id
    reader.json("ring", "create", "grown", "me")
    assert reader.json("ring", "add", "grown", "--from", ring)["members"] == 4
    assert ada.json("sign", MESSAGE, "--ring", ring, "-o", "signature")["ring_id"] == ring_id
    ada.json("ring", "create", "named", "ada", "bob")
    ada.json("ring", "export", "named", "--names", "--format", form, "-o", "named.ring")
    assert reader.json("contact", "import", "named.ring")["added"] == 2


@pytest.mark.parametrize("form", FORMS)
def test_group_commands_read_every_form(form, ada, new_user):
    member = new_user("member", key=False)
    ada.json("key", "export", "ada", "--unencrypted", "-o", "key")
    member.json("key", "import", "key")
    imported = member.json("group", "import", in_form(ada, "group.json", form))
    assert imported["group_id"] == load("group.json")["group_id"]
    joined = member.json(
        "group", "join", in_form(ada, "credential.json", form), "--code-file", CODE
    )
    assert joined["public_key"] == MANIFEST["sample"]["people"]["Ada"]
    signature = in_form(ada, "group.sig.json", form)
    assert ada.json("open", MESSAGE, "-s", signature, "--group", "council")["member"] == "Ada"
    admitted = ada.json("group", "admit", "council", in_form(ada, "join-request.json", form))
    assert admitted["credentials"][0]["member"] == "Eve"


@pytest.mark.parametrize(("case", "key"), [each for each in IN_BOTH_SUITES if each[1] != "ring"])
def test_no_field_can_be_changed(case, key, outsider):
    inputs = inputs_of(case)
    kind = load(inputs[key])["kind"]
    # Writing the JSON again does no harm by itself.
    assert_both_say("valid", outsider, edited(inputs, setting(key, "/kind", kind)))
    for pointer, value in pointers(load(inputs[key]), last_item_only=True):
        # A suite checks the proofs of all kinds alike, so one part shows that this one is checked.
        is_repeat = kind != "plain" and pointer.startswith("/proof/") and pointer != "/proof/salt"
        if not isinstance(value, dict | list) and not is_repeat:
            changed = edited(inputs, smallest_change(key, pointer, value))
            status, name = program_says(outsider, changed)
            assert status in (1, 3), pointer
            # The vectors take the second verifier through the parts of a proof, which is slow.
            if not pointer.startswith("/proof/"):
                assert python_says(changed) == (status, name), pointer


def assert_refused(expected, user, kind, **edit):
    """By both verifiers, or by `inspect` if they do not read this kind."""
    case, key = CHECKED_IN.get(kind, (None, "file"))
    inputs = inputs_of(case) if case else {key: VECTORS / SAMPLE_OF_KIND[kind]}
    changed = edited(inputs, edit | {"file": key})
    if case:
        assert_both_say(expected, user, changed)
    else:
        assert run_for_outcome(user, "inspect", changed[key]) == outcome(expected), edit


VERSION = '"version": 1'
BAD_TEXT = {
    "duplicate key": (VERSION, f"{VERSION}, {VERSION}", "malformed"),
    "duplicate key by an escape": (VERSION, f'{VERSION}, "\\u0076ersion": 1', "malformed"),
    "unknown version": (VERSION, '"version": 2', "unsupported_version"),
    "fraction": (VERSION, '"version": 1.0', "malformed"),
    "exponent": (VERSION, '"version": 1e0', "malformed"),
    "leading zero": (VERSION, '"version": 01', "malformed"),
    "not a number": (VERSION, '"version": NaN', "malformed"),
    "1 modulo 2^64": (VERSION, f'"version": {2**64 + 1}', "malformed"),
    "NUL between values": (VERSION, f"\0{VERSION}", "malformed"),
    "NUL in a string": ('"oneof"', '"oneof\0"', "malformed"),
    "escaped NUL in a string": ('"oneof"', '"oneof\\u0000"', "malformed"),
    "escaped NUL in a key": ('"version"', '"version\\u0000"', "malformed"),
    "NUL as a false end": ("\n}", "\n}\0 more", "malformed"),
    "8 levels": (VERSION, f'"version": 2, "x": {"[" * 7}{"]" * 7}', "unsupported_version"),
    "9 levels": (VERSION, f'"version": 2, "x": {"[" * 8}{"]" * 8}', "malformed"),
    "deep arrays": (VERSION, f'"version": {"[" * 100_000}{"]" * 100_000}', "malformed"),
    "deep objects": (VERSION, '"version": ' + '{"a":' * 100_000 + "1" + "}" * 100_000, "malformed"),
}


# Text is parsed before its kind is known, so one kind stands for each input that takes JSON.
@pytest.mark.parametrize("flaw", BAD_TEXT)
@pytest.mark.parametrize("kind", ["plain", "key_ring", "roster", "opening", "seal", "join_request"])
def test_bad_json_is_refused(kind, flaw, outsider):
    old, new, expected = BAD_TEXT[flaw]
    assert_refused(expected, outsider, kind, operation="replace", old=old, new=new)


@pytest.mark.parametrize("kind", SAMPLE_OF_KIND)
def test_a_wrong_type_is_refused_anywhere(kind, outsider):
    case, key = CHECKED_IN.get(kind, (None, None))
    sample = inputs_of(case)[key] if case else SAMPLE_OF_KIND[kind]
    for pointer, value in pointers(load(sample), last_item_only=True):
        # The proofs of all kinds have the same parts.
        if kind == "plain" or not pointer.startswith("/proof/"):
            wrong = {int: str(value), str: [value], list: {}, dict: None}[type(value)]
            assert_refused("malformed", outsider, kind, operation="set", path=pointer, value=wrong)


def test_a_signature_over_the_size_limit_is_refused(outsider):
    padding = {"file": "signature", "operation": "append", "text": " " * (16 << 20)}
    assert_both_say("over_limit", outsider, edited(inputs_of("plain"), padding))
