"""The ring and group circuits of suite 2, which look the signer up in a list (vole 8, 9.1)."""

from dataclasses import dataclass

from . import lowmc
from .circuits import Evaluator, Size, group_signer, pen_owner, ring_signer, select, select_gates
from .merkle import Nodes, depth_of
from .notation import transcript
from .wires import Wire, add


def padding(bits: int) -> bytes:
    return b"".join(transcript("lookup padding", {"part": part}) for part in (0, 1))[: bits // 8]


def lookup(run: Evaluator, entry: list[Wire], listed: Nodes) -> list[Wire]:
    """`Lookup(entry, d, list)`, where `d` is the list's depth."""
    depth = depth_of(len(listed))
    padded = listed + (padding(len(entry)),) * ((1 << depth) - len(listed))
    return add(entry, select(run, run.witness(depth), padded))


def size_with_lookup(keys: int, ciphers: int, depth: int) -> Size:
    """The size of a circuit that takes `keys`, computes `E` so many times, then `Lookup`.

    An entry has one public key for each of the secret ones.
    """
    return Size(256 * keys + depth, lowmc.GATES * ciphers + select_gates(depth, 256 * keys))


def ring_size(depth: int, scoped: bool) -> Size:
    return size_with_lookup(1, 2 if scoped else 1, depth)


def pen_size(depth: int) -> Size:
    """The pen is a second secret, but adds nothing to an entry."""
    tagged = ring_size(depth, scoped=True)
    return Size(tagged.witness_bits + 256, tagged.gates)


def group_size(depth: int) -> Size:
    return size_with_lookup(2, 3, depth)


@dataclass(frozen=True)
class RingLookup:
    keys: Nodes
    scope_block: bytes | None

    @property
    def size(self) -> Size:
        return ring_size(depth_of(len(self.keys)), self.scope_block is not None)

    def __call__(self, run: Evaluator) -> list[Wire]:
        leaf, tag = ring_signer(run, self.scope_block)
        return tag + lookup(run, leaf, self.keys)


@dataclass(frozen=True)
class PenLookup:
    keys: Nodes

    @property
    def size(self) -> Size:
        return pen_size(depth_of(len(self.keys)))

    def __call__(self, run: Evaluator) -> list[Wire]:
        y, pen_name = pen_owner(run)
        return pen_name + lookup(run, y, self.keys)


@dataclass(frozen=True)
class GroupLookup:
    entries: Nodes
    x: bytes

    @property
    def size(self) -> Size:
        return group_size(depth_of(len(self.entries)))

    def __call__(self, run: Evaluator) -> list[Wire]:
        y0, y1, tag = group_signer(run, self.x)
        return tag + lookup(run, y0 + y1, self.entries)
