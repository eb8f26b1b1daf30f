"""A disk that fails to read gives an error, and never a backup with a hole in it."""

import contextlib
import sqlite3
from pathlib import Path

import pytest
from processes import preloading
from support import SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")

# SQLite reads with pread64. Each call leaves a mark on standard error.
SHIM = r"""
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
ssize_t pread64(int file, void *out, size_t size, off_t offset) {
  static int calls;
  if (write(2, "@", 1) != 1 || ++calls == atoi(getenv("BAD_CALL"))) {
    errno = EIO;
    return -1;
  }
  return syscall(SYS_pread64, file, out, size, offset);
}
"""


def test_a_page_that_cannot_be_read_fails_the_backup(alice):
    shim = preloading(SHIM, ".")
    # More than SQLite's cache holds, so that the copy reads again what the check has read.
    with contextlib.closing(sqlite3.connect(alice.wallet)) as database, database:
        contacts = [(f"{i:0200}", i.to_bytes(32)) for i in range(10_000)]
        database.executemany("INSERT INTO contacts VALUES (?, ?)", contacts)
    backup = ["wallet", "backup", "--unencrypted", "-o"]
    alice.run(*backup, "first")  # It also writes to the wallet, which a later one does not.
    env = shim | {"BAD_CALL": "0"}
    reads = alice.run(*backup, "whole", env=env).stderr.count(b"@")
    for bad_call in [reads // 2, reads - 100, reads]:
        alice.run(*backup, "holed", env=env | {"BAD_CALL": str(bad_call)}, status=4)
        assert not Path("holed").exists()
