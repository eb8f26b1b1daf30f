"""Published rings and group files with dates: what the manifest of `rosters/` cannot say."""

import dataclasses
import json
import shutil
from pathlib import Path

import pytest
from interop_support import (
    HISTORY_SAMPLE_OF_KIND,
    MANIFEST,
    VECTORS,
    edited,
    inputs_of,
    load,
    outcome,
    pointers,
    program_says,
    python_says,
    smallest_change,
)
from oneof_verify import reading_histories
from oneof_verify.failure import Failure
from oneof_verify.files import Kind, header
from oneof_verify.reading_histories import read_any_ring, read_credential, read_group_file

SAMPLE = MANIFEST["sample"]
STORED = VECTORS / "rosters"
MESSAGE = VECTORS / "message.txt"
READER_OF_KIND = {
    "group_file": read_group_file,
    "group_credential": read_credential,
    "published_ring": read_any_ring,
}
RING_IN_JSON = ("rosters: ring in JSON", "ring")
GROUP_IN_JSON = ("rosters: renewal loses no member", "group")


@pytest.mark.parametrize(("kind", "vector"), HISTORY_SAMPLE_OF_KIND.items())
def test_every_form_is_the_same_file(kind, vector, outsider):
    read = READER_OF_KIND[kind]
    binary, armor = (
        outsider.run("export", VECTORS / vector, "--format", form).stdout
        for form in ("binary", "armor")
    )
    assert binary.startswith(header(Kind[kind.upper()]))
    assert armor.decode().startswith(f"-----BEGIN ONEOF {kind.upper().replace('_', ' ')}-----\n")
    assert read(binary) == read(armor) == read((VECTORS / vector).read_bytes())
    Path("armor").write_bytes(armor)
    assert json.loads(outsider.run("export", "armor").stdout) == load(vector)


@pytest.mark.parametrize(("case", "key"), [RING_IN_JSON, GROUP_IN_JSON])
def test_no_field_can_be_changed(case, key, outsider):
    inputs = inputs_of(case)
    for pointer, value in pointers(load(inputs[key]), last_item_only=True):
        # test_forms.py changes each part of a proof, and the manifest each of these proofs.
        if not isinstance(value, dict | list) and "/proof/" not in pointer:
            changed = edited(inputs, smallest_change(key, pointer, value))
            status, name = program_says(outsider, changed)
            assert status in (1, 3), pointer
            assert python_says(changed) == (status, name), pointer


@pytest.mark.parametrize(
    ("case", "key", "listed"),
    [(*RING_IN_JSON, "key_changes"), (*GROUP_IN_JSON, "seals")],
)
def test_second_verifier_limits_a_list(case, key, listed, monkeypatch):
    # A JSON file at the real limit would take too long.
    limit, length = f"MAX_{listed.upper()}", len(load(inputs_of(case)[key])[listed])
    monkeypatch.setattr(reading_histories, limit, length)
    assert python_says(inputs_of(case)) == outcome("valid")
    monkeypatch.setattr(reading_histories, limit, length - 1)
    assert python_says(inputs_of(case)) == outcome("over_limit")


def test_a_new_credential_holds_no_file_of_the_old_kind(outsider):
    start = (STORED / "credential.bin").read_bytes()[: len(header(Kind.GROUP_CREDENTIAL)) + 104]
    Path("mixed").write_bytes(start + (VECTORS / "group.bin").read_bytes())
    outsider.fails(3, "malformed", "inspect", "mixed")
    with pytest.raises(Failure, match="its kind must be group_file"):
        read_credential(Path("mixed").read_bytes())


@pytest.mark.parametrize("form", ["bin", "asc", "json"])
def test_stored_credential_makes_a_member_of_the_renewed_roster(form, new_user):
    fay = new_user("fay", key=False)
    fay.json("key", "import", VECTORS / "clear-secret-key.asc")
    code = ("--code-file", STORED / "credential-code.txt")
    joined = fay.json("group", "join", STORED / f"credential.{form}", *code)
    assert joined["public_key"] == SAMPLE["clear_key"]
    assert joined["roster_id"] == load(STORED / "board-6.json")["roster"]["id"]


@pytest.mark.parametrize(
    ("released", "continued"),
    [("group.bin", "council-5.bin"), ("history/board-4.bin", "board-7.bin")],
)
def test_a_released_group_keeps_every_id(released, continued):
    before = read_group_file((VECTORS / released).read_bytes()).history
    after = read_group_file((STORED / continued).read_bytes()).history
    assert after.headers[: after.first_dated] == before.headers


@pytest.mark.parametrize("field", ["name", "days", "records", "changes"])
def test_a_roster_id_pins_the_history_up_to_it_and_no_further(field):
    history = read_any_ring((STORED / "staff.bin").read_bytes()).history
    # The name belongs to every roster. Each other change is to roster 5 and those after it.
    first_changed = 0 if field == "name" else 5
    changed = {
        "name": b"other",
        "days": [*history.days[:5], 99_990_101, 99_990_101],
        "records": [record for record in history.records if record.joined != 5],
        "changes": [dataclasses.replace(history.changes[0], roster=5)],
    }
    other = dataclasses.replace(history, **{field: changed[field]})
    are_same = [a.id == b.id for a, b in zip(history.headers, other.headers, strict=True)]
    assert are_same == [number < first_changed for number in range(7)]


def owner_of(wallet, user):
    user.wallet.parent.mkdir(mode=0o700, parents=True)
    shutil.copyfile(STORED / wallet, user.wallet)
    user.wallet.chmod(0o600)
    return user


@pytest.mark.parametrize(
    ("wallet", "group", "group_file", "opened", "signers"),
    [
        ("wallet-from-1.db", "council", "council-5.bin", "Cy", {"vole-group.sig.bin": "Ada"}),
        (
            "wallet-from-2.db",
            "board",
            "board-7.bin",
            "gus",
            {"history/sealed.sig.json": "gus", "rosters/board-6.sig.bin": "fay"},
        ),
    ],
    ids=["from schema 1", "from schema 2"],
)
def test_wallet_of_schema_3_opens_whole_and_keeps_its_ids(
    wallet, group, group_file, opened, signers, outsider
):
    # SQLite keeps `user_version` at this place in its header.
    assert int.from_bytes((STORED / wallet).read_bytes()[60:64]) == 3
    ada = owner_of(wallet, outsider)
    assert ada.json("wallet", "check")["secrets_checked"]
    keys = ada.json("key", "list")["keys"]
    assert {key["name"]: key["public_key"] for key in keys} == SAMPLE["keys"]
    [contact] = ada.json("contact", "list")["contacts"]
    assert (contact["name"], contact["public_key"]) == ("bob", SAMPLE["people"]["Bob"])
    assert ada.json("ring", "id", "staff")["ring_id"] == load("ring.json")["ring"]["id"]
    exported = ada.run("group", "export", group, "--format", "binary", "-o", "-").stdout
    assert exported == (STORED / group_file).read_bytes()
    [recorded] = ada.json("group", "openings", group)["openings"]
    assert (recorded["member"], recorded["reason"]) == (opened, "a sample")
    for signature, signer in signers.items():
        words = ("open", MESSAGE, "-s", VECTORS / signature, "--group", group)
        assert ada.json(*words)["member"] == signer


def test_wallet_of_schema_3_publishes_its_list_under_the_new_key(outsider):
    ada, staff = owner_of("wallet-from-1.db", outsider), load(STORED / "staff.json")
    Path("staff.txt").write_text(f"{SAMPLE['people']['Ada']} Ada\n{SAMPLE['clear_key']} Fay\n")
    published = ada.json("ring", "publish", "members", "--from", "staff.txt", "-o", "next")
    history = read_any_ring(Path("next").read_bytes()).history
    assert (history.id.hex(), history.headers[6].id.hex()) == (staff["list_id"], staff["roster_id"])
    assert history.headers[7].id.hex() == published["roster_id"]
    inputs = inputs_of("rosters: ring") | {"ring": "next", "id": staff["roster_id"]}
    assert program_says(ada, inputs) == outcome("since_revoked")
