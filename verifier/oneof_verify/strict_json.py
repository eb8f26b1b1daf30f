"""JSON in which every value has one spelling (9.2). Python's parser alone is too lenient."""

import base64
import json
import re
from typing import Any, NoReturn, TypeVar

from .bech32m import PEN_PREFIX, decode_key
from .failure import Code, Failure, require

MAX_NESTING = 8
Parsed = TypeVar("Parsed")


class Value:
    """A parsed value, which is malformed unless it is what it is asked for."""

    has_ids = True
    """Whether the file repeats the ids that follow from its other fields."""

    def __init__(self, parsed: object, name: str) -> None:
        self.parsed = parsed
        self.name = name

    def expect(self, condition: bool, rule: str) -> None:
        require(condition, Code.MALFORMED, f"{self.name} must {rule}")

    def expect_id(self, key: str, computed: bytes) -> None:
        if self.has_ids:
            self.expect(self[key].digest() == computed, "give its id")

    def typed(self, expected: type[Parsed], description: str) -> Parsed:
        # To Python, true and false are integers.
        if isinstance(self.parsed, bool) or not isinstance(self.parsed, expected):
            raise Failure(Code.MALFORMED, f"{self.name} must be {description}")
        return self.parsed

    def __getitem__(self, key: str) -> "Value":
        members = self.typed(dict, "an object")
        self.expect(key in members, f"have the key {key}")
        return type(self)(members[key], key)

    def has_only(self, *keys: str) -> None:
        self.expect(self.typed(dict, "an object").keys() <= set(keys), "have no unknown key")

    def items(self) -> list["Value"]:
        return [type(self)(item, f"each of {self.name}") for item in self.typed(list, "an array")]

    def number(self, bits: int) -> int:
        number = self.typed(int, "a number")
        self.expect(number < 1 << bits, f"fit {bits} bits")
        return number

    def string(self) -> str:
        return self.typed(str, "a string")

    def digest(self) -> bytes:
        digits = self.string()
        self.expect(re.fullmatch("[0-9a-f]{64}", digits) is not None, "be 64 lower-case hex digits")
        return bytes.fromhex(digits)

    def key(self) -> bytes:
        return decode_key(self.string())

    def pen_name(self) -> bytes:
        return decode_key(self.string(), PEN_PREFIX)

    def base64(self) -> bytes:
        try:
            data = base64.b64decode(self.string())
        except ValueError:
            data = b""
        self.expect(base64.b64encode(data).decode() == self.string(), "be canonical base64")
        return data


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    require(len(members) == len(pairs), Code.MALFORMED, "a key occurs twice")
    return members


def refuse_number(_: str) -> NoReturn:
    raise Failure(Code.MALFORMED, "a number is not an unsigned 64-bit integer")


def unsigned(digits: str) -> int:
    return int(digits) if digits.isdigit() and int(digits) < 1 << 64 else refuse_number(digits)


def check_nesting(parsed: object, level: int) -> None:
    if isinstance(parsed, dict | list):
        require(level <= MAX_NESTING, Code.MALFORMED, "it is nested too deeply")
        for child in parsed.values() if isinstance(parsed, dict) else parsed:
            check_nesting(child, level + 1)


def parse(data: bytes, encoding: str = "utf-8-sig") -> Value:
    try:
        parsed = json.loads(
            data.decode(encoding),
            object_pairs_hook=unique_keys,
            parse_int=unsigned,
            parse_float=refuse_number,
            parse_constant=refuse_number,
        )
        # Fails on half a surrogate pair, which an escape can spell but UTF-8 cannot.
        json.dumps(parsed, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise Failure(Code.MALFORMED, f"it is not JSON: {error}") from None
    check_nesting(parsed, 1)
    return Value(parsed, "the file")
