"""Verifying a proof of suite 2 (vole 2, 6)."""

from collections.abc import Sequence
from itertools import islice

from . import field
from .circuits import Circuit, Size
from .field import Element
from .notation import bits_of, byte_length, split, u16, xor
from .streams import Salted, Use
from .trees import covered, leaf_seeds
from .vole_challenges import challenge1, challenge2, challenge3, hash_rows, weighted_sum
from .vole_proof import (
    DEPTH,
    LEAVES,
    VoleProof,
    all_rows,
    corrections_of,
    delta_of,
    grinding_bits,
    hidden_leaves,
    value_rows,
)
from .wires import Term, add, constant, sums_by_bit, to_wires


def commitment(salted: Salted, t: int, i: int, seed: bytes) -> bytes:
    """`com[t][i]` (vole 2)."""
    return salted.hash("seed", seed + u16(t) + u16(i))


def expand_tree(
    salted: Salted, length: int, t: int, p: int, nodes: bytes, hidden_commitment: bytes
) -> tuple[bytes, tuple[bytes, ...]]:
    """`h[t]`, and the tree's uncorrected columns of `Q`, of `length` bytes (vole 6, step 2)."""
    seeds = leaf_seeds(salted, Use.VOLE_TREE, t, LEAVES, covered(LEAVES, [p], nodes))
    commitments = [
        hidden_commitment if i == p else commitment(salted, t, i, seeds[i]) for i in range(LEAVES)
    ]
    # Column `d` is the XOR of the tapes of the leaves `i` for which `i ^ p` has bit `d` set.
    tapes, use = [0] * LEAVES, Use.VOLE_TAPE
    for i, seed in seeds.items():
        tapes[i ^ p] = int.from_bytes(salted.stream(seed, use, t, i, length))
    columns = tuple(column.to_bytes(length) for column in sums_by_bit(tapes))
    return salted.hash("tree", b"".join(commitments)), columns


def rows_of(columns: list[bytes], rows: int) -> list[Element]:
    """The rows of a matrix whose further columns are zero (vole 1)."""
    # The last string gets the lowest lane, which is the coefficient of x^0.
    return to_wires(columns[::-1], rows)


def expand_trees(salted: Salted, size: Size, proof: VoleProof) -> tuple[list[bytes], list[Element]]:
    """Every `h[t]`, and the rows of `Q` (vole 6, step 2)."""
    corrections, length = corrections_of(proof, size), byte_length(all_rows(size))
    nodes, commitments = split(proof.seeds, 32 * DEPTH), split(proof.hidden_commitments, 32)
    tree_hashes, columns = [], []
    for t, p in enumerate(hidden_leaves(proof.challenge)):
        tree_hash, uncorrected = expand_tree(salted, length, t, p, nodes[t], commitments[t])
        tree_hashes.append(tree_hash)
        for d, column in enumerate(uncorrected):
            columns.append(xor(column, corrections[t - 1]) if t and p >> d & 1 else column)
    return tree_hashes, rows_of(columns, all_rows(size))


def plus_delta(elements: list[Element], delta: Element, bits: bytes) -> list[Element]:
    """Adds `Delta` to each element whose bit is set."""
    return add(elements, (delta * bit for bit in bits_of(bits)[: len(elements)]))


class GateCheck:
    """A wire holds `Q`, in which the constant 1 counts as `Delta` (vole 6, step 4)."""

    def __init__(self, size: Size, delta: Element, values: Sequence[Element]) -> None:
        self.one = delta
        self.witness_wires = iter(values[: size.witness_bits])
        self.gate_wires = iter(values[size.witness_bits :])
        self.b: list[Element] = []

    def witness(self, bits: int) -> list[Element]:
        return list(islice(self.witness_wires, bits))

    def gate(self, *terms: Term) -> Element:
        z = next(self.gate_wires)
        self.b.append(field.sum_of_products([*terms, (z, self.one)]))
        return z


def b_of_gates_and_outputs(
    circuit: Circuit, output: bytes, delta: Element, values: Sequence[Element]
) -> tuple[list[Element], list[Element]]:
    """`values` is `Q` of each witness bit and of each gate's output (vole 6, step 4)."""
    run = GateCheck(circuit.size, delta, values)
    differences = add(circuit(run), constant(run, output))
    return run.b, [field.multiply(difference, delta) for difference in differences]


def recomputed_challenge(
    circuit: Circuit, output: bytes, statement: bytes, proof: VoleProof
) -> bytes:
    """(vole 6, steps 2 to 5)"""
    salted, delta, size = Salted(proof.salt, "vole"), delta_of(proof.challenge), circuit.size
    tree_hashes, q = expand_trees(salted, size, proof)
    first = challenge1(statement, proof.salt, tree_hashes, corrections_of(proof, size))

    hashed_v = plus_delta(hash_rows(salted, first, q), delta, proof.hashed_u)
    second = challenge2(first, proof.hashed_u, hashed_v, proof.masked_values)

    values = tuple(plus_delta(q[: value_rows(size)], delta, proof.masked_values))
    weighted = weighted_sum(salted, second, *b_of_gates_and_outputs(circuit, output, delta, values))
    mask = field.pack(q[value_rows(size) :][: field.BITS])
    a1 = field.from_bytes(proof.a1)
    a0 = mask ^ weighted ^ field.multiply(a1, delta)
    return challenge3(second, a0, a1, int.from_bytes(proof.counter))


def holds(circuit: Circuit, output: bytes, statement: bytes, proof: VoleProof) -> bool:
    """(vole 6) The reader has checked the lengths and unused bits, as for suite 1."""
    return (
        grinding_bits(proof.challenge) == 0
        and recomputed_challenge(circuit, output, statement, proof) == proof.challenge
    )
