"""Verifying a proof of suite 1 (4.8)."""

from . import simulation
from .circuits import Circuit, Size
from .notation import transcript, u16, xor
from .proof import DIMENSIONS, EXECUTIONS, OPENED, PARTIES, Proof, hidden_parties
from .streams import Salted, Use
from .trees import covered, hash_tree_node, leaf_seeds, width_of


def party_seeds(salted: Salted, j: int, known_nodes: dict[int, bytes]) -> dict[int, bytes]:
    """`seed[j][i]` of each party `i` below the known nodes of its tree (4.2)."""
    return leaf_seeds(salted, Use.PARTY_TREE, j, PARTIES, known_nodes)


def commitments_to(salted: Salted, j: int, seeds: dict[int, bytes]) -> dict[int, bytes]:
    """`com[j][i]` of each of these parties (4.3)."""
    execution = u16(j)
    return {i: salted.hash("seed", seed + execution + u16(i)) for i, seed in seeds.items()}


def joint_tape(salted: Salted, size: Size, j: int, seeds: dict[int, bytes]) -> bytes:
    """The XOR of these parties' tapes (4.3)."""
    tape, use = bytes(simulation.tape_length(size)), Use.TAPE
    for i, seed in seeds.items():
        tape = salted.add_stream(tape, seed, use, j, i)
    return tape


def parties_hash(salted: Salted, commitments: dict[int, bytes]) -> bytes:
    return salted.hash("parties", b"".join(commitments[i] for i in range(PARTIES)))


def preprocessing_hash(salted: Salted, j: int, parties: bytes, corrections: bytes) -> bytes:
    """`h[j]` (4.3)."""
    return salted.hash("preprocessing", u16(j) + parties + corrections)


def expand_execution(salted: Salted, size: Size, j: int, root_seed: bytes) -> tuple[bytes, bytes]:
    """The hash of all its parties' commitments, and the XOR of all their tapes (4.3)."""
    seeds = party_seeds(salted, j, {1: root_seed})
    return parties_hash(salted, commitments_to(salted, j, seeds)), joint_tape(
        salted, size, j, seeds
    )


def check_unopened(circuit: Circuit, proof: Proof) -> dict[int, bytes]:
    """`h[j]` of each execution that is not opened (4.8, step 2)."""
    salted = Salted(proof.salt)
    known = covered(EXECUTIONS, hidden_parties(proof.challenge), proof.master_seeds)
    roots = leaf_seeds(salted, Use.MASTER_TREE, 0, EXECUTIONS, known)
    parties, tapes = {}, []
    for j, root_seed in roots.items():
        parties[j], tape = expand_execution(salted, circuit.size, j, root_seed)
        tapes.append(tape)
    corrections = dict(zip(roots, simulation.corrections(circuit, tapes), strict=True))
    return {j: preprocessing_hash(salted, j, parties[j], corrections[j]) for j in roots}


def check_opened(
    circuit: Circuit, output: bytes, proof: Proof
) -> tuple[dict[int, bytes], dict[int, bytes]]:
    """`h[j]` and `h'[j]` of each opened execution (4.8, step 3)."""
    salted = Salted(proof.salt)
    opened = list(zip(hidden_parties(proof.challenge).items(), proof.openings, strict=True))
    preprocessing, online = {}, {}

    # In each dimension, the half of the parties that the hidden one is not in.
    known_halves: list[list[bytes]] = [[] for _ in range(DIMENSIONS)]
    for (j, p), opening in opened:
        seeds = party_seeds(salted, j, covered(PARTIES, [p], opening.party_seeds))
        commitments = commitments_to(salted, j, seeds) | {p: opening.hidden_commitment}
        parties = parties_hash(salted, commitments)
        preprocessing[j] = preprocessing_hash(salted, j, parties, opening.corrections)
        for d in range(DIMENSIONS):
            half = {i: seed for i, seed in seeds.items() if (i ^ p) >> d & 1}
            known_halves[d].append(joint_tape(salted, circuit.size, j, half))

    values = [o.masked_witness + o.masked_gates + o.corrections for o in proof.openings]
    *sent, totals = simulation.messages(circuit, output, [*known_halves, values])
    for lane, ((j, p), opening) in enumerate(opened):
        data = u16(j) + opening.blinder + opening.masked_witness + opening.masked_gates
        for d in range(DIMENSIONS):
            data += sent[d][lane] if p >> d & 1 else xor(sent[d][lane], totals[lane])
        online[j] = salted.hash("online", data)
    return preprocessing, online


def challenge(statement: bytes, salt: bytes, preprocessing: dict[int, bytes], root: bytes) -> bytes:
    """(4.5)"""
    return transcript(
        "kkw challenge",
        {
            "parties": PARTIES,
            "executions": EXECUTIONS,
            "opened": OPENED,
            "statement": statement,
            "salt": salt,
            "preprocessing": b"".join(preprocessing[j] for j in range(EXECUTIONS)),
            "online": root,
        },
    )


def holds(circuit: Circuit, output: bytes, statement: bytes, proof: Proof) -> bool:
    """(4.8) The reader has done step 1, as a malformed file is refused before all else (11)."""
    unopened = check_unopened(circuit, proof)
    opened, online = check_opened(circuit, output, proof)
    known = covered(EXECUTIONS, online, proof.online_hashes)
    known |= {width_of(EXECUTIONS) + j: leaf for j, leaf in online.items()}
    root = hash_tree_node(Salted(proof.salt), EXECUTIONS, known, 1)
    return challenge(statement, proof.salt, unopened | opened, root) == proof.challenge
