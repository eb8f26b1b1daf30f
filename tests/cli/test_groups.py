"""A group's life, with a wallet for each person in it, and all that must fail on the way."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from board import NAMES, OPEN, SIGN, join, publish, request, verify
from support import BINARY, key_text


def test_the_whole_life_of_a_group(new_user, outsider):
    manager = new_user("manager", key=False)
    ana, ben, cy = members = [new_user(name) for name in NAMES]
    Path("memo").write_text("We object.\n")
    group_id = manager.json("group", "create", "board")["group_id"]
    publish(manager, "roster0")
    for member in members:
        assert member.json("group", "import", "roster0")["group_id"] == group_id

    first = manager.json("group", "admit", "board", request(ana, "Ana"), request(ben, "Ben"))
    assert (first["roster"], first["members"]) == (1, 2)
    assert [(c["member"], c["path"]) for c in first["credentials"]] == [
        ("Ana", "Ana.request.credential"),
        ("Ben", "Ben.request.credential"),
    ]
    for member, credential in zip([ana, ben], first["credentials"], strict=True):
        assert "can trace" in join(member, credential)["warnings"][0]
    assert b"can trace" in ben.run(*SIGN, "-o", "early").stderr
    checked = outsider.json(*verify(publish(manager, "roster1"), "-s", "early"))
    assert (checked["kind"], checked["group_id"], checked["members"]) == ("group", group_id, 2)
    assert ben.public_key not in str(checked)

    join(cy, manager.json("group", "admit", "board", request(cy, "Cy"))["credentials"][0])
    publish(manager, "roster2")
    for member, name, flags in zip(members, NAMES, [[], ["--compact"], []], strict=True):
        assert member.json("group", "import", "roster2")["role"] == "member"
        member.run(*SIGN, "-o", name, *flags)
        assert outsider.json(*verify("roster2", "-s", name))["members"] == 3
        opened = manager.json(*OPEN, "-s", name)
        assert (opened["member"], opened["public_key"]) == (name, member.public_key)

    assert manager.json("group", "revoke", "board", "Ben")["members"] == 2
    ana.run("group", "import", publish(manager, "roster3"))
    ana.run(*SIGN)
    assert outsider.json(*verify("roster3"))["roster"] == 3
    assert manager.json(*OPEN, "-s", "early", "--proof", "proof")["member"] == "Ben"
    proven = outsider.json(*verify("roster3", "-s", "early", "--roster", "1", "--opening", "proof"))
    assert proven["public_key"] == ben.public_key
    records = manager.json("group", "show", "board")["records"]
    spans = {record["member"]: (record["joined"], record["revoked"]) for record in records}
    assert spans == {"Ana": (1, 0), "Ben": (1, 3), "Cy": (2, 0)}
    assert not outsider.wallet.exists()


def test_members_names_stay_with_the_manager(manager, ana):
    for user, names in [(manager, set(NAMES)), (ana, {""})]:
        assert {row["member"] for row in user.json("group", "show", "board")["records"]} == names


def test_two_signatures_of_one_member_share_no_tag(ana, outsider):
    first = outsider.json(*verify("roster1"))["tag"]
    ana.run(*SIGN, "--force")
    assert outsider.json(*verify("roster1"))["tag"] != first


def test_a_rollback_is_refused_even_with_force(ana):
    message = ana.fails(1, "roster_rollback", "group", "import", "roster0", "--force")
    assert "roster 0" in message and "roster 1" in message
    assert ana.json("group", "show", "board")["roster"] == 1


def test_a_second_roster_with_a_known_number_is_refused(manager, ana):
    shutil.copy(manager.wallet, "fork.db")
    manager.run("group", "revoke", "board", "Ben")
    ana.run("group", "import", publish(manager, "roster2"))
    for member in ["Cy", "Ben"]:  # A longer history must not paper over the fork either.
        manager.run("group", "revoke", "board", member, "--wallet", "fork.db")
        fork = publish(manager, f"without-{member}", "--wallet", "fork.db")
        assert "roster 2" in ana.fails(1, "roster_conflict", "group", "import", fork)


def test_another_managers_group_cannot_take_a_known_name(ana, alice):
    alice.run("group", "create", "board")
    publish(alice, "impostor")
    assert "--name" in ana.fails(1, "roster_conflict", "group", "import", "impostor", "--force")
    ana.run("group", "import", "impostor", "--name", "other")
    roles = {group["name"]: group["role"] for group in ana.json("group", "list")["groups"]}
    assert roles == {"board": "member", "other": "verifier"}
    ana.fails(1, "wrong_group", *verify("other"))


def test_an_edited_group_file_is_refused(alice, people):
    binary = alice.run("export", "roster1", "--format", "binary").stdout
    Path("edited").write_bytes(binary.replace(b"board", b"bored", 1))
    alice.fails(1, "invalid_roster", "group", "import", "edited")
    alice.fails(1, "invalid_roster", *verify("edited"))


def test_a_request_for_another_group_admits_nobody(manager, dee):
    dee.run("group", "create", "club")
    paths = ["Dee.request", request(dee, "Stray", "club")]
    assert "Stray.request" in manager.fails(1, "invalid_request", "group", "admit", "board", *paths)
    assert manager.json("group", "show", "board")["roster"] == 1
    assert not Path("Dee.request.credential").exists()


def test_a_request_cannot_be_renamed_or_take_a_members_name(manager, dee):
    edited = json.loads(dee.run("export", "Dee.request").stdout) | {"name": "Eve"}
    Path("edited").write_text(json.dumps(edited))
    manager.fails(1, "invalid_request", "group", "admit", "board", "edited")
    dee.run("group", "request", "board", "--key", "me", "--as", "Ana", "-o", "namesake")
    manager.fails(4, "already_exists", "group", "admit", "board", "namesake")


@pytest.mark.parametrize("code", ["0" * 64, "1234"])
def test_a_wrong_code_joins_nobody(manager, dee, code):
    [credential] = manager.json("group", "admit", "board", "Dee.request")["credentials"]
    assert join(dee, credential | {"code": code}, status=4)["error"]["code"] == "wrong_code"
    assert "group join" in dee.fails(4, "not_a_member", *SIGN, "--force")
    assert join(dee, credential | {"code": credential["code"].upper() + "\r\n"})["role"] == "member"


def test_a_manager_cannot_sign_as_a_member(manager, ana):
    [credential] = manager.json("group", "credential", "board", "Ana", "-o", "own")["credentials"]
    assert join(manager, credential, status=4)["error"]["code"] == "not_found"
    for flags in [[], ["--key", "me"], ["--key", ana.public_key]]:
        manager.run(*SIGN, "-o", "forged", *flags, status=4)
    assert not Path("forged").exists()


@pytest.mark.parametrize(
    "line",
    [
        "open memo --group board",
        "group revoke board Ben",
        "group admit board Ben.request",
        "group credential board Ben -o out",
        "group openings board",
    ],
)
def test_a_member_cannot_act_as_the_manager(ana, line):
    ana.fails(4, "not_manager", *line.split())


@pytest.mark.parametrize("command", ["verify", "open"])
def test_a_ring_signature_is_no_group_signature(people, manager, ana, command):
    ana.run("ring", "create", "same", *(people[name].public_key for name in NAMES))
    ana.run("sign", "memo", "--ring", "same", "--force")
    assert "ring signature" in manager.fails(1, "wrong_kind", command, "memo", "--group", "board")


def test_a_plain_signature_is_no_roster(manager, ana):
    manager.run("sign", "roster1", "--plain")
    assert "plain signature" in ana.fails(3, "malformed", "group", "import", "roster1.oneof")


@pytest.mark.parametrize("signer", ["Ana", "Ben"])
def test_an_opening_proof_fits_no_other_signature(people, manager, outsider, signer):
    manager.run(*OPEN, "--proof", "proof")
    people[signer].run(*SIGN, "-o", "other")
    outsider.fails(1, "wrong_opening", *verify("roster1", "-s", "other", "--opening", "proof"))


def test_an_opening_proof_cannot_blame_another_member(people, manager, outsider):
    manager.run(*OPEN, "--proof", "proof", "--format", "json")
    proof = json.loads(Path("proof").read_text())
    records = json.loads(outsider.run("export", "roster1").stdout)["records"]
    [ben] = [record for record in records if record["member"] == people["Ben"].public_key]
    proof["entry"] = {field: ben[field] for field in proof["entry"]}
    Path("proof").write_text(json.dumps(proof))
    outsider.fails(1, "wrong_opening", *verify("roster1", "--opening", "proof"))


def test_a_revoked_member_is_told_so(manager, ana):
    manager.run("group", "revoke", "board", ana.public_key)
    imported = ana.json("group", "import", publish(manager, "roster2"))
    assert imported["role"] == "revoked" and "revoked" in imported["warnings"][0]
    assert "roster 2" in ana.fails(4, "revoked", *SIGN, "--force")
    manager.fails(4, "not_found", "group", "credential", "board", "Ana", "-o", "out")


def test_an_old_request_readmits_a_revoked_key_only_when_asked(manager):
    manager.run("group", "revoke", "board", "Ana")
    admit = ["group", "admit", "board", "Ana.request", "--force"]
    assert "--readmit" in manager.fails(4, "revoked", *admit)
    assert manager.json(*admit, "--readmit")["roster"] == 3


def test_an_older_roster_passes_only_when_named_and_with_a_warning(manager, outsider):
    manager.run("group", "revoke", "board", "Ana")
    outsider.fails(1, "since_revoked", *verify(publish(manager, "roster2")))
    publish(manager, "again", "--roster", "1")
    assert "since revoked" in outsider.json(*verify("roster2", "--roster", "1"))["warnings"][0]
    for old_file in "roster1", "again":
        shown = outsider.json(*verify(old_file))
        assert (shown["newest_roster"], shown["newest_date"]) == (1, shown["date"])
    assert "newer group file" in outsider.fails(1, "wrong_roster", *verify("roster0"))


def test_a_request_named_in_two_ways_gets_one_credential(manager, dee):
    admitted = manager.json("group", "admit", "board", "Dee.request", "./Dee.request")
    [credential] = admitted["credentials"]
    assert join(dee, credential)["roster"] == 2


def test_a_credential_path_that_is_taken_stops_the_admission(manager, dee):
    Path("Dee.request.credential").mkdir()
    manager.fails(4, "output_protected", "group", "admit", "board", "Dee.request")
    assert manager.json("group", "show", "board")["members"] == 3


def test_a_credential_whose_code_could_not_be_shown_is_written_again(manager, dee):
    with open("/dev/full", "wb") as full:
        words = [BINARY, "group", "admit", "board", "Dee.request"]
        message = subprocess.run(
            words, env=manager.env, stdout=full, stderr=subprocess.PIPE, text=True
        ).stderr
    assert "oneof group credential" in message
    [credential] = manager.json("group", "credential", "board", "Dee", "-o", "again")["credentials"]
    assert join(dee, credential)["roster"] == 2
    dee.run(*SIGN, "--force")
    assert manager.json(*OPEN)["member"] == "Dee"


def test_admitting_again_replaces_a_lost_credential_without_a_new_roster(manager, dee):
    [lost] = manager.json("group", "admit", "board", "Dee.request")["credentials"]
    Path(lost["path"]).unlink()
    again = manager.json("group", "admit", "board", "Dee.request")
    assert again["roster"] == 2 and again["credentials"][0]["code"] != lost["code"]
    assert join(dee, again["credentials"][0])["role"] == "member"


def test_openings_are_recorded_and_failed_ones_are_not(manager):
    start = datetime.now(UTC).replace(microsecond=0)
    manager.run(*OPEN, "--reason", "court order", env={"TZ": "XYZ-9"})
    manager.run(*OPEN)
    manager.fails(3, "over_limit", *OPEN, "--reason", "x" * 1025)
    Path("memo").write_text("We agree.\n")
    manager.fails(1, "wrong_message", *OPEN, "--proof", "proof")
    assert not Path("proof").exists()
    openings = manager.json("group", "openings", "board")["openings"]
    assert [(o["member"], o["reason"]) for o in openings] == [("Ana", "court order"), ("Ana", "")]
    assert start <= datetime.fromisoformat(openings[0]["time"]) <= datetime.now(UTC)


def test_the_wallet_grows_with_changes_and_not_with_rosters_times_members(manager, ana):
    # In a group this small the size alone would hide a copy of the members in each roster.
    def copies_of_anas_key():
        with closing(sqlite3.connect(manager.wallet)) as wallet:
            tables = wallet.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
            rows = [r for (t,) in tables.fetchall() for r in wallet.execute(f'SELECT * FROM "{t}"')]
        blobs = [cell for row in rows for cell in row if isinstance(cell, bytes)]
        return sum(blob.count(key) for blob in blobs)

    binary = ana.run("export", "Ana.request", "--format", "binary").stdout
    [key] = [k for i in range(100) if key_text(k := binary[i : i + 32]) == ana.public_key]
    size, copies = manager.wallet.stat().st_size, copies_of_anas_key()
    for _ in range(3):
        manager.run("group", "revoke", "board", "Cy")
        manager.run("group", "admit", "board", "Cy.request", "--force", "--readmit")
    assert copies_of_anas_key() == copies > 0
    assert manager.wallet.stat().st_size - size < 6 * 60_000  # A roster's signature has 45 KB.
