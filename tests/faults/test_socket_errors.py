"""A call on a socket that fails is named with its cause, or is tried again if it may be."""

import contextlib
import errno
import json
import os
import socket

import pytest
from processes import preloading
from support import SANITIZED, listening

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")

# Turns are counted from the first socket. The call that fails leaves a mark on standard error.
SHIM = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
typedef long Call(long, long, long, long, long);
static int fails(const char *name) {
  static int has_socket, turn;
  has_socket |= strcmp(name, "socket") == 0;
  if (!has_socket || strcmp(name, getenv("BAD_CALL")) != 0) return 0;
  if (++turn != atoi(getenv("BAD_TURN")) || write(2, "@\n", 2) != 2) return 0;
  errno = atoi(getenv("BAD_ERRNO"));
  return 1;
}
#define SHIM(name) \
  long name(long a, long b, long c, long d, long e) { \
    return fails(#name) ? -1 : ((Call *)dlsym(RTLD_NEXT, #name))(a, b, c, d, e); \
  }
SHIM(socket) SHIM(fcntl) SHIM(setsockopt) SHIM(getsockopt) SHIM(listen) SHIM(getsockname)
SHIM(connect) SHIM(poll) SHIM(accept) SHIM(recv)
"""
VERIFY = ["--circuit", "lowmc", "--output", "0"]


@pytest.fixture(scope="module")
def shim(tmp_path_factory):
    return preloading(SHIM, tmp_path_factory.mktemp("shim"))


@pytest.fixture
def failing(outsider, shim):
    """Gives a user in whose programs one call fails."""

    def make(call, number, turn=1):
        outsider.env |= shim | {"BAD_CALL": call, "BAD_TURN": str(turn), "BAD_ERRNO": str(number)}
        return outsider

    return make


def error_after_a_stray_message(user):
    with listening(user, *VERIFY) as (verifier, address):
        host, port = address.split(":")
        with socket.socket() as peer:
            with contextlib.suppress(ConnectionError):  # The verifier may have given up already.
                peer.connect((host, int(port)))
                peer.sendall(b"GET ")
            said = verifier.stdout.read()
        assert "@" in verifier.stderr.read()
    return json.loads(said)["error"]["message"]


@pytest.mark.parametrize(
    ("call", "turn", "words"),
    [
        ("socket", 1, "cannot listen on 127.0.0.1:0"),
        ("fcntl", 1, "cannot set up a socket"),
        ("fcntl", 2, "cannot set up a socket"),
        ("setsockopt", 1, "cannot listen on 127.0.0.1:0"),
        ("setsockopt", 2, "cannot listen on 127.0.0.1:0"),
        ("listen", 1, "cannot listen on 127.0.0.1:0"),
        ("getsockname", 1, "cannot name the listening address"),
        ("poll", 1, "cannot wait for the other side"),
    ],
)
def test_a_verifier_that_cannot_listen_says_why(failing, call, turn, words):
    user = failing(call, errno.ENOBUFS, turn)
    said = user.json("live", "verify", *VERIFY, "--listen", "127.0.0.1:0", status=4)
    assert f"{words}: {os.strerror(errno.ENOBUFS)}" in said["error"]["message"]


@pytest.mark.parametrize("call", ["socket", "setsockopt", "connect", "getsockopt"])
def test_a_prover_that_cannot_connect_says_why(failing, call, tmp_path):
    (tmp_path / "memo").write_text("abc")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        words = ["live", "prove", "--circuit", "md5", "--secret", "0=memo", "--connect", address]
        error = failing(call, errno.ENOBUFS).json(*words, status=None)["error"]
    assert error["code"] == "peer_failed"
    assert f"cannot connect to {address}: {os.strerror(errno.ENOBUFS)}" in error["message"]


@pytest.mark.parametrize(
    ("call", "number"),
    [
        ("accept", errno.EAGAIN),
        ("accept", errno.ECONNABORTED),
        ("accept", errno.EINTR),
        ("recv", errno.EAGAIN),
        ("recv", errno.EINTR),
    ],
)
def test_a_passing_failure_is_tried_again(failing, call, number):
    assert "wrong size" in error_after_a_stray_message(failing(call, number))


def test_a_lasting_failure_to_accept_ends_the_wait(failing):
    said = error_after_a_stray_message(failing("accept", errno.EMFILE))
    assert f"cannot accept: {os.strerror(errno.EMFILE)}" in said
