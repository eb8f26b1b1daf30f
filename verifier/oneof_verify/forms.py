"""Tells the forms of a file apart by content: binary, armor, JSON or other text (3, 9)."""

import codecs
import re
from collections.abc import Collection
from enum import Enum, auto

from . import armor, binary, strict_json
from .failure import Code, require
from .files import MAGIC, Kind
from .strict_json import Value

UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Form(Enum):
    BINARY = auto()
    JSON = auto()
    ARMOR = auto()
    TEXT = auto()


def text_of(data: bytes) -> str:
    """For armor and lists of keys, in which only ASCII has a meaning."""
    return data.decode("utf-16" if data.startswith(UTF_16_MARKS) else "utf-8-sig", "replace")


def form_of(data: bytes) -> Form:
    if data.startswith(MAGIC):
        return Form.BINARY
    text = text_of(data)
    # JSON comes first, since a scope or a name in it may spell armor.
    if re.match(r'\s*\{\s*["}]', text):
        return Form.JSON
    return Form.ARMOR if armor.BEGIN in text else Form.TEXT


def may_be(kind: Kind, data: bytes) -> bool:
    """False if the file is not of that kind. It does not parse the file, which may be huge."""
    if data.startswith(MAGIC):
        return binary.kind_of(data) is kind
    text = text_of(data)
    return f'"{kind.name.lower()}"' in text or armor.BEGIN + armor.label_of(kind) in text


def parse(data: bytes, expected: Collection[Kind]) -> Value:
    form = form_of(data)
    require(form is not Form.TEXT, Code.MALFORMED, "it is not oneof's binary form, armor or JSON")
    if form is Form.JSON:
        return strict_json.parse(data, "utf-16" if data.startswith(UTF_16_MARKS) else "utf-8-sig")
    if form is Form.ARMOR:
        data = armor.unwrap(text_of(data), expected)
    return binary.parse(data, expected)
