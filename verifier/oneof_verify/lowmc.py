"""The block cipher LowMC on wires (2), and the hash made of it (5)."""

from functools import cache
from operator import itemgetter, xor

from .lowmc_constants import ROUNDS, Matrix, constants
from .notation import bits_of, byte_length
from .wires import Gates, Sums, Wire, add, sum_tables

BOX_BITS = 30
GATES = BOX_BITS * ROUNDS


def substitute(gates: Gates, bits: list[Wire]) -> list[Wire]:
    """`S` (2) on the first 30 bits of the state. It leaves the others as they are."""
    boxes = [bits[3 * j : 3 * j + 3] for j in range(10)]
    g0 = [gates.gate((x1, x2)) for _, x1, x2 in boxes]
    g1 = [gates.gate((x0, x2)) for x0, _, x2 in boxes]
    g2 = [gates.gate((x0, x1)) for x0, x1, _ in boxes]
    changed = []
    for j, (x0, x1, x2) in enumerate(boxes):
        changed += [x0 ^ x1 ^ x2 ^ g0[j], x1 ^ x2 ^ g1[j], x2 ^ g2[j]]
    return changed


def rounds_on_unknowns() -> Matrix:
    """The rounds of `E` (2), run on unknowns in place of values.

    Outside the S-boxes `E` only adds, so each bit of the state is a sum of unknowns: the key, the
    block, the constant 1 and the outputs of earlier S-boxes. A row has a bit for each of those.
    This gives the rows of each round's 30 S-box inputs, and then the 256 of the ciphertext.
    """
    linear, round_constants, key_matrices = constants()
    row_bytes = 32 + 32 + 1 + ROUNDS * byte_length(BOX_BITS)
    unused = (1 << bit for bit in reversed(range(8 * row_bytes)))

    def unknowns(count: int) -> list[Wire]:
        # Each list starts at a whole byte, because `sum_tables` pads the one before it.
        return [next(unused) for _ in range(8 * byte_length(count))][:count]

    key, block, [one] = Sums(unknowns(256)), unknowns(256), unknowns(1)
    box_inputs = []
    state = add(block, key.times(key_matrices[0]))
    for r in range(ROUNDS):
        box_inputs += state[:BOX_BITS]
        state = Sums(unknowns(BOX_BITS) + state[BOX_BITS:]).times(linear[r])
        state = add(state, (one * bit for bit in bits_of(round_constants[r])))
        state = add(state, key.times(key_matrices[r + 1]))
    return [row.to_bytes(row_bytes) for row in box_inputs + state]


@cache
def columns() -> list[bytes]:
    """For every eight unknowns, their byte in each row of `rounds_on_unknowns`."""
    return [bytes(column) for column in zip(*rounds_on_unknowns(), strict=True)]


def encrypt(gates: Gates, key: list[Wire], block: list[Wire]) -> list[Wire]:
    """`E(key, block)` (2).

    As soon as an unknown has its value, that is added to every row that is still to come. This is
    several times faster than two products with a matrix in each round.
    """
    next_columns = iter(columns())

    def plus(sums: list[Wire], values: list[Wire]) -> list[Wire]:
        for table in sum_tables(values):
            column = next(next_columns)[-len(sums) :]
            sums = list(map(xor, sums, itemgetter(*column)(table)))
        return sums

    sums = plus([0] * (GATES + 256), [*key, *block, gates.one])
    for _ in range(ROUNDS):
        sums = plus(sums[BOX_BITS:], substitute(gates, sums[:BOX_BITS]))
    return sums


def compress(gates: Gates, left: list[Wire], right: list[Wire]) -> list[Wire]:
    """`H(left, right)` (5)."""
    return add(encrypt(gates, left, right), right)
