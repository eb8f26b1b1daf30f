"""The matrices and round constants of LowMC (2)."""

from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import NamedTuple

from .notation import split

ROUNDS = 58
Matrix = list[bytes]


class Constants(NamedTuple):
    linear: list[Matrix]
    """`L[1..58]`"""
    round_constants: list[bytes]
    """`C[1..58]`"""
    key_matrices: list[Matrix]
    """`K[0..58]`"""


def step(register: list[int]) -> int:
    q = register
    q.append(q[0] ^ q[13] ^ q[23] ^ q[38] ^ q[51] ^ q[62])
    del q[0]
    return q[79]


def register_outputs() -> Iterator[str]:
    """The outputs after the first 160, as runs of binary digits of even length.

    About 10^8 are needed. Squaring the feedback polynomial only doubles its exponents, so runs of
    2^k outputs obey the same rule as single ones, and one step can give a whole run.
    """
    run = 1 << 12
    register = [1] * 80
    start = "".join(str(step(register)) for _ in range(160 + 80 * run))[160:]
    yield start
    register = [int(start[i * run : (i + 1) * run], 2) for i in range(80)]
    while True:
        yield f"{step(register):0{run}b}"


def vectors() -> Iterator[bytes]:
    """The bits that the pairs contribute, 256 at a time."""
    digit_values = bytes.maketrans(b"01", b"\0\1")
    digits = b""
    for run in map(str.encode, register_outputs()):
        digits += bytes(compress(run[1::2], run[0::2].translate(digit_values)))
        whole = len(digits) - len(digits) % 256
        yield from (int(vector, 2).to_bytes(32) for vector in split(digits[:whole], 256))
        digits = digits[whole:]


def is_invertible(matrix: Matrix) -> bool:
    pivots = [0] * 257
    for row in map(int.from_bytes, matrix):
        while pivot := pivots[row.bit_length()]:
            row ^= pivot
        if row == 0:
            return False
        pivots[row.bit_length()] = row
    return True


def next_matrix(source: Iterator[bytes]) -> Matrix:
    while True:
        matrix = [next(source) for _ in range(256)]
        if is_invertible(matrix):
            return matrix


@cache
def constants() -> Constants:
    source = vectors()
    return Constants(
        linear=[next_matrix(source) for _ in range(ROUNDS)],
        round_constants=[next(source) for _ in range(ROUNDS)],
        key_matrices=[next_matrix(source) for _ in range(ROUNDS + 1)],
    )
