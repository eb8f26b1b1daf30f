"""A suite 1 proof's parameters, challenge and encoding (4.5, 4.6)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from .circuits import Size
from .cursor import Cursor
from .failure import Code, require
from .notation import byte_length, split, transcript
from .trees import cover, width_of

PARTIES = 64
EXECUTIONS = 1662
OPENED = 44
DIMENSIONS = 6
Layout = list[tuple[str, int]]
"""Parts in their order, each with its name and its number of bits."""


@dataclass(frozen=True)
class OpenedExecution:
    party_seeds: bytes
    hidden_commitment: bytes
    blinder: bytes
    masked_witness: bytes
    masked_gates: bytes
    corrections: bytes


@dataclass(frozen=True)
class Proof:
    salt: bytes
    challenge: bytes
    master_seeds: bytes
    online_hashes: bytes
    openings: tuple[OpenedExecution, ...]

    def __bytes__(self) -> bytes:
        openings = b"".join(part for opening in self.openings for part in vars(opening).values())
        return self.salt + self.challenge + self.master_seeds + self.online_hashes + openings


def words_of(challenge: bytes) -> Iterator[int]:
    for block in count():
        digest = transcript("sample", {"seed": challenge, "block": block})
        yield from map(int.from_bytes, split(digest, 2))


def below(words: Iterator[int], limit: int) -> int:
    """`Below(m)` (4.5)."""
    while True:
        number = next(words) % width_of(limit)
        if number < limit:
            return number


def hidden_parties(challenge: bytes) -> dict[int, int]:
    """The opened executions in ascending order, each with its hidden party (4.5)."""
    words = words_of(challenge)
    opened: set[int] = set()
    while len(opened) < OPENED:
        opened.add(below(words, EXECUTIONS))
    return {j: below(words, PARTIES) for j in sorted(opened)}


def check_part(part: bytes, bits: int) -> None:
    require(len(part) == byte_length(bits), Code.MALFORMED, "a proof part has a wrong length")
    require(part[-1] % (1 << -bits % 8) == 0, Code.MALFORMED, "an unused bit is set")


def start_layout() -> Layout:
    return [("salt", 256), ("challenge", 256)]


def cover_layout(challenge: bytes) -> Layout:
    nodes = cover(EXECUTIONS, hidden_parties(challenge))
    return [("master_seeds", 256 * len(nodes)), ("online_hashes", 256 * len(nodes))]


def opening_layout(size: Size) -> Layout:
    return [
        ("party_seeds", 256 * DIMENSIONS),
        ("hidden_commitment", 256),
        ("blinder", 256),
        ("masked_witness", size.witness_bits),
        ("masked_gates", size.gates),
        ("corrections", size.gates),
    ]


def check_parts(holder: object, layout: Layout) -> None:
    for name, bits in layout:
        check_part(getattr(holder, name), bits)


def check_encoding(proof: Proof, size: Size) -> None:
    """Every length and unused bit (4.8, step 1)."""
    require(len(proof.openings) == OPENED, Code.MALFORMED, f"a proof has {OPENED} openings")
    check_parts(proof, start_layout() + cover_layout(proof.challenge))
    for opening in proof.openings:
        check_parts(opening, opening_layout(size))


def take_proof(cursor: Cursor, size: Size) -> Proof:
    """From its binary form (4.6). `check_encoding` checks the unused bits."""
    parts = cursor.parts(start_layout())
    parts |= cursor.parts(cover_layout(parts["challenge"]))
    openings = [OpenedExecution(**cursor.parts(opening_layout(size))) for _ in range(OPENED)]
    return Proof(**parts, openings=tuple(openings))


def cut_proof(data: bytes, size: Size) -> Proof:
    """The same, from bytes that hold nothing else."""
    cursor = Cursor(data)
    proof = take_proof(cursor, size)
    cursor.check_end()
    return proof
