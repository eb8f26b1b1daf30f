"""`KeyProof` in suite 1 (spec.md, 4.7 and 7.2), for files that the program would never sign.

This prover is for vectors alone. All its proofs share one salt and one master seed, so two of them
give the secret key away. In return, a verifier that caches its work expands the seeds only once.
"""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from oneof_verify import kkw, simulation, verify
from oneof_verify.circuits import KeyCircuit
from oneof_verify.notation import bits_of, byte_length, u16, xor
from oneof_verify.proof import (
    DIMENSIONS,
    EXECUTIONS,
    PARTIES,
    OpenedExecution,
    Proof,
    hidden_parties,
)
from oneof_verify.streams import Salted, Use
from oneof_verify.trees import cover, hash_tree_node, width_of
from oneof_verify.wires import add
from vole_prover import Trace, string_of

CIRCUIT = KeyCircuit()
W, G = CIRCUIT.size
SALTED = Salted(sha256(b"salt").digest())
MASTER_SEED, BLINDER = sha256(b"master seed").digest(), sha256(b"blinder").digest()


def seed_tree(root, use, j, leaves):
    """Every node's seed, by its number."""
    nodes = {1: root}
    for i in range(1, width_of(leaves)):
        children = SALTED.stream(nodes[i], use, j, i, 64)
        nodes[2 * i], nodes[2 * i + 1] = children[:32], children[32:]
    return nodes


@dataclass
class Execution:
    nodes: dict[int, bytes]
    commitments: dict[int, bytes]
    tape: bytes
    """The XOR of all parties' tapes."""
    halves: list[bytes]
    """That of `clear(d)`, for each `d`."""


def expand(j, root):
    nodes = seed_tree(root, Use.PARTY_TREE, j, PARTIES)
    seeds = {i: nodes[PARTIES + i] for i in range(PARTIES)}
    length = simulation.tape_length(CIRCUIT.size)
    tapes = [SALTED.stream(seeds[i], Use.TAPE, j, i, length) for i in seeds]
    halves = [xor(*(tapes[i] for i in seeds if not i >> d & 1)) for d in range(DIMENSIONS)]
    return Execution(nodes, kkw.commitments_to(SALTED, j, seeds), xor(*tapes), halves)


@cache
def preprocessing():
    """The master tree, the executions, and their corrections (4.3)."""
    master = seed_tree(MASTER_SEED, Use.MASTER_TREE, 0, EXECUTIONS)
    executions = [expand(j, master[width_of(EXECUTIONS) + j]) for j in range(EXECUTIONS)]
    return master, executions, simulation.corrections(CIRCUIT, [each.tape for each in executions])


def public_key(secret_key):
    return string_of(CIRCUIT(Trace(secret_key)))


@cache
def online_phase(secret_key):
    """`masked_witness || masked_gates` of each execution, and the hash tree's leaves (4.4)."""
    _, executions, corrections = preprocessing()
    trace = Trace(secret_key)
    output = string_of(CIRCUIT(trace))
    masked = [string_of(add(trace.w, bits_of(each.tape)[: W + G])) for each in executions]
    halves = [[each.halves[d] for each in executions] for d in range(DIMENSIONS)]
    values = list(map(bytes.__add__, masked, corrections))
    *sent, _ = simulation.messages(CIRCUIT, output, [*halves, values])
    leaves = {}
    for j in range(EXECUTIONS):
        data = u16(j) + BLINDER + masked[j] + b"".join(half[j] for half in sent)
        leaves[width_of(EXECUTIONS) + j] = SALTED.hash("online", data)
    return masked, leaves


def key_proof(kind, secret_key, digest):
    master, executions, corrections = preprocessing()
    masked, leaves = online_phase(secret_key)
    statement = verify.statement(kind, CIRCUIT, public_key(secret_key), {"message": digest})
    hashes = {
        j: kkw.preprocessing_hash(
            SALTED, j, kkw.parties_hash(SALTED, each.commitments), corrections[j]
        )
        for j, each in enumerate(executions)
    }
    root = hash_tree_node(SALTED, EXECUTIONS, leaves, 1)
    challenge = kkw.challenge(statement, SALTED.salt, hashes, root)
    hidden = hidden_parties(challenge)
    nodes = cover(EXECUTIONS, hidden)
    return Proof(
        salt=SALTED.salt,
        challenge=challenge,
        master_seeds=b"".join(master[i] for i in nodes),
        online_hashes=b"".join(hash_tree_node(SALTED, EXECUTIONS, leaves, i) for i in nodes),
        openings=tuple(
            OpenedExecution(
                party_seeds=b"".join(executions[j].nodes[i] for i in cover(PARTIES, [p])),
                hidden_commitment=executions[j].commitments[p],
                blinder=BLINDER,
                masked_witness=masked[j][: byte_length(W)],
                masked_gates=masked[j][byte_length(W) :],
                corrections=corrections[j],
            )
            for j, p in hidden.items()
        ),
    )
