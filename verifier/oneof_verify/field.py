"""The field `F` of 2^256 elements (vole 1).

An element is an integer whose digit of weight 2^i is the coefficient of `x^i`, so `^` adds.
"""

from collections.abc import Iterable

BITS = 256
BYTES = BITS // 8
Element = int

# In a string the lowest coefficient is the top bit of the first byte.
MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def from_bytes(string: bytes) -> Element:
    return int.from_bytes(string.translate(MIRRORED_BYTES), "little")


def to_bytes(element: Element) -> bytes:
    return element.to_bytes(BYTES, "little").translate(MIRRORED_BYTES)


def reduced(polynomial: int) -> Element:
    """Replaces `x^256` by `x^10 + x^5 + x^2 + 1` until none is left."""
    while high := polynomial >> BITS:
        polynomial ^= (high << BITS) ^ (high << 10) ^ (high << 5) ^ (high << 2) ^ high
    return polynomial


def multiply(a: Element, b: Element) -> Element:
    """Long multiplication without carries, by four coefficients of `b` at a time."""
    multiples = [0]
    for power in range(4):
        multiples += [multiple ^ (a << power) for multiple in multiples]
    product = 0
    for byte in b.to_bytes(BYTES):
        product = (product << 8) ^ (multiples[byte >> 4] << 4) ^ multiples[byte & 15]
    return reduced(product)


def sum_of_products(pairs: Iterable[tuple[Element, Element]]) -> Element:
    total = 0
    for a, b in pairs:
        total ^= multiply(a, b)
    return total


def pack(elements: Iterable[Element]) -> Element:
    """`Pack(e[0], ..., e[255])`."""
    return sum_of_products(zip(elements, (1 << j for j in range(BITS)), strict=True))
