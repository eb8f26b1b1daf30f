"""The seed trees and the hash tree of a proof (4.2)."""

from collections.abc import Iterable

from .notation import ZERO, split, u16
from .streams import Salted, Use


def width_of(leaves: int) -> int:
    return 1 << (leaves - 1).bit_length()


def is_empty(leaves: int, node: int) -> bool:
    width = width_of(leaves)
    leftmost_leaf = (node << (width.bit_length() - node.bit_length())) - width
    return leftmost_leaf >= leaves


def cover(leaves: int, excluded: Iterable[int]) -> list[int]:
    """`Cover(c, X)`."""
    width = width_of(leaves)
    paths = {(width + leaf) >> up for leaf in excluded for up in range(width.bit_length())}
    siblings = {node ^ 1 for node in paths if node != 1}
    return sorted(node for node in siblings - paths if not is_empty(leaves, node))


def covered(leaves: int, excluded: Iterable[int], joined: bytes) -> dict[int, bytes]:
    """The nodes of a cover by their number, from a field of the proof."""
    return dict(zip(cover(leaves, excluded), split(joined, 32), strict=True))


def leaf_seeds(
    salted: Salted, use: Use, j: int, leaves: int, known: dict[int, bytes]
) -> dict[int, bytes]:
    """The seed of every leaf that is at or below a known node."""
    width, seeds, zeros = width_of(leaves), dict(known), 2 * ZERO
    for i in range(1, width):
        if i in seeds:
            children = salted.add_stream(zeros, seeds[i], use, j, i)
            seeds[2 * i], seeds[2 * i + 1] = children[:32], children[32:]
    return {leaf: seeds[width + leaf] for leaf in range(leaves) if width + leaf in seeds}


def hash_tree_node(salted: Salted, leaves: int, known: dict[int, bytes], i: int) -> bytes:
    if i in known:
        return known[i]
    if is_empty(leaves, i):
        return ZERO
    left, right = (hash_tree_node(salted, leaves, known, child) for child in (2 * i, 2 * i + 1))
    return salted.hash("node", u16(i) + left + right)
