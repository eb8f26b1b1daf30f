"""Runs the real program as one person would, with a home of their own and no terminal."""

import contextlib
import copy
import json
import os
import random
import subprocess
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("ONEOF_BINARY", ROOT / "build" / "oneof")).resolve()
SANITIZED = bool(os.environ.get("ONEOF_SANITIZED"))

REMEMBERING = BINARY.parent / "liboneof_remembered_hashes.so"
HASHES = tempfile.TemporaryDirectory(prefix="oneof-hashes-")


class User:
    def __init__(self, home, passphrase=None, hashes_anew=False):
        """`hashes_anew` is for a test of the time or the memory that a passphrase takes."""
        home.mkdir()
        self.home = home
        self.wallet = home / ".local/share/oneof/wallet.db"
        self.public_key = None
        self.env = {"HOME": str(home), "PATH": f"{BINARY.parent}:{os.environ['PATH']}"}
        if REMEMBERING.exists() and not hashes_anew:
            self.env |= {"LD_PRELOAD": str(REMEMBERING), "ONEOF_TEST_HASHES": HASHES.name}
        if passphrase:
            (home / "passphrase").write_text(passphrase + "\n")
            self.env["ONEOF_PASSPHRASE_FILE"] = str(home / "passphrase")

    def run(self, *words, status=0, stdin=b"", env=None, **options):
        """Returns the finished process. `status=None` takes any exit status."""
        done = subprocess.run(
            [BINARY, *words],
            input=stdin,
            capture_output=True,
            env=self.env | (env or {}),
            start_new_session=True,
            timeout=120,
            check=False,
            **options,
        )
        assert status in (None, done.returncode), (words, done.returncode, done.stderr)
        return done

    def json(self, *words, status=0, **options):
        result = json.loads(self.run("--json", *words, status=status, **options).stdout)
        assert status is None or result["ok"] == (status == 0)
        return result

    def fails(self, status, code, *words, **options):
        """Returns the error's message."""
        error = self.json(*words, status=status, **options)["error"]
        assert error["code"] == code, error
        return error["message"]


CLOSES = "2099-03-17T18:00:00Z"


def after_closing(user):
    """The same user, whose clock says that the time is CLOSES."""
    if SANITIZED:
        pytest.skip("a sanitizer must be the first library loaded")
    later = copy.copy(user)
    [library] = Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
    later.env = user.env | {
        "LD_PRELOAD": f"{user.env.get('LD_PRELOAD', '')} {library}",
        "FAKETIME": "@2099-03-17 18:00:00",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "TZ": "UTC",
    }
    return later


@contextlib.contextmanager
def listening(user, *words, **options):
    """Starts `live verify` on a free loopback port, and gives the process and its address."""
    command = [BINARY, "--json", "live", "verify", *words, "--listen", "127.0.0.1:0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=user.env, **pipes, **options) as process:
        try:
            yield process, next(line for line in process.stderr if "Listening" in line).split()[-1]
        finally:
            process.kill()


def converse(verifier, verifier_words, prover, prover_words, **options):
    """Runs a live proof, and returns the verifier's result and the prover's."""
    with listening(verifier, *verifier_words, **options) as (process, address):
        words = ["live", "prove", *prover_words, "--connect", address]
        proven = prover.json(*words, status=None, **options)
        return json.loads(process.communicate()[0]), proven


def key_text(key):
    """Bech32m, written apart from the product's."""
    symbols = [(int.from_bytes(key) << 4) >> shift & 31 for shift in range(255, -1, -5)]
    residue = 1
    for symbol in [3] * 5 + [0] + [c & 31 for c in b"oneof"] + symbols + [0] * 6:
        top, residue = residue >> 25, (residue & 0x1FFFFFF) << 5 ^ symbol
        for i, row in enumerate([0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3]):
            residue ^= row if top >> i & 1 else 0
    symbols += [(residue ^ 0x2BC830A3) >> shift & 31 for shift in range(25, -1, -5)]
    return "oneof1" + "".join("qpzry9x8gf2tvdw0s3jn54khce6mua7l"[s] for s in symbols)


def strangers(count, seed=0):
    """Public keys that nobody holds."""
    generator = random.Random(seed)
    return [key_text(generator.randbytes(32)) for _ in range(count)]


def write_ring(path, keys):
    Path(path).write_text("".join(f"{key}\n" for key in keys))
