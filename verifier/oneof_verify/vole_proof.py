"""A suite 2 proof's parameters, rows, `Delta` and encoding (vole 1, 3, 7)."""

from dataclasses import astuple, dataclass

from . import field
from .circuits import Size
from .cursor import Cursor
from .notation import byte_length, split
from .proof import Layout, check_part, check_parts

TREES = 25
DEPTH = 10
LEAVES = 1 << DEPTH
GRINDING_BITS = 6
DELTA_BITS = TREES * DEPTH
HASHED_BITS = 272


@dataclass(frozen=True)
class VoleProof:
    salt: bytes
    corrections: bytes
    hashed_u: bytes
    masked_values: bytes
    a1: bytes
    counter: bytes
    challenge: bytes
    seeds: bytes
    hidden_commitments: bytes

    def __bytes__(self) -> bytes:
        return b"".join(astuple(self))


def value_rows(size: Size) -> int:
    """`l` (vole 1)."""
    return size.witness_bits + size.gates


def all_rows(size: Size) -> int:
    """`L` (vole 1)."""
    return value_rows(size) + field.BITS + HASHED_BITS


def corrections_of(proof: VoleProof, size: Size) -> list[bytes]:
    """`c[1]` to `c[tau-1]`."""
    return split(proof.corrections, byte_length(all_rows(size)))


def delta_of(challenge: bytes) -> field.Element:
    """(vole 3)"""
    return field.from_bytes(challenge) % (1 << DELTA_BITS)


def grinding_bits(challenge: bytes) -> int:
    """(vole 3)"""
    return (field.from_bytes(challenge) >> DELTA_BITS) % (1 << GRINDING_BITS)


def hidden_leaves(challenge: bytes) -> list[int]:
    """`p[t]` of each tree (vole 3)."""
    return [(delta_of(challenge) >> DEPTH * t) % LEAVES for t in range(TREES)]


def proof_layout(size: Size) -> Layout:
    return [
        ("salt", 256),
        ("corrections", 8 * byte_length(all_rows(size)) * (TREES - 1)),
        ("hashed_u", HASHED_BITS),
        ("masked_values", value_rows(size)),
        ("a1", field.BITS),
        ("counter", 32),
        ("challenge", 256),
        ("seeds", 256 * DEPTH * TREES),
        ("hidden_commitments", 256 * TREES),
    ]


def check_encoding(proof: VoleProof, size: Size) -> None:
    """Every length and unused bit (vole 7)."""
    check_parts(proof, proof_layout(size))
    for correction in corrections_of(proof, size):
        check_part(correction, all_rows(size))


def take_proof(cursor: Cursor, size: Size) -> VoleProof:
    """From its binary form (vole 7). `check_encoding` checks the unused bits."""
    return VoleProof(**cursor.parts(proof_layout(size)))


def cut_proof(data: bytes, size: Size) -> VoleProof:
    """The same, from bytes that hold nothing else."""
    cursor = Cursor(data)
    proof = take_proof(cursor, size)
    cursor.check_end()
    return proof
