"""Many evaluations of one circuit at once.

A wire is an integer with one bit, its *lane*, for each evaluation, so `^` and `&` act on all of
them. The first evaluation has the highest lane. In a proof of suite 2 a wire is instead one
element of the field, which `^` adds just as well.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import getitem, xor
from typing import Protocol

from .notation import bits_of, byte_length

Wire = int
Term = tuple[Wire, Wire]


class Gates(Protocol):
    one: Wire
    """The constant 1."""

    def gate(self, *terms: Term) -> Wire:
        """The next gate, `a1·b1 + ... + am·bm` (4)."""


def to_wires(strings: Sequence[bytes], bits: int) -> list[Wire]:
    """The first `bits` bits of equally long strings, with one lane for each string."""
    width = 8 * len(strings[0])
    digits = "".join(f"{int.from_bytes(string):0{width}b}" for string in strings)
    return [int(digits[bit::width], 2) for bit in range(bits)]


def to_strings(wires: Sequence[Wire], lanes: int) -> list[bytes]:
    digits = "".join(f"{wire:0{lanes}b}" for wire in wires)
    unused, length = -len(wires) % 8, byte_length(len(wires))
    return [(int(digits[lane::lanes], 2) << unused).to_bytes(length) for lane in range(lanes)]


def constant(gates: Gates, string: bytes) -> list[Wire]:
    return [gates.one * bit for bit in bits_of(string)]


def add(left: Iterable[Wire], right: Iterable[Wire]) -> list[Wire]:
    return [a ^ b for a, b in zip(left, right, strict=True)]


def sums_by_bit(wires: list[Wire]) -> list[Wire]:
    """For each bit `d` from the lowest, the XOR of those of 2^n wires whose number has it set."""
    sums = []
    while len(wires) > 1:
        sums.append(reduce(xor, wires[1::2]))
        # Adding neighbours drops the lowest bit of their numbers.
        wires = add(wires[0::2], wires[1::2])
    return sums


def sum_tables(wires: Sequence[Wire]) -> Iterator[list[Wire]]:
    """For every eight wires, a table that gives for each byte the XOR of those that it names."""
    padded = [*wires, *[0] * (-len(wires) % 8)]
    for start in range(0, len(padded), 8):
        table = [0]
        for wire in reversed(padded[start : start + 8]):
            table += [entry ^ wire for entry in table]
        yield table


class Sums:
    """The XORs of subsets of some wires."""

    def __init__(self, wires: Sequence[Wire]) -> None:
        self.tables = list(sum_tables(wires))

    def times(self, rows: Iterable[bytes]) -> list[Wire]:
        """For each row, the XOR of the wires `j` for which its bit `j` is set."""
        return [reduce(xor, map(getitem, self.tables, row)) for row in rows]
