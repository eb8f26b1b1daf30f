"""The binary form inside armor (9.1)."""

import re
from collections.abc import Collection

from . import binary
from .failure import Code, require
from .files import SIGNATURE_KINDS, Kind
from .strict_json import Value

BEGIN = "-----BEGIN ONEOF "
BLOCK = re.compile(BEGIN + r"([A-Z ]+)-----([^-]*)-----END ONEOF \1-----")
# White space, and the marks with which a reply quotes a line.
FILLING = re.compile(r"[\s>]+")


def label_of(kind: Kind) -> str:
    return "SIGNATURE" if kind in SIGNATURE_KINDS else kind.name.replace("_", " ")


def unwrap(text: str, expected: Collection[Kind]) -> bytes:
    """The one block of an expected kind. Blocks of other kinds around it are ignored."""
    blocks = [(label, FILLING.sub("", body)) for label, body in BLOCK.findall(text)]
    require(len(blocks) == text.count(BEGIN), Code.MALFORMED, "its armor is damaged or cut off")
    labels = {label_of(kind) for kind in expected}
    # A block of another kind that stands alone is read, as its header decides how it is refused.
    blocks = [(label, body) for label, body in blocks if label in labels] or blocks
    require(len(set(blocks)) == 1, Code.MALFORMED, "it has several blocks of armor that differ")
    label, body = blocks[0]
    data = Value(body, "the armor").base64()
    is_labelled = label == label_of(binary.kind_of(data))
    require(is_labelled, Code.MALFORMED, "the armor's label is not that of its contents")
    return data
