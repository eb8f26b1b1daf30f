"""A full disk, a read-only folder, other processes, damage and scarce memory lose nothing."""

import contextlib
import errno
import json
import os
import random
import resource
import shutil
import sqlite3
import tempfile
from pathlib import Path

import pytest
from processes import (
    crash_in_mid_write,
    finish,
    journal_of,
    limited,
    running,
    step_until,
    stepping,
    temporary_files,
    wait_until,
)
from support import BINARY, SANITIZED, User, strangers, write_ring

FRIEND, NEWCOMER = strangers(2, seed=1)
NOBODY = 65534
PAGE = 4096
MIB = 1 << 20


@pytest.fixture
def owner(alice):
    """Has a contact, a ring, a group and a request to join it."""
    Path("memo").write_text("memo")
    write_ring("crowd.txt", strangers(1000))
    alice.run("contact", "add", "friend", FRIEND)
    alice.run("ring", "create", "staff", "me", "friend")
    alice.run("group", "create", "board")
    alice.run("group", "request", "board", "--key", "me", "--as", "Me", "-o", "request")
    return alice


def key_names(user):
    return {key["name"] for key in user.json("key", "list")["keys"]}


def run_sql(user, statement):
    with contextlib.closing(sqlite3.connect(user.wallet, isolation_level=None)) as database:
        return database.execute(statement).fetchone()


@contextlib.contextmanager
def held_at_passphrase(user, *words):
    """Gives a process that has opened the wallet, and the pipe where it awaits the passphrase."""
    pipe = Path(tempfile.mkdtemp(dir=".")) / "passphrase"
    os.mkfifo(pipe)
    opened = []

    def has_reader():
        try:
            opened.append(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK))
        except OSError as error:
            assert error.errno == errno.ENXIO and process.poll() is None
        return opened

    with running(user, "--json", "--passphrase-file", pipe, *words) as process:
        wait_until(has_reader)
        with open(opened[0], "w") as writer:
            yield process, writer


class TestFullDisk:
    @pytest.mark.parametrize(
        "command", ["ring create crowd --from crowd.txt", "group admit board request"]
    )
    def test_wallet_stays_as_it_was(self, owner, command):
        before = owner.wallet.read_bytes()
        codes = {}
        # First the journal does not fit, then the wallet's old pages, then its new ones.
        for room in [0, PAGE, 3 * PAGE, len(before) // 2, len(before) + PAGE]:
            limit = limited(resource.RLIMIT_FSIZE, room)
            codes[room] = owner.json(*command.split(), status=4, **limit)["error"]["code"]
            owner.run("wallet", "check")
            assert owner.wallet.read_bytes() == before
        owner.run(*command.split())
        assert set(codes.values()) == {"disk_full"}, codes

    @pytest.mark.parametrize(
        "command",
        [
            "key new second",
            "sign memo --ring staff -o new",
            "sign memo --ring staff -o crowd.txt --force",
            "wallet backup --unencrypted -o new",
            "key export me --unencrypted -o new",
            "init --no-passphrase --wallet new",
            "wallet restore backup --force",
        ],
    )
    def test_no_file_is_left_or_changed(self, owner, command):
        def files():
            return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

        owner.run("wallet", "backup", "--unencrypted", "-o", "backup")
        before = files()
        owner.fails(4, "disk_full", *command.split(), **limited(resource.RLIMIT_FSIZE, 100))
        assert files() == before

    def test_full_device_is_an_error(self, owner):
        owner.fails(4, "disk_full", "sign", "memo", "--ring", "staff", "-o", "/dev/full")
        for command in ["sign memo --ring staff -o -", "key list", "--json key list"]:
            with open("/dev/full", "w") as full, running(owner, *command.split(), stdout=full) as p:
                assert b"No space left" in p.communicate()[1]
                assert p.returncode == 4


class TestReadOnlyFolder:
    @pytest.fixture
    def reader(self, owner, request):
        """A user whose wallet is in a read-only folder, and the options to run as them.

        Its parameter has the files that WAL mode has left beside the wallet.
        """
        side_files = getattr(request, "param", None)
        # Not under tmp_path, which only its owner can enter.
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            user = User(folder / "home")
            user.wallet.parent.mkdir(parents=True)
            with contextlib.closing(sqlite3.connect(owner.wallet)) as viewer:
                if side_files is not None:
                    viewer.executescript("PRAGMA journal_mode = WAL; SELECT * FROM keys")
                if side_files:
                    owner.run("ring", "create", "logged", "me", *strangers(1))
                for suffix in ["", *(side_files or [])]:
                    shutil.copy(f"{owner.wallet}{suffix}", f"{user.wallet}{suffix}")
            shutil.copy("memo", folder)
            options = {"cwd": folder}
            if os.geteuid() == 0:  # Permissions do not bind root.
                program = shutil.copy(BINARY, folder)
                options |= {"executable": program, "user": NOBODY, "group": NOBODY}
                for path in [folder, *folder.rglob("*")]:
                    os.chown(path, NOBODY, NOBODY)
            user.wallet.parent.chmod(0o500)
            yield user, options
            user.wallet.parent.chmod(0o700)

    @pytest.mark.parametrize("reader", [None, []], ids=["journal", "wal"], indirect=True)
    @pytest.mark.parametrize("wallet_mode", [0o600, 0o400], ids=oct)
    def test_changes_are_refused_and_signing_works(self, reader, wallet_mode):
        user, options = reader
        user.wallet.chmod(wallet_mode)
        before = user.wallet.read_bytes()
        for command in ["key new second", "ring delete staff", "group create other"]:
            assert "read-only" in user.fails(4, "system", *command.split(), **options)
        user.run("sign", "memo", "--ring", "staff", **options)
        assert user.json("verify", "memo", "--ring", "staff", **options)["members"] == 2
        user.run("wallet", "backup", "--unencrypted", "-o", "backup", **options)
        assert user.wallet.read_bytes() == before

    @pytest.mark.parametrize("reader", [["-wal", "-shm"]], indirect=True)
    def test_changes_in_a_log_are_read(self, reader):
        user, options = reader
        user.run("sign", "memo", "--ring", "logged", **options)

    @pytest.mark.parametrize("reader", [["-wal"]], indirect=True)
    def test_a_log_that_cannot_be_read_is_not_passed_over(self, reader):
        user, options = reader
        assert "copy both files" in user.fails(4, "system", "key", "list", **options)

    def test_output_there_is_refused_by_name(self, reader):
        user, options = reader
        output = user.wallet.with_name("signature")
        message = user.fails(4, "system", "sign", "memo", "--plain", "-o", output, **options)
        assert f"{output}: Permission denied" in message


class TestManyProcesses:
    def run_at_once(self, user, commands):
        with contextlib.ExitStack() as stack:
            processes = [
                stack.enter_context(running(user, "--json", *command.split()))
                for command in commands
            ]
            return [json.loads(process.communicate()[0]) for process in processes]

    def test_eight_writers_all_succeed(self, owner):
        for name in "abc":
            owner.run("key", "new", name)
            owner.run("group", "request", "board", "--key", name, "--as", name, "-o", name)
        commands = [f"group admit board {name}" for name in "abc"]
        commands += [f"ring add staff {name}" for name in "abc"] + ["key new d", "key new e"]
        results = self.run_at_once(owner, commands)
        assert all(result["ok"] for result in results), results
        assert sorted(result["roster"] for result in results[:3]) == [1, 2, 3]
        assert owner.json("group", "show", "board")["members"] == 3
        assert owner.json("ring", "id", "staff")["members"] == 5
        assert owner.json("wallet", "check")["keys"] == 6

    @pytest.mark.parametrize("command", ["init --no-passphrase", "key new same"])
    def test_one_of_eight_rivals_wins(self, outsider, command):
        if command.startswith("key"):
            outsider.run("init", "--no-passphrase")
        results = self.run_at_once(outsider, [command] * 8)
        [winner] = [result for result in results if result["ok"]]
        keys = [key["public_key"] for key in outsider.json("key", "list")["keys"]]
        assert keys == ([winner["public_key"]] if "public_key" in winner else [])
        assert temporary_files() == []

    def test_writers_during_a_passphrase_change_leave_no_key_under_the_old_lock(self, alice):
        Path("new").write_text("new passphrase\n")
        with contextlib.ExitStack() as stack:
            change, steps = stack.enter_context(
                stepping(alice, "wallet", "passwd", "--new-passphrase-file", "new")
            )
            step_until(steps, journal_of(alice).exists)
            writers = {
                name: stack.enter_context(running(alice, "--json", "key", "new", name))
                for name in "abcdefg"
            }
            # Time for the writers to queue up behind the change; a late one is refused too.
            for _ in range(10):
                assert key_names(alice) == {"me"}
            assert finish(change, steps) == 0
            results = {name: json.loads(each.communicate()[0]) for name, each in writers.items()}
        for result in results.values():
            assert result["error"]["code"] in ("wallet_busy", "passphrase_needed")
        checked = alice.json("wallet", "check", "--passphrase-file", "new")
        assert checked["secrets_checked"] and checked["keys"] == 1

    def test_change_acknowledged_during_a_restore_is_kept(self, owner):
        owner.run("wallet", "backup", "--unencrypted", "-o", "backup")
        aside = Path(f"{owner.wallet}.replaced-1")
        with stepping(owner, "wallet", "restore", "backup", "--force") as (restore, steps):
            step_until(steps, aside.exists)
            with running(owner, "key", "new", "late") as writer:
                # Time for the writer to finish, unless the restore makes it wait.
                for _ in range(30):
                    owner.run("--version")
                assert finish(restore, steps) == 0
                is_acknowledged = finish(writer) == 0
        kept = owner.json("key", "list", "--wallet", aside)["keys"]
        assert ("late" in key_names(owner) | {key["name"] for key in kept}) == is_acknowledged

    def test_writer_that_opened_the_wallet_before_a_restore_is_told_so(self, new_user):
        user = new_user("owner", "passphrase", key=False)
        user.run("wallet", "backup", "--unencrypted", "-o", "backup")
        with held_at_passphrase(user, "key", "new", "late") as (writer, pipe):
            user.run("wallet", "restore", "backup", "--force")
            pipe.write("passphrase\n")
            pipe.close()
            result = json.loads(writer.communicate()[0])
        assert ("late" in key_names(user)) == result["ok"]
        assert result["ok"] or result["error"]["code"] == "wallet_busy", result


def overwrite(user, offset, junk):
    with user.wallet.open("r+b") as wallet:
        wallet.seek(offset)
        wallet.write(junk)


def flip_bit(user, query):
    """Flips a bit of the value that the query selects, as a failing disk would."""
    [value] = run_sql(user, query)
    overwrite(user, user.wallet.read_bytes().index(value[:32]) + 9, bytes([value[9] ^ 1]))


def zero_table(user, name):
    [page] = run_sql(user, f"SELECT rootpage FROM sqlite_schema WHERE name = '{name}'")
    overwrite(user, (page - 1) * PAGE, bytes(PAGE))


SEALED_KEY = "SELECT sealed FROM secrets JOIN keys USING (public_key)"
DAMAGE = {
    "emptied": lambda user: os.truncate(user.wallet, 0),
    "cut in half": lambda user: os.truncate(user.wallet, user.wallet.stat().st_size // 2),
    "junk header": lambda user: overwrite(user, 0, random.Random(0).randbytes(100)),
    "zeroed page": lambda user: zero_table(user, "secrets"),
    "lost table": lambda user: run_sql(user, "DROP TABLE openings"),
    "lost secret": lambda user: run_sql(
        user, "DELETE FROM secrets WHERE public_key IN (SELECT public_key FROM keys)"
    ),
    "another program's": lambda user: run_sql(user, "PRAGMA application_id = 7"),
    "bit of a contact": lambda user: flip_bit(user, "SELECT public_key FROM contacts"),
}
# Damage that SQLite cannot see, and a command that needs the damaged value.
HIDDEN_DAMAGE = {
    SEALED_KEY: "sign memo --plain",
    "SELECT bare_key FROM lock": "key new second",
    "SELECT contents FROM rings": "ring add staff " + NEWCOMER,
    "SELECT contents FROM rosters": "group admit board request",
    "SELECT root FROM rosters": "group admit board request",
    "SELECT proof FROM rosters": "wallet backup --unencrypted -o out",
}


class TestDamage:
    def assert_refused(self, user, code, advice, commands):
        before = user.wallet.read_bytes()
        for command in commands:
            assert advice in user.fails(4, code, *command.split())
            assert user.wallet.read_bytes() == before
        assert not Path("out").exists()

    @pytest.mark.parametrize("damage", DAMAGE)
    def test_damaged_wallet_is_not_written_and_a_backup_mends_it(self, owner, damage):
        owner.run("wallet", "backup", "--unencrypted", "-o", "backup")
        DAMAGE[damage](owner)
        damaged = owner.wallet.read_bytes()
        commands = ["wallet check", "key new second", f"contact add newcomer {NEWCOMER}"]
        commands += ["group admit board request", "wallet backup --unencrypted -o out"]
        self.assert_refused(owner, "wallet_damaged", "oneof wallet restore", commands)
        restored = owner.json("wallet", "restore", "backup", "--force")
        assert Path(restored["previous_wallet"]).read_bytes() == damaged
        owner.run("sign", "memo", "--ring", "staff")

    @pytest.mark.parametrize("query", HIDDEN_DAMAGE)
    def test_flipped_bit_is_found_before_use(self, owner, query):
        flip_bit(owner, query)
        commands = ["wallet check", HIDDEN_DAMAGE[query]]
        self.assert_refused(owner, "wallet_damaged", "oneof wallet restore", commands)

    def test_damaged_secret_is_not_backed_up_as_sound(self, owner):
        flip_bit(owner, SEALED_KEY)
        commands = ["wallet backup --unencrypted -o out"]
        self.assert_refused(owner, "wallet_damaged", "oneof wallet restore", commands)

    @pytest.mark.parametrize("column", ["root", "proof"])
    def test_damaged_group_is_not_published(self, owner, column):
        flip_bit(owner, f"SELECT {column} FROM rosters")
        commands = ["group export board -o out"]
        self.assert_refused(owner, "wallet_damaged", "oneof wallet restore", commands)

    def test_damaged_public_key_is_not_handed_out(self, owner):
        [key] = run_sql(owner, "SELECT public_key FROM keys")
        overwrite(owner, owner.wallet.read_bytes().index(b"me" + key) + 2, bytes([key[0] ^ 1]))
        self.assert_refused(owner, "wallet_damaged", "oneof wallet restore", ["key show me"])

    def test_newer_wallet_is_not_written(self, owner):
        run_sql(owner, "PRAGMA user_version = 1000")
        commands = ["wallet check", "key list", "key new second", "sign memo --plain -o out"]
        commands += ["sign memo --ring staff -o out", "verify memo --group board"]
        self.assert_refused(owner, "wallet_too_new", "upgrade", commands)

    @pytest.mark.parametrize("table", ["rings", "groups", "rosters"])
    def test_damaged_table_does_not_stop_a_command_that_has_its_file(self, owner, table):
        owner.run("group", "export", "board", "-o", "board.group")
        owner.run("sign", "memo", "--plain")
        run_sql(owner, f"DROP TABLE {table}")
        if table == "rings":
            result = owner.json("ring", "id", "crowd.txt")
        else:
            result = owner.json("verify", "memo", "--group", "board.group", status=1)
        assert "without the wallet" in result["warnings"][0]

    def test_damaged_backup_replaces_nothing(self, owner):
        owner.run("wallet", "backup", "--unencrypted", "-o", "backup")
        sound, before = Path("backup").read_bytes(), owner.wallet.read_bytes()
        for damaged in [sound[:-1], sound[:-1] + bytes([sound[-1] ^ 1])]:
            Path("backup").write_bytes(damaged)
            owner.fails(3, "malformed", "wallet", "restore", "backup", "--force")
            assert owner.wallet.read_bytes() == before

    @pytest.mark.parametrize("command", ["init --no-passphrase", "wallet restore empty.backup"])
    def test_journal_of_a_removed_wallet_does_not_reach_the_next(self, owner, new_user, command):
        new_user("other", key=False).run("wallet", "backup", "--unencrypted", "-o", "empty.backup")
        crash_in_mid_write(owner, "key", "new", "second")
        owner.wallet.unlink()
        owner.run(*command.split())
        assert owner.json("wallet", "check")["keys"] == 0


@pytest.mark.skipif(SANITIZED, reason="sanitizers reserve terabytes of address space")
class TestScarceMemory:
    @pytest.mark.parametrize(
        "command", ["sign memo --ring staff -o out", "group admit board request"]
    )
    def test_command_succeeds_or_fails_cleanly(self, owner, command):
        def run(words, size):
            return owner.run(*words, status=None, **limited(resource.RLIMIT_AS, size))

        sizes = range(8 * MIB, 512 * MIB, MIB // 2)
        # With less than this the system cannot even load the program.
        floor = sizes.step + next(n for n in sizes if run(["--version"], n).returncode == 0)
        before = owner.wallet.read_bytes(), set(Path().rglob("*"))
        for size in range(floor, sizes.stop, sizes.step):
            done = run([*command.split(), "--threads", "2"], size)
            if done.returncode == 0:
                break
            assert done.returncode == 4 and b"memory" in done.stderr, (size, done)
            assert (owner.wallet.read_bytes(), set(Path().rglob("*"))) == before
        assert done.returncode == 0 and size > floor

    def test_passphrase_hash_that_does_not_fit_is_not_a_wrong_passphrase(self, tmp_path):
        user = User(tmp_path / "owner", "passphrase", hashes_anew=True)
        user.run("init")
        before = user.wallet.read_bytes()
        limit = limited(resource.RLIMIT_AS, 200 * MIB)
        assert "memory" in user.fails(4, "system", "key", "new", "me", **limit)
        assert user.wallet.read_bytes() == before


def test_a_journal_beside_a_linked_wallet_does_not_reach_a_restore(owner):
    owner.run("wallet", "backup", "--unencrypted", "-o", "backup")
    owner.run("wallet", "passwd", "--no-passphrase")
    crash_in_mid_write(owner, "key", "new", "second")
    owner.wallet.unlink()
    Path("link.db").symlink_to(owner.wallet)
    owner.run("wallet", "restore", "backup", "--wallet", "link.db")
    assert not Path(f"{owner.wallet}-journal").exists()
    assert owner.json("wallet", "check")["secrets_checked"]


def test_a_view_planted_in_a_wallet_is_not_run(owner):
    run_sql(owner, "DROP TABLE contacts")
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i, i FROM n"
    run_sql(owner, f"CREATE VIEW contacts (name, public_key) AS {endless}")
    owner.fails(4, "wallet_damaged", "contact", "list")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make another user's link")
def test_another_users_link_in_a_shared_folder_is_not_followed(owner):
    Path("shared").mkdir()
    Path("shared").chmod(0o1777)
    Path("shared/out").symlink_to("../elsewhere")
    os.lchown("shared/out", 65534, 65534)
    owner.fails(4, "output_protected", "sign", "memo", "--plain", "-o", "shared/out", "--force")
    assert not Path("elsewhere").exists()
