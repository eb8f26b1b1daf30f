"""The largest ring fits in the memory that the documentation promises, and no larger one enters."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import BINARY, SANITIZED, User, key_text, strangers

pytestmark = pytest.mark.skipif(SANITIZED, reason="sanitizers multiply the memory in use")

MOST_KEYS = 1 << 20
MOST_BYTES = 512_000_000
ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
# A child's peak counts that of the process that started it, so a small one stands in between.
MEASURE = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024, file=sys.stderr)
sys.exit(status)
"""


def many_keys(count):
    """Joins each of 1,024 first halves to many second halves.

    The checksum is affine, so the checksums of the halves add up to that of the whole.
    """

    def checksum(text):
        return sum(ALPHABET.index(c) << 5 * i for i, c in enumerate(reversed(text[-6:])))

    generator = random.Random(0)
    cut = len("oneof1") + 26  # 26 symbols hold the first 130 bits.
    heads = [key_text((generator.getrandbits(130) << 126).to_bytes(32)) for _ in range(1024)]
    heads = [(text[:cut], checksum(text) ^ checksum(key_text(bytes(32)))) for text in heads]
    triples = [a + b + c for a in ALPHABET for b in ALPHABET for c in ALPHABET]
    for start in range(0, count, len(heads)):
        text = key_text(generator.getrandbits(126).to_bytes(32))
        tail, tail_sum = text[cut:-6], checksum(text)
        for head, head_sum in heads[: count - start]:
            total = head_sum ^ tail_sum
            yield f"{head}{tail}{triples[total >> 15]}{triples[total & 0x7FFF]}\n"


def within_memory(user, *words, status=0):
    command = [sys.executable, "-c", MEASURE, BINARY, "--json", *words]
    done = subprocess.run(command, env=user.env, capture_output=True, timeout=600, check=False)
    assert done.returncode == status, done
    assert int(done.stderr.splitlines()[-1]) < MOST_BYTES, words
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def largest(tmp_path_factory):
    """A user whose wallet has a passphrase and the ring "all", the ring's file, and its id."""
    folder = tmp_path_factory.mktemp("largest")
    user, ring_file = User(folder / "home", "passphrase", hashes_anew=True), folder / "all.txt"
    user.run("init")
    with ring_file.open("w") as keys:
        keys.write(user.json("key", "new", "me")["public_key"] + "\n")
        keys.writelines(many_keys(MOST_KEYS - 1))
    created = within_memory(user, "ring", "create", "all", "--from", ring_file)
    assert created["members"] == MOST_KEYS
    yield user, ring_file, created["ring_id"]
    shutil.rmtree(folder)


@pytest.mark.parametrize("form", ["default", "compact"])
def test_signs_and_verifies(largest, outsider, form):
    user, ring_file, ring_id = largest
    Path("memo").write_text("memo")
    within_memory(user, "sign", "memo", "--ring", "all", *["--compact"] * (form == "compact"))
    ring = ring_file if form == "compact" else ring_id
    verified = within_memory(outsider, "verify", "memo", "--ring", ring)
    assert (verified["members"], verified["ring_id"]) == (MOST_KEYS, ring_id)


def test_one_more_key_is_refused(largest):
    user, ring_file, _ = largest
    [extra] = strangers(1)
    with Path(shutil.copy(ring_file, "over.txt")).open("a") as keys:
        keys.write(extra + "\n")
    for command in ["ring create over --from over.txt", f"ring add all {extra}"]:
        error = within_memory(user, *command.split(), status=3)["error"]
        assert error["code"] == "over_limit"
    Path("over.txt").unlink()
    assert user.json("ring", "list")["rings"] == [{"name": "all", "members": MOST_KEYS}]
