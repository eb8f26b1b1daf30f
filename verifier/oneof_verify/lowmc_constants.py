"""The matrices and round constants of LowMC (2)."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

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


def register_outputs() -> Iterator[bytes]:
    """The outputs after the first 160, in runs of whole bytes.

    About 10^8 are needed. Squaring the feedback polynomial only doubles its exponents, so runs of
    2^k outputs obey the same rule as single ones, and one step can give a whole run.
    """
    run = 1 << 11
    register = [1] * 80
    start = "".join(str(step(register)) for _ in range(160 + 80 * run))[160:]
    yield int(start, 2).to_bytes(len(start) // 8)
    register = [int(start[i * run : (i + 1) * run], 2) for i in range(80)]
    while True:
        yield step(register).to_bytes(run // 8)


def contribution(byte: int) -> str:
    """The binary digits that the four pairs in a byte contribute."""
    digits = f"{byte:08b}"
    return "".join(digits[at + 1] for at in range(0, 8, 2) if digits[at] == "1")


def vectors() -> Iterator[bytes]:
    """The bits that the pairs contribute, 256 at a time."""
    contributions = [contribution(byte) for byte in range(256)]
    digits = ""
    for run in register_outputs():
        digits += "".join([contributions[byte] for byte in run])
        while len(digits) >= 256:
            yield int(digits[:256], 2).to_bytes(32)
            digits = digits[256:]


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
