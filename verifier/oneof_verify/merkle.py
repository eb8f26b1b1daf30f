"""The Merkle tree (5)."""

from .lowmc import compress
from .notation import transcript
from .wires import Term, Wire, to_strings, to_wires

MAX_MEMBERS = 1 << 20
PADDING = transcript("merkle padding", {})
Nodes = tuple[bytes, ...]


class Clear:
    """Gates on wires that nothing masks."""

    def __init__(self, lanes: int) -> None:
        self.one = (1 << lanes) - 1

    def gate(self, *terms: Term) -> Wire:
        total = 0
        for a, b in terms:
            total ^= a & b
        return total


def compress_pairs(lefts: Nodes, rights: Nodes) -> Nodes:
    """`H` of each pair, with one lane for each."""
    if not lefts:
        return ()
    hashes = compress(Clear(len(lefts)), to_wires(lefts, 256), to_wires(rights, 256))
    return tuple(to_strings(hashes, len(lefts)))


def depth_of(members: int) -> int:
    return max(members - 1, 0).bit_length()


def caps(leaves: Nodes) -> list[Nodes]:
    """The cap of each height. The first holds the root alone."""
    levels = [leaves + (PADDING,) * ((1 << depth_of(len(leaves))) - len(leaves))]
    while len(levels[0]) > 1:
        levels.insert(0, compress_pairs(levels[0][0::2], levels[0][1::2]))
    return levels
