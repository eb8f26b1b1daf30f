"""Secrets leaving a wallet and coming back: exported keys and backups."""

import base64
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from support import strangers

EXPORTS = [["key", "export", "me"], ["wallet", "backup"]]


@pytest.fixture(autouse=True)
def files(in_scratch_folder):
    Path("memo").write_text("The figures were changed.\n")
    Path("right").write_text("for the file alone\n")
    Path("wrong").write_text("for another file\n")


def binary_of(path):
    data = Path(path).read_bytes()
    return base64.b64decode(data.split(b"-----")[2]) if data.startswith(b"-----") else data


def assert_signs_as(user, public_key):
    user.run("sign", "memo", "--plain")
    assert user.json("verify", "memo", "--signer", public_key)["public_key"] == public_key


@pytest.mark.parametrize("export", EXPORTS, ids=" ".join)
def test_nothing_leaves_in_clear_without_the_flag(alice, export):
    assert "--unencrypted" in alice.fails(4, "passphrase_needed", *export, "-o", "out")
    assert not Path("out").exists()
    written = alice.json(*export, "-o", "out", "--unencrypted", umask=0)
    assert not written["encrypted"] and "not encrypted" in written["warnings"][0]
    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o600


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_a_secret_key_is_never_printed_in_clear(alice, output):
    done = alice.run("key", "export", "me", "--unencrypted", "-o", output, status=None)
    assert (done.returncode, done.stdout) == (2, b"")


def test_an_exported_key_moves_to_another_wallet(alice, new_user):
    laptop = new_user("laptop", key=False)
    alice.run("key", "export", "me", "-o", "me.key", "--export-passphrase-file", "right")
    assert laptop.json("inspect", "me.key")["encrypted"]
    laptop.fails(4, "wrong_passphrase", "key", "import", "me.key", "--passphrase-file", "wrong")
    imported = laptop.json("key", "import", "me.key", "--export-passphrase-file", "right")
    assert (imported["name"], imported["public_key"]) == ("me", alice.public_key)
    assert_signs_as(laptop, alice.public_key)


def test_an_imported_key_never_replaces_one_of_its_name(alice, new_user):
    bob = new_user("bob")
    alice.run("key", "export", "me", "-o", "me.key", "--unencrypted")
    bob.fails(4, "already_exists", "key", "import", "me.key", "--force")
    assert bob.json("key", "import", "me.key", "--name", "hers")["public_key"] == alice.public_key
    assert bob.json("key", "show", "me")["public_key"] == bob.public_key


def test_a_backup_takes_the_wallets_passphrase_once_it_is_checked(new_user, outsider):
    user = new_user("careful", "sesame", key=False)
    user.run("contact", "add", "my-source", *strangers(1))
    backup = ["wallet", "backup", "-o", "backup"]
    user.fails(4, "wrong_passphrase", *backup, "--passphrase-file", "wrong")
    assert user.json(*backup)["encrypted"]
    assert b"my-source" not in binary_of("backup")
    outsider.fails(4, "passphrase_needed", "wallet", "restore", "backup")
    assert not outsider.wallet.exists()
    assert (
        outsider.json("wallet", "restore", "backup", env=user.env | outsider.env)["contacts"] == 1
    )


def test_a_backup_restores_everything(alice, new_user, outsider):
    bob = new_user("bob")
    alice.run("contact", "add", "bob", bob.public_key)
    alice.run("ring", "create", "pair", "me", "bob")
    alice.run("group", "create", "board")
    alice.run("group", "export", "board", "-o", "board.group")
    bob.run("group", "import", "board.group")
    for user, name in [(alice, "Alice"), (bob, "Bob")]:
        user.run("group", "request", "board", "--key", "me", "--as", name, "-o", name)
    for user, credential in zip(
        [alice, bob],
        alice.json("group", "admit", "board", "Alice", "Bob")["credentials"],
        strict=True,
    ):
        code = credential["code"].encode()
        user.run("group", "join", credential["path"], "--code-file", "-", stdin=code)
    bob.run("sign", "memo", "--group", "board", "-o", "old")
    alice.run("group", "revoke", "board", "Bob")
    alice.run("open", "memo", "-s", "old", "--group", "board", "--reason", "audit")

    alice.run("wallet", "backup", "-o", "backup", "--unencrypted")
    outsider.run("wallet", "restore", "backup", umask=0)

    assert stat.S_IMODE(outsider.wallet.stat().st_mode) == 0o600
    for view in [
        "key list",
        "contact list",
        "ring show pair",
        "group show board",
        "group openings board",
        "group export board --roster 1 -o -",
    ]:
        assert outsider.json(*view.split()) == alice.json(*view.split())
    assert outsider.json("open", "memo", "-s", "old", "--group", "board")["member"] == "Bob"
    alice.run("group", "export", "board", "-o", "board.group", "--force")
    outsider.run("group", "import", "board.group")
    assert outsider.json("group", "admit", "board", "Bob", "--force", "--readmit")["roster"] == 3
    assert outsider.json("sign", "memo", "--group", "board", "-o", "new")["roster"] == 3
    assert_signs_as(outsider, alice.public_key)


def test_restoring_over_a_wallet_takes_force_and_keeps_the_old_one(alice, new_user):
    bob = new_user("bob")
    alice.run("wallet", "backup", "-o", "backup", "--unencrypted")
    assert "--force" in bob.fails(4, "already_exists", "wallet", "restore", "backup")
    previous = bob.json("wallet", "restore", "backup", "--force")["previous_wallet"]
    assert bob.json("key", "show", "me")["public_key"] == alice.public_key
    assert bob.json("key", "show", "me", "--wallet", previous)["public_key"] == bob.public_key


@pytest.mark.parametrize("setting", ["journal_mode = WAL", "page_size = 1024"])
def test_a_wallet_that_another_program_tuned_has_a_backup_that_restores(alice, outsider, setting):
    with closing(sqlite3.connect(alice.wallet)) as database:
        database.executescript(f"PRAGMA {setting}; VACUUM")
    alice.run("wallet", "backup", "-o", "backup", "--unencrypted")
    outsider.run("wallet", "restore", "backup")
    assert_signs_as(outsider, alice.public_key)


def test_a_damaged_backup_replaces_nothing(alice):
    alice.run("wallet", "backup", "-o", "backup", "--unencrypted")
    Path("backup").write_bytes(binary_of("backup")[:-1])
    before = alice.wallet.read_bytes()
    alice.fails(3, "malformed", "wallet", "restore", "backup", "--force")
    assert alice.wallet.read_bytes() == before


@pytest.mark.parametrize(
    ("export", "load"), [(EXPORTS[0], ["key", "import"]), (EXPORTS[1], ["wallet", "restore"])]
)
def test_a_file_cannot_demand_a_costly_passphrase_hash(alice, export, load):
    alice.run(*export, "-o", "out", "--export-passphrase-file", "right")
    data = binary_of("out")
    for offset, cost in [(10, 11), (14, 2**20 + 1)]:  # Passes, then memory in KiB.
        Path("costly").write_bytes(data[:offset] + cost.to_bytes(4) + data[offset + 4 :])
        alice.fails(3, "over_limit", *load, "costly", "--force", "--passphrase-file", "right")
