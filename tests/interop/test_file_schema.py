"""schemas/file.schema.json takes the program's JSON files, and nothing of another shape."""

import copy
import json

import pytest
from interop_support import (
    BINARY_SHA256,
    HISTORY_SAMPLE_OF_KIND,
    LETTER_KINDS,
    SAMPLE_OF_KIND,
    SAMPLES,
    SSH_AND_ELECTION_SAMPLE_OF_KIND,
    VECTORS,
    VOLE_SAMPLE_OF_KIND,
    load,
    locate,
    pointers,
)
from jsonschema import Draft202012Validator
from oneof_verify.suites import SSH_SUITE_NAME, SUITE_NAME, VOLE_SUITE_NAME
from support import ROOT

SCHEMA = json.loads((ROOT / "schemas" / "file.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)
REMOVED = object()
SCOPED = {"scoped_signature", "scoped_ring"}


def fits_with(document, pointer, value, validator=VALIDATOR):
    changed = copy.deepcopy(document)
    holder, key = locate(changed, pointer)
    if value is REMOVED:
        del holder[key]
    else:
        holder[key] = value
    return validator.is_valid(changed)


def without_proofs(value):
    if isinstance(value, dict):
        return {key: {} if key == "proof" else without_proofs(each) for key, each in value.items()}
    return [without_proofs(each) for each in value] if isinstance(value, list) else value


def test_schema_is_sound_and_has_a_sample_of_each_kind():
    Draft202012Validator.check_schema(SCHEMA)
    # The tests of the circuit commands validate their proofs.
    kinds = {*SAMPLE_OF_KIND, *HISTORY_SAMPLE_OF_KIND, *LETTER_KINDS, "circuit_proof"}
    assert set(SCHEMA["properties"]["kind"]["enum"]) == kinds | {*SSH_AND_ELECTION_SAMPLE_OF_KIND}


@pytest.mark.parametrize("vector", BINARY_SHA256)
def test_real_output_fits(vector, outsider):
    VALIDATOR.validate(json.loads(outsider.run("export", VECTORS / vector).stdout))


def test_smallest_group_and_ring_fit(alice):
    alice.json("group", "create", "empty")
    alice.json("ring", "create", "alone", "me")
    for words in (("group", "export", "empty"), ("ring", "export", "alone")):
        VALIDATOR.validate(json.loads(alice.run(*words, "--format", "json", "-o", "-").stdout))


@pytest.mark.parametrize(("kind", "vector"), SAMPLES)
def test_every_key_is_required_and_typed_and_no_other_allowed(kind, vector):
    document = load(vector)
    assert not fits_with(document, "/unknown", 1)
    same_shape = SCOPED if kind in SCOPED else {kind}
    for other_kind in SAMPLE_OF_KIND:
        assert fits_with(document, "/kind", other_kind) == (other_kind in same_shape)
    for pointer, value in pointers(document):
        assert not fits_with(document, pointer, None), pointer
        if not pointer[-1].isdigit() or pointer.endswith("sha256"):
            assert not fits_with(document, pointer, REMOVED), pointer
        if isinstance(value, dict):
            assert not fits_with(document, f"{pointer}/unknown", 1), pointer


@pytest.mark.parametrize(("kind", "vector"), HISTORY_SAMPLE_OF_KIND.items())
def test_every_key_of_a_history_is_required_and_typed_and_no_other_allowed(kind, vector):
    # Validating the proofs again for each change would be slow, and they are as in other kinds.
    schema = SCHEMA | {"$defs": SCHEMA["$defs"] | {"proof": {"type": "object"}}}
    validator, document = Draft202012Validator(schema), without_proofs(load(vector))
    assert validator.is_valid(document)
    assert not fits_with(document, "/unknown", 1, validator)
    for other_kind in [*SAMPLE_OF_KIND, *HISTORY_SAMPLE_OF_KIND]:
        assert fits_with(document, "/kind", other_kind, validator) == (other_kind == kind)
    for pointer, value in pointers(document, last_item_only=True):
        assert not fits_with(document, pointer, None, validator), pointer
        if not pointer[-1].isdigit():
            assert not fits_with(document, pointer, REMOVED, validator), pointer
        if isinstance(value, dict) and value:
            assert not fits_with(document, f"{pointer}/kind", "seal", validator), pointer


@pytest.mark.parametrize(
    ("kind", "pointer", "value"),
    [
        ("published_ring", "/suite", VOLE_SUITE_NAME),
        ("published_ring", "/days", []),
        ("published_ring", "/days/0", 19691231),
        ("published_ring", "/records/0/name", ""),
        ("published_ring", "/key_changes/0/roster", 0),
        ("published_ring", "/key_changes/0/proof/salt", "AAAA"),
        ("group_file", "/seals/0/proof/salt", "AAAA"),
        ("group_credential", "/sealed", "AAAA"),
        ("plain", "/format", "other"),
        ("plain", "/version", 2),
        ("plain", "/suite", "other"),
        ("plain", "/kind", "secret_key"),
        ("plain", "/signer", "oneof1" + "b" * 58),
        ("plain", "/message_sha256", "AB" * 32),
        ("plain", "/message_sha256", "ab" * 31),
        ("plain", "/message_sha256", "ab" * 32 + "\n"),
        ("plain", "/proof/salt", "A" * 43),
        ("plain", "/proof/salt", "A" * 42 + "B="),
        ("plain", "/proof/master_seeds", "AB=="),
        ("plain", "/proof/openings/0", REMOVED),
        ("plain", "/proof/openings/0/party_seeds", "AAAA"),
        ("plain", "/proof/openings/0/corrections", ""),
        ("ring", "/cap_height", 17),
        ("ring", "/cap_height", 0.5),
        ("ring", "/ring/members", 1),
        ("ring", "/ring/members", 2**20 + 1),
        ("ring", "/scope", "only for scoped_ring"),
        ("scoped_ring", "/scope", ""),
        ("scoped_ring", "/scope", "x" * 1025),
        ("group", "/roster/number", -1),
        ("group", "/roster/members", 1),
        ("roster", "/name", ""),
        ("roster", "/rosters", []),
        ("roster", "/records/0/joined", 0),
        ("credential", "/sealed", "AAAA"),
        ("slim_credential", "/sealed", "AAAA"),
        ("slim_credential", "/roster_number", -1),
        ("seal", "/signatures", ["ab" * 32] * 2),
        ("seal", "/signatures/0", "ab"),
        ("join_request", "/name", "x" * 257),
        ("key_ring", "/keys", []),
        ("key_ring", "/keys", ["oneof1" + "q" * 58] * 3),
    ],
    ids=lambda value: str(value)[:24] if isinstance(value, str | int | float) else "",
)
def test_a_wrong_value_does_not_fit(kind, pointer, value):
    assert not fits_with(load((SAMPLE_OF_KIND | HISTORY_SAMPLE_OF_KIND)[kind]), pointer, value)


@pytest.mark.parametrize(
    "vector", [*(vector for _, vector in SAMPLES), "circuit-kkw.json", "circuit-zkboo.json"]
)
def test_a_file_fits_under_its_own_suite_alone(vector):
    document = load(vector)
    for suite in (SUITE_NAME, VOLE_SUITE_NAME):
        assert fits_with(document, "/suite", suite) == (suite == document["suite"])


@pytest.mark.parametrize("system", ["kkw", "zkboo", "vole"])
def test_a_circuit_proof_fits_under_its_own_system_alone(system):
    document = load(f"circuit-{system}.json")
    for other, suite in [("kkw", SUITE_NAME), ("zkboo", SUITE_NAME), ("vole", VOLE_SUITE_NAME)]:
        assert fits_with(document | {"suite": suite}, "/system", other) == (other == system)


def shortened(value):
    """Long strings and proofs of suite 2 are slow to validate, and are as in other kinds."""
    if isinstance(value, dict):
        return {} if "hashed_u" in value else {key: shortened(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(shortened, value))
    return value[:400] if isinstance(value, str) else value


@pytest.mark.parametrize(("kind", "vector"), SSH_AND_ELECTION_SAMPLE_OF_KIND.items())
def test_every_key_for_ssh_and_elections_is_required_and_typed_and_no_other_allowed(kind, vector):
    definitions = SCHEMA["$defs"] | {"vole_proof": {"type": "object"}}
    validator = Draft202012Validator({"$ref": f"#/$defs/{kind}", "$defs": definitions})
    document = shortened(load(vector))
    assert validator.is_valid(document)
    assert not fits_with(document, "/unknown", 1, validator)
    own = {key: value for key, value in document.items() if key not in SCHEMA["required"]}
    for pointer, value in pointers(own, last_item_only=True):
        assert not fits_with(document, pointer, None, validator), pointer
        if not pointer.rpartition("/")[2].isdigit():
            assert not fits_with(document, pointer, REMOVED, validator), pointer
        if isinstance(value, dict) and value:
            assert not fits_with(document, f"{pointer}/kind", kind, validator), pointer


@pytest.mark.parametrize(
    ("kind", "pointer", "value"),
    [
        ("ssh_ring", "/suite", SUITE_NAME),
        ("ssh_ring", "/suite", VOLE_SUITE_NAME),
        ("ssh_ring", "/ring/members", 1),
        ("ssh_ring", "/ring/members", 65_537),
        ("paper_poll", "/suite", SUITE_NAME),
        ("paper_poll", "/closes", ""),
        ("paper_poll", "/closes", "2031-03-17 18:00:00Z"),
        ("paper_poll", "/questions", []),
        ("paper_poll", "/questions/0/choose", 0),
        ("paper_poll", "/questions/0/choices", ["yes", "yes"]),
        ("paper_ballot", "/marks", "A" * 172),
        ("paper_ballot", "/suite", SUITE_NAME),
        ("teller", "/suite", SUITE_NAME),
        ("teller", "/algorithm", "x448"),
        ("teller", "/proof/a1", "AAAA"),
        ("envelope", "/suite", VOLE_SUITE_NAME),
        ("envelope", "/suite", SSH_SUITE_NAME),
        ("bundle", "/suite", SUITE_NAME),
        ("bundle", "/stages", []),
        ("bundle", "/entries/0", ""),
        ("bundle", "/turns/0/proof/a1", "AAAA"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_wrong_value_for_ssh_or_elections_does_not_fit(kind, pointer, value):
    assert not fits_with(load(SSH_AND_ELECTION_SAMPLE_OF_KIND[kind]), pointer, value)


def test_suite_2_has_higher_caps():
    assert fits_with(load("vole-ring.sig.json"), "/cap_height", 20)


@pytest.mark.parametrize(
    ("kind", "pointer", "value"),
    [
        ("plain", "/proof/corrections", "AAAA"),
        ("plain", "/proof/hashed_u", "A" * 43 + "="),
        ("plain", "/proof/masked_values", ""),
        ("plain", "/proof/a1", "A" * 44),
        ("plain", "/proof/counter", "AAAA"),
        ("plain", "/proof/counter", "AAAAAB=="),
        ("plain", "/proof/seeds", "A" * 43 + "="),
        ("plain", "/proof/hidden_commitments", "A" * 43 + "="),
        ("ring", "/cap_height", 0),
        ("scoped_ring", "/cap_height", 21),
        ("group", "/cap_height", 0),
        ("circuit_proof", "/repetitions", 1),
        ("circuit_proof", "/parties", 4),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_wrong_value_of_suite_2_does_not_fit(kind, pointer, value):
    assert not fits_with(load(VOLE_SAMPLE_OF_KIND[kind]), pointer, value)
