"""Lists of SSH keys, as in `authorized_keys`, in `allowed_signers` or on a code host (12.2)."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from . import armor, ed25519
from .bech32m import decode_typed_key
from .cursor import Cursor
from .failure import Code, Failure, require
from .limits import MAX_SSH_KEYS, check_limit
from .ssh import SshRing
from .strict_json import Value

MEMBER_TYPE = b"ssh-ed25519"
CERTIFICATE_SUFFIX = b"-cert-v01@openssh.com"
WORD = re.compile(r'(?:"[^"]*"|[^ \t"])+')
OPTION = re.compile(r'(?:"[^"]*"|[^,"])+')
# One to three words, the first base64 after them, and the name.
LINE = re.compile(rf"((?:{WORD.pattern}[ \t]+){{1,3}}?)(AAAA[^ \t]*)(.*)")
# How the base64 starts of the usual types of keys, of hardware keys and of certificates.
KEY_START = re.compile("AAAA([BC]3NzaC1|E2VjZHNh|GnNrLXNz|InNrLWVj|[HI]HNzaC1)")
ONEOF_KEY = re.compile("oneof1[a-z0-9]{58}", re.IGNORECASE | re.ASCII)
BARE_OPTION = re.compile("no-.*|.*-(forwarding|required)|restrict|cert-authority|pty|user-rc")
EXPIRY = re.compile('("?)([0-9]{8}|[0-9]{12}|[0-9]{14})z?\\1')
EXPIRY_OPTIONS = ("expiry-time", "valid-before")
EXCLUDING_OPTIONS = ("cert-authority", "@cert-authority", "@revoked")


def lines_of(text: str) -> dict[int, str]:
    """Those that are no comments, by their numbers."""
    lines = (line.removeprefix("\ufeff").strip(" \t") for line in re.split(r"\r\n|\r|\n", text))
    return {number: line for number, line in enumerate(lines, 1) if line[:1] not in ("", "#")}


def holds_a_key(text: str) -> bool:
    return KEY_START.search(text) is not None


def holds_a_oneof_key(text: str) -> bool:
    for word in ONEOF_KEY.findall(text):
        with suppress(Failure):
            decode_typed_key(word)
            return True
    return False


def is_list(text: str) -> bool:
    return any(map(holds_a_key, lines_of(text).values()))


def is_options(word: str) -> bool:
    """False for a principal."""
    start = word.partition(",")[0].lower()
    if "@" in start:
        return "=" in start or start.startswith("@")
    return "=" in start or BARE_OPTION.fullmatch(start) is not None


def has_passed(expiry: str, now: datetime) -> bool:
    found = EXPIRY.fullmatch(expiry)
    if found is None:
        raise Failure(Code.MALFORMED, "its expiry must have 8, 12 or 14 digits")
    digits = found[2].ljust(14, "0")
    try:
        # Python has no year 0, but the calendar repeats after 400 years.
        datetime.fromisoformat(f"{2000 + int(digits[:4]) % 400}{digits[4:8]}T{digits[8:]}")
    except ValueError:
        raise Failure(Code.MALFORMED, "its expiry is not a time") from None
    return digits <= f"{now:%Y%m%d%H%M%S}"


def options_in(words: list[str]) -> list[tuple[str, str, str]]:
    """`words` are those before the type."""
    if words and not is_options(words[0]):
        words = words[1:]
    return [option.partition("=") for word in words for option in OPTION.findall(word.lower())]


def is_excluded_by(options: list[tuple[str, str, str]], now: datetime) -> bool:
    expired = [has_passed(value, now) for name, _, value in options if name in EXPIRY_OPTIONS]
    return any(expired) or any(name in EXCLUDING_OPTIONS for name, _, _ in options)


def key_in(blob: bytes, key_type: bytes) -> bytes | None:
    """None for another type than `ssh-ed25519`."""
    cursor = Cursor(blob)
    require(cursor.sized(32) == key_type, Code.MALFORMED, "its key is not of the type before it")
    if key_type.endswith(CERTIFICATE_SUFFIX):
        return None
    first = cursor.sized(32)
    if key_type == MEMBER_TYPE:
        require(len(first) == 32, Code.MALFORMED, "its key must have 32 bytes")
        cursor.check_end()
        return first
    while cursor.at < len(blob):
        cursor.sized(32)
    return None


def key_on(line: str, now: datetime) -> tuple[bytes | None, bytes | None]:
    """The key that the line gives, which may not be usable, and the key that it revokes."""
    # An escaped quote is no quote, and only the places of the real ones matter here.
    found = LINE.fullmatch(line.replace('\\"', "\\'"))
    if found is None:
        raise Failure(Code.MALFORMED, "it must have a type and a key, and close its quotes")
    (*words, key_type), encoded, name = WORD.findall(found[1]), found[2], found[3]
    require(not holds_a_key(name), Code.MALFORMED, "it holds a second key")
    key = key_in(Value(encoded, "its key").base64(), key_type.encode())
    options = options_in(words)
    is_revoked = any(name == "@revoked" for name, _, _ in options)
    return None if is_excluded_by(options, now) else key, key if is_revoked else None


def read_ring(text: str) -> SshRing:
    """For a text that `is_list`. It depends on the clock, since a key may have expired."""
    require(not holds_a_oneof_key(text), Code.MALFORMED, "it has SSH keys and oneof keys")
    require(armor.BEGIN not in text, Code.MALFORMED, "it has SSH keys and armor")
    now, keys, revoked = datetime.now(UTC), set(), set()
    for number, line in lines_of(text).items():
        try:
            key, revoked_key = key_on(line, now)
        except Failure as failure:
            raise Failure(failure.code, f"line {number} of the ring: {failure}") from None
        if key is not None:
            keys.add(key)
        revoked.add(revoked_key)
    check_limit(len(keys), MAX_SSH_KEYS, "SSH keys")
    usable = sorted(filter(ed25519.is_usable, keys - revoked))
    require(bool(usable), Code.MALFORMED, "the list has no usable ssh-ed25519 key")
    require(len(usable) != 1, Code.RING_TOO_SMALL, "the list has only one usable key")
    return SshRing(usable)
