"""A disk that lacks folder syncs, hard links or locks works or says so, and the status is true."""

import contextlib
import errno
import os
import sqlite3
import stat
from pathlib import Path

import pytest
from processes import crash_in_mid_write, finish, preloading, running, step_until, stepping
from support import SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")

# Each variable holds the errno with which its calls fail.
SHIM = r"""
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <linux/fcntl.h>
static int fails(const char *calls) { return getenv(calls) && (errno = atoi(getenv(calls))); }
#define CALL ((long (*)(long, ...))dlsym(RTLD_NEXT, "syscall"))
int fsync(int file) {
  struct stat status;
  if (fstat(file, &status) == 0 && S_ISDIR(status.st_mode) && fails("FOLDER_SYNC")) return -1;
  return CALL(SYS_fsync, file);
}
int fdatasync(int file) { return fsync(file); }
int linkat(int a, const char *from, int b, const char *to, int flags) {
  return fails("LINK") ? -1 : CALL(SYS_linkat, a, from, b, to, flags);
}
int link(const char *from, const char *to) { return linkat(AT_FDCWD, from, AT_FDCWD, to, 0); }
long syscall(long number, long a, long b, long c, long d, long e, long f) {
  return number == SYS_renameat2 && fails("NOREPLACE") ? -1 : CALL(number, a, b, c, d, e, f);
}
int rename(const char *from, const char *to) {
  return fails("RENAME") ? -1 : CALL(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}
int fcntl(int file, int command, long argument) {
  if ((command == F_GETLK || command == F_SETLK) && fails("LOCK")) return -1;
  // SQLite gives up two bytes when it has written.
  const struct flock *lock = (void *)argument;
  if (command == F_SETLK && lock->l_type == F_UNLCK && lock->l_len == 2 && fails("UNLOCK"))
    return -1;
  return CALL(SYS_fcntl, file, command, argument);
}
int fcntl64(int file, int command, long argument) { return fcntl(file, command, argument); }
"""
EXFAT = {"LINK": errno.EPERM, "NOREPLACE": errno.EINVAL}
CHANGES = [
    "init --no-passphrase --wallet new/wallet.db",
    "wallet restore backup --wallet restored.db",
    "wallet restore backup --force",
    "key new second",
    "sign memo --plain --key me",
]


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    """Gives the environment in which those calls fail."""
    shim = preloading(SHIM, tmp_path_factory.mktemp("shim"))
    return lambda **faults: shim | {calls: str(number) for calls, number in faults.items()}


@pytest.fixture
def owner(alice):
    Path("memo").write_text("memo")
    alice.run("wallet", "backup", "--unencrypted", "-o", "backup")
    return alice


def all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "faults",
    [
        pytest.param({"FOLDER_SYNC": errno.EINVAL}, id="no folder sync"),
        pytest.param({"FOLDER_SYNC": errno.EOPNOTSUPP}, id="unsupported folder sync"),
        pytest.param({"FOLDER_SYNC": errno.EIO}, id="failing folder sync"),
        pytest.param({"UNLOCK": errno.ESTALE}, id="failing unlock"),
        pytest.param({"NOREPLACE": errno.EINVAL}, id="hard links only"),
        pytest.param(EXFAT, id="exFAT"),
    ],
)
def test_every_change_is_made_and_reported(owner, disk, faults):
    for command in CHANGES:
        warnings = owner.json(*command.split(), env=disk(**faults)).get("warnings", [])
        assert any("power cut" in each for each in warnings) == (errno.EIO in faults.values())
    for wallet, keys in [
        ("new/wallet.db", 0),
        ("restored.db", 1),
        (f"{owner.wallet}.replaced-1", 1),
        (owner.wallet, 2),
    ]:
        assert owner.json("wallet", "check", "--wallet", wallet)["keys"] == keys
        assert stat.S_IMODE(os.stat(wallet).st_mode) == 0o600
    owner.run("verify", "memo", "--signer", "me")
    assert not list(Path().rglob("*.tmp"))


def test_a_crash_is_undone_without_folder_syncs(owner, disk):
    crash_in_mid_write(owner, "key", "new", "second")
    assert owner.json("wallet", "check", env=disk(FOLDER_SYNC=errno.EINVAL))["keys"] == 1


def test_without_hard_links_a_file_that_appears_meanwhile_is_kept(owner, disk):
    owner.env |= disk(**EXFAT)
    with stepping(owner, "sign", "memo", "--plain") as (process, steps):
        next(steps)
        Path("memo.oneof").write_text("a rival's")
        assert finish(process, steps) == 4
    assert Path("memo.oneof").read_text() == "a rival's"


def test_without_hard_links_writers_stay_out_until_a_restore_ends(owner, disk):
    owner.env |= disk(**EXFAT)
    with stepping(owner, "wallet", "restore", "backup", "--force") as (process, steps):
        step_until(steps, Path(f"{owner.wallet}.replaced-1").exists)
        with (
            contextlib.closing(sqlite3.connect(owner.wallet, timeout=0)) as writer,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            writer.execute("BEGIN IMMEDIATE")
        assert finish(process, steps) == 0


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.EOPNOTSUPP], ids=errno.errorcode.get)
def test_a_disk_without_locks_is_named_and_nothing_changes(owner, disk, number):
    before = all_files()
    for command in CHANGES:
        assert "no file locks" in owner.fails(4, "system", *command.split(), env=disk(LOCK=number))
        assert all_files() == before


@pytest.mark.parametrize(
    "command", ["wallet restore backup --force", "sign - --plain -o memo --force"]
)
def test_a_mounted_file_is_named_and_no_copy_is_left(owner, disk, command):
    before = all_files()
    mounted = disk(LINK=errno.EXDEV, RENAME=errno.EBUSY)
    assert "mount its folder" in owner.fails(4, "system", *command.split(), env=mounted)
    assert all_files() == before


@pytest.mark.parametrize(
    ("command", "is_change"),
    [("key new second", True), (CHANGES[0], True), (CHANGES[2], True), ("key list", False)],
)
def test_a_failure_after_the_change_says_so(owner, command, is_change):
    with open("/dev/full", "w") as full, running(owner, *command.split(), stdout=full) as process:
        assert (b"the wallet was changed" in process.communicate()[1]) == is_change
        assert process.returncode == 4


def test_a_member_gets_a_credential_after_the_first_was_not_written(owner, disk):
    owner.run("group", "create", "board")
    owner.run("group", "request", "board", "--key", "me", "--as", "Me", "-o", "request")
    full = disk(NOREPLACE=errno.ENOSPC, LINK=errno.ENOSPC, RENAME=errno.ENOSPC)
    message = owner.fails(4, "disk_full", "group", "admit", "board", "request", env=full)
    assert "oneof group credential" in message
    [issued] = owner.json("group", "credential", "board", "Me", "-o", "again")["credentials"]
    code = issued["code"].encode()
    joined = owner.json("group", "join", "again", "--code-file", "-", stdin=code)
    assert joined["public_key"] == owner.public_key
