"""Keeping rings, signing as one of a ring, and checking such a signature."""

import hashlib
import os
import resource
from pathlib import Path

import pytest
from support import strangers, write_ring

OTHERS = strangers(9)
SIGN = ["sign", "memo", "--ring", "staff.txt"]
VERIFY = ["verify", "memo", "--ring", "staff.txt"]


@pytest.fixture(autouse=True)
def files(in_scratch_folder, alice):
    Path("memo").write_text("The figures were changed.\n")
    write_ring("staff.txt", [*OTHERS, alice.public_key])


def snapshot(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in [folder, *folder.rglob("*")]
    }


def test_a_stored_ring_follows_its_changes(alice):
    write_ring("some.txt", OTHERS[2:])
    alice.run("contact", "add", "ana", OTHERS[0])
    assert alice.json("ring", "create", "staff", "me", "--from", "some.txt")["members"] == 8
    whole = alice.json("ring", "add", "staff", "ana", OTHERS[1], "me")
    assert (whole["added"], whole["members"]) == (2, 10)
    assert alice.run("ring", "id", "staff.txt").stdout.decode() == whole["ring_id"] + "\n"
    assert alice.json("ring", "remove", "staff", "ana")["ring_id"] != whole["ring_id"]
    alice.fails(4, "not_found", "ring", "remove", "staff", "me", "ana")
    alice.fails(4, "already_exists", "ring", "create", "staff")
    assert alice.json("ring", "list")["rings"] == [{"name": "staff", "members": 9}]
    alice.run("ring", "delete", "staff")
    assert alice.json("ring", "list")["rings"] == []


def test_a_file_cannot_stand_in_for_a_stored_ring_of_its_name(alice):
    alice.run("ring", "create", "staff.txt", "me", OTHERS[0])
    assert "./staff.txt" in alice.fails(2, "usage", *SIGN)
    assert alice.json("ring", "id", "./staff.txt")["members"] == 10


@pytest.mark.parametrize("form", ["text", "armor", "binary", "json"])
def test_export_leaves_nicknames_out_unless_asked(alice, outsider, form):
    write_ring("named.txt", [f"{OTHERS[0]} from-the-file"])
    alice.run("contact", "add", "my-boss", OTHERS[1])
    made = alice.json("ring", "create", "staff", "me", "my-boss", "--from", "named.txt")
    for flags, names in [([], {""}), (["--names"], {"me", "my-boss", "from-the-file"})]:
        exported = alice.run("ring", "export", "staff", "--format", form, *flags).stdout
        shown = outsider.json("ring", "show", "-", stdin=exported)
        assert shown["ring_id"] == made["ring_id"]
        assert {key["name"] for key in shown["keys"]} == names


def test_contacts_are_told_from_keys_that_only_claim_a_name(alice, outsider):
    alice.run("contact", "add", "Ana", OTHERS[0])
    write_ring("staff.txt", [OTHERS[0], f"{OTHERS[1]} Ana", OTHERS[2], alice.public_key])
    alice.run(*SIGN)
    shown = alice.json("ring", "show", "staff.txt")
    status = {key["public_key"]: key["status"] for key in shown["keys"]}
    assert [status[key] for key in [*OTHERS[:2], alice.public_key]] == ["contact", "unknown", "own"]
    for result in [shown, alice.json(*VERIFY)]:
        assert (result["known_contacts"], result["own_keys"], result["unknown_keys"]) == (1, 1, 2)
    assert b"2 unknown keys" in alice.run(*VERIFY).stdout
    assert "unknown_keys" not in outsider.json(*VERIFY)


@pytest.mark.parametrize("compact", [[], ["--compact"]])
@pytest.mark.parametrize(
    ("form", "start"), [("armor", b"-----BEGIN"), ("binary", b"\x89oneof"), ("json", b"{")]
)
def test_a_signature_verifies_in_every_form(alice, outsider, form, start, compact):
    signed = alice.json(*SIGN, "--format", form, *compact)
    assert Path("memo.oneof").read_bytes().startswith(start)
    checked = outsider.json(*VERIFY)
    assert (checked["kind"], checked["members"]) == ("ring", 10)
    assert checked["ring_id"] == signed["ring_id"] == alice.json("ring", "id", VERIFY[3])["ring_id"]


def test_forms_convert_without_loss(alice, outsider):
    original = converted = alice.run(*SIGN, "-o", "-").stdout
    for flags in [[], ["--format", "binary"], ["--format", "armor"]]:
        previous, converted = converted, outsider.run("export", "-", *flags, stdin=converted).stdout
        assert converted != previous
    assert converted == original


def test_signing_says_how_many_hide_the_signer_and_leaves_no_trace(alice):
    before = snapshot(alice.home)
    done = alice.run(*SIGN)
    assert b"one of 10 members" in done.stdout and done.stderr == b""
    assert snapshot(alice.home) == before


@pytest.mark.parametrize("copies", [1, 2])
def test_a_ring_of_one_is_refused(alice, copies):
    write_ring("staff.txt", [alice.public_key] * copies)
    alice.fails(3, "ring_too_small", *SIGN)
    assert not Path("memo.oneof").exists()


@pytest.mark.parametrize(("members", "warns"), [(2, True), (7, True), (8, False)])
def test_a_very_small_ring_gets_a_warning(alice, members, warns):
    write_ring("staff.txt", [alice.public_key, *OTHERS[: members - 1]])
    assert (b"very few" in alice.run(*SIGN).stderr) == warns


def test_several_own_keys_need_a_choice_and_get_a_warning(alice):
    second = alice.json("key", "new", "second")["public_key"]
    alice.fails(4, "not_a_member", *SIGN, "--key", "second")
    alice.run(*SIGN, "-o", "only-one-would-do")
    write_ring("staff.txt", [*OTHERS, alice.public_key, second])
    assert "--key" in alice.fails(2, "usage", *SIGN)
    assert "2 of the keys are your own" in alice.json(*SIGN, "--key", "second")["warnings"][0]


def test_a_ring_of_only_ones_own_keys_gets_a_warning(alice):
    alice.run("key", "new", "second")
    alice.run("ring", "create", "mine", "me", "second")
    assert b"0 other keys" in alice.run("sign", "memo", "--ring", "mine", "--key", "me").stderr


def test_a_signature_is_replaced_only_with_force(alice):
    Path("memo.oneof").write_text("earlier")
    assert "--force" in alice.fails(4, "output_exists", *SIGN)
    assert Path("memo.oneof").read_text() == "earlier"
    alice.run("--force", *SIGN)
    alice.run(*VERIFY)


def test_a_failure_at_a_later_file_says_what_was_signed(alice):
    with open("large", "wb") as large:
        large.truncate(65 << 20)
    words = ["sign", "memo", "large", "--plain", "--attach", "--suite", "vole"]
    assert b"1 signature, up to memo.oneof" in alice.run(*words, status=3).stderr
    assert Path("memo.oneof").exists() and not Path("large.oneof").exists()


def test_a_plain_signature_names_its_key(alice, outsider):
    assert b"not anonymous" in alice.run("sign", "memo", "--plain").stderr
    assert outsider.json("verify", "memo", "--signer", alice.public_key)["kind"] == "plain"
    outsider.fails(1, "wrong_signer", "verify", "memo", "--signer", OTHERS[0])
    assert "--signer" in outsider.fails(1, "wrong_kind", *VERIFY)


def test_verifying_needs_no_wallet_passphrase_or_disk(alice, outsider, new_user, tmp_path):
    locked = new_user("locked", "sesame", key=False)
    del locked.env["ONEOF_PASSPHRASE_FILE"]
    alice.run(*SIGN)
    before = snapshot(tmp_path)
    for user in [outsider, locked]:
        done = user.run(
            *VERIFY, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        )
        assert b"Valid: memo" in done.stdout and done.stderr == b""
    assert snapshot(tmp_path) == before


def test_a_damaged_wallet_does_not_stop_verifying(alice):
    alice.run(*SIGN)
    alice.wallet.write_bytes(b"junk" * 4096)
    assert "without the wallet" in alice.json(*VERIFY)["warnings"][0]
    alice.fails(4, "wallet_damaged", "key", "list")


def test_a_ring_id_checks_all_but_a_compact_signature(alice, outsider):
    by_id = ["verify", "memo", "--ring", alice.json(*SIGN)["ring_id"]]
    assert outsider.json(*by_id)["members"] == 10
    outsider.fails(1, "wrong_ring", "verify", "memo", "--ring", "0" * 64)
    alice.run(*SIGN, "--compact", "-o", "small")
    assert Path("small").stat().st_size < Path("memo.oneof").stat().st_size / 2
    outsider.fails(3, "ring_needed", *by_id, "-s", "small")


def test_a_wrong_message_a_wrong_ring_and_damage_are_told_apart(alice, outsider):
    ring_id = alice.json(*SIGN, "--format", "binary")["ring_id"]
    Path("other").write_text("The figures were right.\n")
    outsider.fails(1, "wrong_message", "verify", "other", "-s", "memo.oneof", *VERIFY[2:])
    write_ring("fewer.txt", [*OTHERS[1:], alice.public_key])
    assert ring_id in outsider.fails(1, "wrong_ring", "verify", "memo", "--ring", "fewer.txt")
    damaged = bytearray(Path("memo.oneof").read_bytes())
    damaged[1000] ^= 1
    Path("memo.oneof").write_bytes(damaged)
    assert "damaged" in outsider.fails(1, "invalid_proof", *VERIFY)


def test_inspect_shows_claims_and_says_that_it_verified_nothing(alice, outsider):
    ring_id = alice.json(*SIGN)["ring_id"]
    claims = outsider.json("inspect", "memo.oneof")
    assert (claims["kind"], claims["ring_id"], claims["verified"]) == ("ring", ring_id, False)
    assert claims["message_sha256"] == hashlib.sha256(Path("memo").read_bytes()).hexdigest()
    assert b"Nothing was verified" in outsider.run("inspect", "memo.oneof").stdout
    assert outsider.json("inspect", "staff.txt")["ring_id"] == ring_id


def test_inspect_recognises_a_wallet(alice):
    done = alice.run("inspect", alice.wallet, status=None)
    assert b"not a oneof file" not in done.stderr and b"wallet" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("sign memo", 2, "--ring"),
        ("sign memo --ring staff.txt --plain", 2, "exactly one"),
        ("sign memo --ring staff.txt --format pem", 2, "armor|binary|json"),
        ("sign memo --ring staff.txt --threads 0", 2, "1 to 256"),
        ("sign memo --ring staff.txt --threads 257", 2, "1 to 256"),
        ("verify memo", 2, "--ring"),
        ("verify - --ring staff.txt", 2, "-s"),
        ("sign absent --ring staff.txt", 3, "absent"),
        ("sign memo --ring absent", 3, "absent"),
        ("verify memo --ring staff.txt", 3, "memo.oneof"),
        ("verify memo.oneof --ring staff.txt", 3, "name the signed file"),
        ("inspect memo", 3, "not a oneof file"),
        ("sign memo --ring strangers.txt", 4, "no key in the ring"),
        ("sign memo --ring staff.txt --key absent", 4, "key list"),
        ("sign memo --ring staff.txt -o absent/out", 4, "absent/out"),
    ],
)
def test_a_failure_has_its_status_and_names_its_cause(alice, line, status, cause):
    write_ring("strangers.txt", OTHERS)
    done = alice.run(*line.split(), status=status)
    assert done.stderr.startswith(b"error: ") and cause in done.stderr.decode()
    assert b"Valid" not in done.stdout and not Path("memo.oneof").exists()


@pytest.mark.parametrize(
    ("line", "limit", "named"),
    [
        ("ring id big", 256 << 20, "256 MiB"),
        ("verify memo --ring staff.txt -s big", 16 << 20, "16 MiB"),
        ("wallet restore big", 1 << 30, "1 GiB"),
        ("init --wallet new.db --passphrase-file big", 64 << 10, "64 KiB"),
    ],
)
def test_a_file_over_its_limit_is_refused(alice, line, limit, named):
    Path("big").touch()
    os.truncate("big", limit + 1)
    message = alice.fails(3, "over_limit", *line.split())
    assert named in message.replace("1024 MiB", "1 GiB")


def test_a_line_has_at_most_4096_bytes(outsider):
    write_ring("long.txt", [OTHERS[0], OTHERS[1].ljust(4096)])
    assert outsider.json("ring", "id", "long.txt")["members"] == 2
    write_ring("long.txt", [OTHERS[0], OTHERS[1].ljust(4097)])
    assert "line 2" in outsider.fails(3, "over_limit", "ring", "id", "long.txt")


def test_a_ring_has_at_most_2_to_the_20_keys(alice, outsider):
    alice.run("ring", "export", "staff.txt", "--format", "binary", "-o", "ring.bin")
    ring = Path("ring.bin").read_bytes()
    assert ring[9:13] == (10).to_bytes(4)
    Path("ring.bin").write_bytes(ring[:9] + (2**20 + 1).to_bytes(4) + ring[13:])
    assert "1,048,576" in outsider.fails(3, "over_limit", "ring", "id", "ring.bin")
