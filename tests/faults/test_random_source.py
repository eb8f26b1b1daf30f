"""A random source that fails, at any of its uses, gives an error and changes nothing."""

import itertools
from pathlib import Path

import pytest
from processes import preloading
from support import SANITIZED, strangers, write_ring

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")

# Only for the program's own calls: libsodium makes one of its own when it starts.
SHIM = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
static int fails(void *return_address) {
  static int calls;
  Dl_info caller;
  if (dladdr(return_address, &caller) && !strstr(caller.dli_fname, ".so") &&
      calls++ >= atoi(getenv("GOOD_CALLS"))) {
    errno = EIO;
    return 1;
  }
  return 0;
}
ssize_t getrandom(void *out, size_t size, unsigned flags) {
  return fails(__builtin_return_address(0)) ? -1 : syscall(SYS_getrandom, out, size, flags);
}
int getentropy(void *out, size_t size) {
  return fails(__builtin_return_address(0)) || syscall(SYS_getrandom, out, size, 0) < 0 ? -1 : 0;
}
"""


@pytest.mark.parametrize(
    "command",
    [
        "key new second",
        "sign memo --ring staff",
        "group create board",
        "wallet passwd --no-passphrase",
        "init --no-passphrase --wallet other.db",
        "circuit prove md5 --secret 0=memo --system zkboo -o proof",
    ],
)
def test_each_use_of_the_source_can_fail(alice, command):
    shim = preloading(SHIM, ".")
    Path("memo").write_text("Hello.\n")
    write_ring("staff", [alice.public_key, *strangers(1)])
    before = alice.wallet.read_bytes(), set(Path().rglob("*"))
    for good_calls in itertools.count():
        env = shim | {"GOOD_CALLS": str(good_calls)}
        result = alice.json(*command.split(), status=None, env=env)
        if result["ok"]:
            break
        assert "random source failed" in result["error"]["message"]
        assert (alice.wallet.read_bytes(), set(Path().rglob("*"))) == before
    assert good_calls >= 2
