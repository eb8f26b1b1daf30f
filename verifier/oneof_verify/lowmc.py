"""The block cipher LowMC on wires (2), and the hash made of it (5)."""

from .lowmc_constants import ROUNDS, constants
from .wires import Gates, Sums, Wire, add, constant

GATES = 30 * ROUNDS


def substitute(gates: Gates, state: list[Wire]) -> list[Wire]:
    """`S` (2)."""
    boxes = [state[3 * j : 3 * j + 3] for j in range(10)]
    g0 = [gates.gate((x1, x2)) for _, x1, x2 in boxes]
    g1 = [gates.gate((x0, x2)) for x0, _, x2 in boxes]
    g2 = [gates.gate((x0, x1)) for x0, x1, _ in boxes]
    changed = []
    for j, (x0, x1, x2) in enumerate(boxes):
        changed += [x0 ^ x1 ^ x2 ^ g0[j], x1 ^ x2 ^ g1[j], x2 ^ g2[j]]
    return changed + state[30:]


def encrypt(gates: Gates, key: list[Wire], block: list[Wire]) -> list[Wire]:
    """`E(key, block)` (2)."""
    linear, round_constants, key_matrices = constants()
    key_sums = Sums(key)
    state = add(block, key_sums.times(key_matrices[0]))
    for r in range(ROUNDS):
        state = Sums(substitute(gates, state)).times(linear[r])
        state = add(state, constant(gates, round_constants[r]))
        state = add(state, key_sums.times(key_matrices[r + 1]))
    return state


def compress(gates: Gates, left: list[Wire], right: list[Wire]) -> list[Wire]:
    """`H(left, right)` (5)."""
    return add(encrypt(gates, left, right), right)
