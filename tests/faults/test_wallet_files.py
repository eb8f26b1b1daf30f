"""A wallet's path, its mode, and what other SQLite programs leave in and beside it."""

import contextlib
import os
import resource
import shutil
import sqlite3
from pathlib import Path

import pytest
from processes import limited
from support import ROOT, strangers


def connected(user):
    return contextlib.closing(sqlite3.connect(user.wallet, isolation_level=None))


def keys_in(user, wallet):
    return user.json("wallet", "check", "--wallet", wallet)["keys"]


class TestWriteAheadLog:
    @pytest.fixture
    def viewer(self, alice):
        """Keeps two keys that are newer than the backup in the log."""
        alice.run("wallet", "backup", "--unencrypted", "-o", "backup")
        with connected(alice) as database:
            database.executescript("PRAGMA journal_mode = WAL; SELECT * FROM keys")
            alice.run("key", "new", "second")
            alice.run("key", "new", "third")
            yield database

    @pytest.fixture
    def crashed(self, alice, viewer):
        shutil.copytree(alice.wallet.parent, "crashed")
        assert Path("crashed/wallet.db-wal").stat().st_size > 0
        return Path("crashed/wallet.db")

    def test_a_wallet_that_is_open_elsewhere_is_not_replaced(self, alice, viewer):
        alice.fails(4, "wallet_busy", "wallet", "restore", "backup", "--force")
        assert keys_in(alice, alice.wallet) == 3
        assert not list(Path().rglob("*.replaced*"))

    def test_the_log_goes_with_the_replaced_wallet(self, alice, crashed):
        restored = alice.json("wallet", "restore", "backup", "--force", "--wallet", crashed)
        assert restored["keys"] == keys_in(alice, crashed) == 1
        assert keys_in(alice, restored["previous_wallet"]) == 3

    @pytest.mark.parametrize(
        ("command", "keys"), [("init --no-passphrase", 0), ("wallet restore backup", 1)]
    )
    def test_the_log_of_a_removed_wallet_is_set_aside(self, alice, crashed, command, keys):
        log = Path(f"{crashed}-wal").read_bytes()
        crashed.unlink()
        alice.run(*command.split(), "--wallet", crashed)
        assert keys_in(alice, crashed) == keys
        assert Path(f"{crashed}.replaced-wal").read_bytes() == log

    @pytest.mark.parametrize("suffix", ["-journal", "-wal", "-shm"])
    def test_no_output_takes_its_place(self, alice, suffix):
        output = f"{alice.wallet}{suffix}"
        alice.fails(4, "output_protected", "sign", "-", "--plain", "-o", output, "--force")


def test_statistics_are_no_damage(alice, outsider):
    with connected(alice) as database:
        database.execute("ANALYZE")
    alice.run("contact", "add", "friend", *strangers(1))
    alice.run("wallet", "backup", "--unencrypted", "-o", "backup")
    assert outsider.json("wallet", "restore", "backup")["contacts"] == 1


def path_of_length(length):
    path = Path.cwd()
    while length - len(bytes(path)) > 200:
        path /= "f" * 100
    return path / ("w" * (length - len(bytes(path)) - 1))


def test_the_longest_path_works(outsider):
    for command in ["init --no-passphrase", "key new me"]:
        outsider.run(*command.split(), "--wallet", path_of_length(504))


@pytest.mark.parametrize("command", ["init --no-passphrase", "wallet restore backup"])
def test_no_wallet_is_made_where_it_cannot_be_used(alice, command):
    alice.run("wallet", "backup", "--unencrypted", "-o", "backup")
    os.symlink("loop", "loop")
    before = set(Path().iterdir())
    for path, cause in [
        (path_of_length(505), "too long"),
        ("w" * 250, "too long"),
        ("f" * 300 + "/wallet.db", "too long"),
        ("loop/wallet.db", "symbolic links"),
        ("backup/wallet.db", "Not a directory"),
    ]:
        message = alice.fails(4, "system", *command.split(), "--wallet", path)
        assert cause in message and "filesystem error" not in message
        assert set(Path().iterdir()) == before


def test_a_wallet_is_not_restored_into_a_pipe(alice):
    alice.run("wallet", "backup", "--unencrypted", "-o", "backup")
    os.mkfifo("pipe")
    restore = ["wallet", "restore", "backup", "--force", "--wallet", "pipe"]
    assert "not a file" in alice.fails(4, "system", *restore)


@pytest.mark.parametrize(
    ("file_mode", "folder_mode", "warning"),
    [
        (0o666, 0o700, "chmod 600"),
        (0o640, 0o700, "chmod 600"),
        (0o600, 0o777, "replace"),
        (0o600, 0o1777, None),
        (0o400, 0o755, None),
    ],
)
def test_a_wallet_that_is_open_to_others_is_not_called_sound(
    alice, file_mode, folder_mode, warning
):
    alice.wallet.chmod(file_mode)
    alice.wallet.parent.chmod(folder_mode)
    done = alice.run("wallet", "check")
    assert (b"is undamaged:" in done.stdout) == (warning is None)
    assert warning.encode() in done.stderr if warning else done.stderr == b""


@pytest.fixture
def released(outsider):
    """Has a wallet of the first release, which was never opened since."""
    backup = (ROOT / "tests/vectors/clear-wallet.backup").read_bytes()
    outsider.wallet.parent.mkdir(parents=True)
    outsider.wallet.write_bytes(backup[backup.index(b"SQLite format 3") :])
    return outsider


def schema_of(user):
    with connected(user) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_an_older_wallet_that_cannot_be_migrated_still_signs(released):
    before = released.wallet.read_bytes()
    full = limited(resource.RLIMIT_FSIZE, 0)
    released.run("sign", "-", "--plain", "--suite", "vole", stdin=b"memo", **full)
    released.fails(4, "disk_full", "key", "new", "second", **full)
    assert released.wallet.read_bytes() == before and schema_of(released) == 1
    released.run("key", "new", "second")
    assert schema_of(released) == 3 and released.json("wallet", "check")["keys"] == 2


def test_an_empty_file_is_no_older_wallet(outsider):
    Path("empty").touch()
    outsider.fails(4, "wallet_damaged", "key", "list", "--wallet", "empty")


def test_an_older_wallet_with_damage_still_gives_up_its_key(released):
    with connected(released) as database:
        database.execute("DROP TABLE rings")
    released.run("key", "export", "fay", "--unencrypted", "-o", "rescued")
    for words in [["key", "new", "second"], ["wallet", "check"]]:
        released.fails(4, "wallet_damaged", *words)
    assert schema_of(released) == 1
