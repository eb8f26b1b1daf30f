"""The three challenges of a suite 2 proof, and what is drawn from them (vole 3, 4)."""

from collections.abc import Iterator
from itertools import count, islice

from . import field
from .field import Element
from .notation import byte_length, split, transcript
from .streams import Salted, Use
from .vole_proof import DEPTH, GRINDING_BITS, HASHED_BITS, TREES
from .wires import add, sums_by_bit

PIECE = 1024


def challenge1(
    statement: bytes, salt: bytes, tree_hashes: list[bytes], corrections: list[bytes]
) -> bytes:
    return transcript(
        "vole challenge 1",
        {
            "trees": TREES,
            "depth": DEPTH,
            "grinding bits": GRINDING_BITS,
            "statement": statement,
            "salt": salt,
            "commitments": b"".join(tree_hashes),
            "correction": corrections,
        },
    )


def challenge2(
    first: bytes, hashed_u: bytes, hashed_v: list[Element], masked_values: bytes
) -> bytes:
    return transcript(
        "vole challenge 2",
        {
            "challenge 1": first,
            "hashed u": hashed_u,
            "hashed v": b"".join(map(field.to_bytes, hashed_v)),
            "masked values": masked_values,
        },
    )


def challenge3(second: bytes, a0: Element, a1: Element, counter: int) -> bytes:
    return transcript(
        "vole challenge 3",
        {
            "challenge 2": second,
            "a0": field.to_bytes(a0),
            "a1": field.to_bytes(a1),
            "counter": counter,
        },
    )


def drawn(salted: Salted, challenge: bytes, use: Use, j: int, length: int) -> Iterator[bytes]:
    """Strings of `length` bytes, from a new stream for each piece."""
    for piece in count():
        yield from split(salted.stream(challenge, use, j, piece, PIECE * length), length)


def hash_rows(salted: Salted, first: bytes, rows: list[Element]) -> list[Element]:
    """`H V` for the matrix with these `L` rows."""
    hashed, mask = rows[:-HASHED_BITS], rows[-HASHED_BITS:]
    columns = islice(drawn(salted, first, Use.MATRIX, 0, byte_length(HASHED_BITS)), len(hashed))
    product: list[Element] = []
    # Eight rows of `H` at a time: the rows of `V` that meet the same byte there are added first.
    for eight_rows in zip(*columns, strict=True):
        by_byte = [0] * 256
        for byte, row in zip(eight_rows, hashed, strict=True):
            by_byte[byte] ^= row
        product += reversed(sums_by_bit(by_byte))
    return add(product, mask)


def weighted_sum(
    salted: Salted, second: bytes, for_gates: list[Element], for_outputs: list[Element]
) -> Element:
    """The sum of each element times the weight `chi` of its gate or output."""
    total = 0
    for j, elements in enumerate([for_gates, for_outputs]):
        weights = map(field.from_bytes, drawn(salted, second, Use.WEIGHTS, j, field.BYTES))
        total ^= field.sum_of_products(zip(elements, weights, strict=False))
    return total
