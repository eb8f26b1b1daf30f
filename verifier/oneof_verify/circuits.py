"""The circuit of each kind of proof (6, 7, 8), and its size."""

from dataclasses import dataclass
from functools import reduce
from operator import xor
from typing import NamedTuple, Protocol

from . import lowmc
from .lowmc import compress, encrypt
from .merkle import Nodes
from .notation import ZERO
from .wires import Gates, Sums, Wire, add, constant, to_strings

MAX_CAP_HEIGHT = 16


class Size(NamedTuple):
    """`W` and `G` (4). A reader needs them before it knows the cap."""

    witness_bits: int
    gates: int


class Evaluator(Gates, Protocol):
    def witness(self, bits: int) -> list[Wire]:
        """The next witness bits."""


class Circuit(Protocol):
    @property
    def size(self) -> Size: ...

    def __call__(self, run: Evaluator) -> list[Wire]:
        """Gives the output bits."""


def one_hot(gates: Gates, bits: list[Wire]) -> list[Wire]:
    """`OneHot(bits)` (6)."""
    e = [gates.one]
    for b in bits:
        f = [gates.gate((b, entry)) for entry in e[:-1]]
        f.append(reduce(xor, f, b))
        e = add(e, f) + f
    return e


def pick(one_hot_sums: Sums, nodes: Nodes) -> list[Wire]:
    """Bit `k` is the XOR of `v[j]` over all `j` for which bit `k` of `nodes[j]` is set (6)."""
    columns = to_strings([int.from_bytes(node) for node in nodes], 8 * len(nodes[0]))
    return one_hot_sums.times(columns)


def is_one_piece(height: int, bits: int) -> bool:
    """Whether `Select` needs no halves: to a height of 8 for 256 bits, and 9 for 512 (vole 8)."""
    return 1 << height <= bits


def select(gates: Gates, index: list[Wire], cap: Nodes) -> list[Wire]:
    """`Select(index)` among the nodes of a cap (6) or the entries of a list (vole 8)."""
    bits = 8 * len(cap[0])
    if is_one_piece(len(index), bits):
        return pick(Sums(one_hot(gates, index)), cap)
    low = len(index) - len(index) // 2
    v = Sums(one_hot(gates, index[:low]))
    u = one_hot(gates, index[low:])
    t = [pick(v, cap[i << low : (i + 1) << low]) for i in range(len(u))]
    return [gates.gate(*((u[i], t[i][k]) for i in range(len(u)))) for k in range(bits)]


def height_of(cap: Nodes) -> int:
    return len(cap).bit_length() - 1


def member(run: Evaluator, leaf: list[Wire], depth: int, cap: Nodes) -> list[Wire]:
    """`Member(leaf, d, cap)` (6)."""
    node = leaf
    for _ in range(depth - height_of(cap)):
        [is_right] = run.witness(1)
        sibling = run.witness(256)
        swap = [run.gate((is_right, difference)) for difference in add(node, sibling)]
        node = compress(run, add(node, swap), add(sibling, swap))
    return add(node, select(run, run.witness(height_of(cap)), cap))


def one_hot_gates(bits: int) -> int:
    return (1 << bits) - bits - 1


def select_gates(height: int, bits: int) -> int:
    if is_one_piece(height, bits):
        return one_hot_gates(height)
    return one_hot_gates(height - height // 2) + one_hot_gates(height // 2) + bits


def size_with_member(keys: int, ciphers: int, depth: int, cap_height: int) -> Size:
    """The size of a circuit that takes `keys`, computes `E` so many times, then `Member` (6)."""
    levels = depth - cap_height
    return Size(
        witness_bits=256 * keys + 257 * levels + cap_height,
        gates=lowmc.GATES * ciphers + (256 + lowmc.GATES) * levels + select_gates(cap_height, 256),
    )


def ring_size(depth: int, cap_height: int, scoped: bool) -> Size:
    return size_with_member(1, 2 if scoped else 1, depth, cap_height)


def pen_size(depth: int, cap_height: int) -> Size:
    return size_with_member(2, 2, depth, cap_height)


def group_size(depth: int, cap_height: int) -> Size:
    return size_with_member(2, 4, depth, cap_height)


def public_key(gates: Gates, secret_key: list[Wire]) -> list[Wire]:
    """`E(k, zero)` (7.1)."""
    return encrypt(gates, secret_key, constant(gates, ZERO))


def ring_signer(run: Evaluator, scope_block: bytes | None) -> tuple[list[Wire], list[Wire]]:
    """The leaf, and the tag if there is a scope (7.4, steps 1 and 2)."""
    k = run.witness(256)
    leaf = public_key(run, k)
    return leaf, [] if scope_block is None else encrypt(run, k, constant(run, scope_block))


def pen_owner(run: Evaluator) -> tuple[list[Wire], list[Wire]]:
    """`y` and the pen name (7.6, steps 1 and 2)."""
    y = public_key(run, run.witness(256))
    return y, compress(run, run.witness(256), y)


def group_signer(run: Evaluator, x: bytes) -> tuple[list[Wire], list[Wire], list[Wire]]:
    """`y0`, `y1` and the tag (8.4, steps 1 to 3)."""
    k0, k1 = run.witness(256), run.witness(256)
    y0, y1 = public_key(run, k0), public_key(run, k1)
    return y0, y1, encrypt(run, k0, add(constant(run, x), y1))


@dataclass(frozen=True)
class KeyCircuit:
    """(7.2)"""

    size = Size(256, lowmc.GATES)

    def __call__(self, run: Evaluator) -> list[Wire]:
        return public_key(run, run.witness(256))


@dataclass(frozen=True)
class RingCircuit:
    """(7.4)"""

    depth: int
    cap: Nodes
    scope_block: bytes | None

    @property
    def size(self) -> Size:
        return ring_size(self.depth, height_of(self.cap), self.scope_block is not None)

    def __call__(self, run: Evaluator) -> list[Wire]:
        leaf, tag = ring_signer(run, self.scope_block)
        return tag + member(run, leaf, self.depth, self.cap)


@dataclass(frozen=True)
class PenCircuit:
    """(7.6)"""

    depth: int
    cap: Nodes

    @property
    def size(self) -> Size:
        return pen_size(self.depth, height_of(self.cap))

    def __call__(self, run: Evaluator) -> list[Wire]:
        y, pen_name = pen_owner(run)
        return pen_name + member(run, y, self.depth, self.cap)


@dataclass(frozen=True)
class ClaimCircuit:
    """(7.6)"""

    size = Size(512, 2 * lowmc.GATES)

    def __call__(self, run: Evaluator) -> list[Wire]:
        y, pen_name = pen_owner(run)
        return pen_name + y


@dataclass(frozen=True)
class GroupCircuit:
    """(8.4)"""

    depth: int
    cap: Nodes
    x: bytes

    @property
    def size(self) -> Size:
        return group_size(self.depth, height_of(self.cap))

    def __call__(self, run: Evaluator) -> list[Wire]:
        y0, y1, tag = group_signer(run, self.x)
        return tag + member(run, compress(run, y0, y1), self.depth, self.cap)


@dataclass(frozen=True)
class OpeningCircuit:
    """(8.5)"""

    x_plus_member: bytes
    size = Size(256, 2 * lowmc.GATES)

    def __call__(self, run: Evaluator) -> list[Wire]:
        k0 = run.witness(256)
        return public_key(run, k0) + encrypt(run, k0, constant(run, self.x_plus_member))
