"""Files cross between the C interface and the command, and the tests from C miss no function."""

import ctypes
import re
import subprocess
from pathlib import Path

import pytest
from support import BINARY, ROOT, SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitized library needs a sanitized user")
LIBRARY = BINARY.parent / "liboneof.so"
ARMOR, BINARY_FORM, JSON = 1, 2, 3


class C:
    """Passes bytes as a pointer and a size, and returns the handles that a function gives."""

    def __init__(self):
        self.library = ctypes.CDLL(LIBRARY)
        self.library.oneof_last_error.restype = ctypes.c_char_p
        self.library.oneof_bytes_data.restype = ctypes.c_void_p
        self.library.oneof_bytes_size.restype = ctypes.c_size_t

    def __call__(self, name, *given, results=1):
        words = []
        for word in given:
            words += [word, ctypes.c_size_t(len(word))] if isinstance(word, bytes) else [word]
        handles = [ctypes.c_void_p() for _ in range(results)]
        status = getattr(self.library, f"oneof_{name}")(*words, *map(ctypes.byref, handles))
        assert status == 0, self.library.oneof_last_error()
        return handles[0] if results == 1 else handles

    def bytes(self, name, *given):
        handle = self(name, *given)
        size = self.library.oneof_bytes_size(handle)
        return ctypes.string_at(self.library.oneof_bytes_data(handle), size)

    def read(self, kind, path, *more, **results):
        return self(f"{kind}_decode", Path(path).read_bytes(), *more, **results)

    def write(self, handle, path, form=ARMOR):
        Path(path).write_bytes(self.bytes("encode", handle, form))


@pytest.fixture
def c():
    return C()


@pytest.fixture
def key(c, alice):
    """Made in C. It shares ring.txt with Alice."""
    key = c("secret_key_generate")
    text = c.bytes("public_key_get_text", c("secret_key_get_public_key", key)).decode()
    Path("ring.txt").write_text(f"{text}\n{alice.public_key}\n")
    Path("memo").write_bytes(b"memo")
    return key


def test_the_header_the_library_and_the_tests_name_the_same_functions():
    def called_in(path):
        return set(re.findall(r"\b(oneof_\w+)\(", (ROOT / path).read_text()))

    symbols = subprocess.check_output(["nm", "--dynamic", "--defined-only", LIBRARY], text=True)
    exported = set(re.findall(r" T (oneof_\w+)", symbols))
    assert called_in("include/oneof/oneof.h") == exported == called_in("tests/bindings/c/c_test.c")


@pytest.mark.parametrize(
    ("form", "word"), [(ARMOR, "armor"), (BINARY_FORM, "binary"), (JSON, "json")]
)
def test_rings_and_signatures(c, key, alice, form, word):
    ring, _ = c.read("ring", "ring.txt", None, results=2)
    memo = c("message_new", b"memo")
    c.write(ring, "ring", form)
    c.write(c("sign_for_ring", key, ring, memo, None), "from-c", form)
    assert alice.json("verify", "memo", "--ring", "ring", "-s", "from-c")["members"] == 2
    alice.run("sign", "memo", "--ring", "ring", "--suite", "vole", "--format", word)
    c("verify", c.read("signature", "memo.oneof"), ring, memo, None, results=0)


def test_secret_keys(c, key, alice):
    Path("phrase").write_text("horse\n")
    Path("from-c").write_bytes(c.bytes("secret_key_encode", key, b"new", b"horse"))
    alice.run("key", "import", "from-c", "--export-passphrase-file", "phrase")
    alice.run("key", "export", "me", "-o", "to-c", "--export-passphrase-file", "phrase")
    hers = c("secret_key_get_public_key", c.read("secret_key", "to-c", b"horse"))
    assert Path("ring.txt").read_text().split() == [
        alice.json("key", "show", "new")["public_key"],
        c.bytes("public_key_get_text", hers).decode(),
    ]


def test_polls(c, key, alice):
    choices = ["--choice", "Tea", "--choice", "Milk"]
    alice.run(
        "poll", "create", "--ring", "ring.txt", "--question", "Which?", *choices, "-o", "poll"
    )
    alice.run("poll", "vote", "poll", "tea", "-o", "hers")
    poll = c.read("poll", "poll")
    c.write(c("vote", key, poll, b"milk", None), "ours")
    c.write(poll, "copy", JSON)
    counted = alice.json("poll", "count", "copy", "hers", "ours")
    assert counted["counts"] == {"Tea": 1, "Milk": 1}
    ballots = c("list_new")
    for name in "hers", "ours":
        c("list_add", ballots, c.read("ballot", name), results=0)
    tally = c("count_ballots", poll, ballots, None)
    assert c.bytes("tally_get_box", tally).decode() == counted["box"]


def test_groups(c, key, alice):
    alice.run("group", "create", "board")
    alice.run("group", "export", "board", "-o", "group")
    group = c.read("group", "group", None)
    c.write(c("request_create", key, group, b"ben", None), "ben")
    c.write(c("request_create", c("secret_key_generate"), group, b"cy", None), "cy")
    issued = alice.json("group", "admit", "board", "ben", "cy")["credentials"]
    code = c("code_parse", next(one["code"] for one in issued if one["member"] == "ben").encode())
    credential = c.read("credential", "ben.credential")
    group, _, tracing_key = c("redeem", credential, code, None, results=3)
    memo = c("message_new", b"memo")
    signature = c("sign_for_group", key, tracing_key, group, memo, None)
    c.write(signature, "memo.oneof")
    assert "ben" in alice.json("open", "memo", "--group", "board", "--proof", "proof").values()
    c("verify_opening", c.read("opening", "proof"), signature, group, memo, None, results=0)
