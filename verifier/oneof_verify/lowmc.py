"""The block cipher LowMC on wires (2), and the hash made of it (5)."""

from functools import cache

from .lowmc_constants import ROUNDS, Matrix, constants
from .notation import bits_of, byte_length
from .wires import Gates, Sums, Wire, add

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


@cache
def linear_parts() -> tuple[list[Matrix], Matrix]:
    """The rounds of `E` (2), run once on unknowns in place of values.

    Outside the S-boxes `E` only adds, so each bit of the state is a sum of unknowns: the key, the
    block, the constant 1 and the outputs of earlier S-boxes. A row has a bit for each of those.
    This gives the rows of each round's S-box inputs, and those of the ciphertext. With them,
    `encrypt` computes 30 bits in a round and not the whole state, which is four times faster.
    """
    linear, round_constants, key_matrices = constants()
    row_bytes = 32 + 32 + 1 + ROUNDS * byte_length(BOX_BITS)
    unused = (1 << bit for bit in reversed(range(8 * row_bytes)))

    def unknowns(count: int) -> list[Wire]:
        # Each list starts at a whole byte, as in `Sums.extend`.
        return [next(unused) for _ in range(8 * byte_length(count))][:count]

    def rows(sums: list[Wire]) -> Matrix:
        return [each.to_bytes(row_bytes) for each in sums]

    key, block, [one] = Sums(unknowns(256)), unknowns(256), unknowns(1)
    box_inputs = []
    state = add(block, key.times(key_matrices[0]))
    for r in range(ROUNDS):
        box_inputs.append(rows(state[:BOX_BITS]))
        state = Sums(unknowns(BOX_BITS) + state[BOX_BITS:]).times(linear[r])
        state = add(state, (one * bit for bit in bits_of(round_constants[r])))
        state = add(state, key.times(key_matrices[r + 1]))
    return box_inputs, rows(state)


def encrypt(gates: Gates, key: list[Wire], block: list[Wire]) -> list[Wire]:
    """`E(key, block)` (2)."""
    box_inputs, ciphertext = linear_parts()
    known = Sums([*key, *block, gates.one])
    for rows in box_inputs:
        known.extend(substitute(gates, known.times(rows)))
    return known.times(ciphertext)


def compress(gates: Gates, left: list[Wire], right: list[Wire]) -> list[Wire]:
    """`H(left, right)` (5)."""
    return add(encrypt(gates, left, right), right)
