"""Proofs of a key in suite 2 (vole-spec.md, 5), with a say over the counter and the grinding bits.

The program makes no proof that is right but for its grinding bits. This prover is for vectors
alone: it takes no care of the secret key.
"""

import itertools
import os

from oneof_verify import field, trees, verify, vole
from oneof_verify import vole_challenges as challenges
from oneof_verify import vole_proof as layout
from oneof_verify.circuits import KeyCircuit
from oneof_verify.files import Kind
from oneof_verify.merkle import Clear
from oneof_verify.notation import bits_of, byte_length, u32, xor
from oneof_verify.streams import Salted, Use
from oneof_verify.suites import Suite
from oneof_verify.vole_proof import DEPTH, LEAVES, TREES
from oneof_verify.wires import add, to_strings

CIRCUIT = KeyCircuit()
VALUE_ROWS, ROWS = layout.value_rows(CIRCUIT.size), layout.all_rows(CIRCUIT.size)


def string_of(bits):
    return to_strings(bits, 1)[0]


class Trace(Clear):
    """Collects `w`: the witness, then each gate's output."""

    def __init__(self, secret_key):
        super().__init__(lanes=1)
        self.w = bits_of(secret_key)

    def witness(self, bits):
        return self.w[:bits]

    def gate(self, *terms):
        self.w.append(super().gate(*terms))
        return self.w[-1]


class Coefficients:
    """Collects `A0` and `A1` of each gate. A wire `a` holds `V(a)`, and below it the bit `a`."""

    one = 1

    def __init__(self, v, w):
        self.wires = (row << 1 | bit for row, bit in zip(v, w, strict=True))
        self.a0, self.a1 = [], []

    def witness(self, bits):
        return list(itertools.islice(self.wires, bits))

    def gate(self, term):
        (a, b), z = term, next(self.wires)
        self.a0.append(field.multiply(a >> 1, b >> 1))
        self.a1.append((z >> 1) ^ (a & 1) * (b >> 1) ^ (b & 1) * (a >> 1))
        return z


class Tree:
    def __init__(self, salted, t):
        self.nodes = {1: os.urandom(32)}
        for i in range(1, LEAVES):
            children = salted.stream(self.nodes[i], Use.VOLE_TREE, t, i, 64)
            self.nodes[2 * i], self.nodes[2 * i + 1] = children[:32], children[32:]
        seeds = {i: self.nodes[LEAVES + i] for i in range(LEAVES)}
        self.commitments = [vole.commitment(salted, t, i, seeds[i]) for i in seeds]
        self.hash = salted.hash("tree", b"".join(self.commitments))
        tapes = [salted.stream(seeds[i], Use.VOLE_TAPE, t, i, byte_length(ROWS)) for i in seeds]
        self.u = bits_of(xor(*tapes))[:ROWS]
        self.columns = [xor(*(tapes[i] for i in seeds if i >> d & 1)) for d in range(DEPTH)]

    def all_but(self, p):
        return b"".join(self.nodes[i] for i in trees.cover(LEAVES, [p]))


def prove(secret_key, message, grinding_bits=0, first_counter=0, kind=Kind.PLAIN):
    """Takes the first counter from `first_counter` that gives these grinding bits."""
    trace = Trace(secret_key)
    signer = string_of(CIRCUIT(trace))
    statement = verify.statement(kind, CIRCUIT, signer, {"message": message}, Suite.VOLE)

    salted = Salted(os.urandom(32), "vole")
    forest = [Tree(salted, t) for t in range(TREES)]
    u = forest[0].u
    v = vole.rows_of([column for tree in forest for column in tree.columns], ROWS)
    corrections = [string_of(add(u, tree.u)) for tree in forest[1:]]
    first = challenges.challenge1(statement, salted.salt, [t.hash for t in forest], corrections)

    hashed_u = string_of(challenges.hash_rows(salted, first, u))
    masked_values = string_of(add(trace.w, u[:VALUE_ROWS]))
    second = challenges.challenge2(
        first, hashed_u, challenges.hash_rows(salted, first, v), masked_values
    )

    run = Coefficients(v[:VALUE_ROWS], trace.w)
    outputs = [wire >> 1 for wire in CIRCUIT(run)]
    mask = slice(VALUE_ROWS, VALUE_ROWS + field.BITS)
    a0 = field.pack(v[mask]) ^ challenges.weighted_sum(salted, second, run.a0, [])
    a1 = field.pack(u[mask]) ^ challenges.weighted_sum(salted, second, run.a1, outputs)

    for counter in itertools.count(first_counter):
        challenge = challenges.challenge3(second, a0, a1, counter)
        if layout.grinding_bits(challenge) == grinding_bits:
            break
    hidden = list(zip(forest, layout.hidden_leaves(challenge), strict=True))
    return layout.VoleProof(
        salt=salted.salt,
        corrections=b"".join(corrections),
        hashed_u=hashed_u,
        masked_values=masked_values,
        a1=field.to_bytes(a1),
        counter=u32(counter),
        challenge=challenge,
        seeds=b"".join(tree.all_but(p) for tree, p in hidden),
        hidden_commitments=b"".join(tree.commitments[p] for tree, p in hidden),
    )
