"""The plainest ring files that people type: a key on each line, with names and comments."""

import re

from .bech32m import decode_typed_key
from .failure import Code, Failure, require

ADVICE = (
    "This verifier reads only a key on each line, with names and # comments. "
    "Convert any other list with `oneof ring export FILE`."
)
# Enough of a key that no name has it by chance.
KEY_START = re.compile("oneof1[a-z0-9]{8}", re.IGNORECASE)
COMMENTED_OUT = re.compile(r"^\s*#+\s*oneof1", re.IGNORECASE)


def key_on(line: str) -> bytes | None:
    """None for a blank line or a comment. A key that might be meant is never passed over."""
    row, _, comment = COMMENTED_OUT.sub("#", line).partition("#")
    require(KEY_START.search(comment) is None, Code.MALFORMED, "its comment holds a key")
    if not row.strip():
        return None
    keys = [word for word in row.split() if KEY_START.search(word)]
    require(len(keys) == 1, Code.MALFORMED, "it must hold one public key")
    return decode_typed_key(keys[0])


def read_keys(text: str) -> tuple[bytes, ...]:
    """Sorted, and each only once (7.3)."""
    keys = set()
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        try:
            key = key_on(line)
        except Failure as failure:
            raise Failure(failure.code, f"line {number} of the ring: {failure}. {ADVICE}") from None
        if key is not None:
            keys.add(key)
    require(bool(keys), Code.MALFORMED, "the ring file has no key")
    return tuple(sorted(keys))
