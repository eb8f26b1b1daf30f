"""What the parties compute from their tapes (4.3, 4.4), with one lane for each tape."""

from collections.abc import Sequence
from itertools import islice

from .circuits import Circuit, Size
from .notation import byte_length
from .wires import Term, Wire, add, constant, to_strings, to_wires


def tape_length(size: Size) -> int:
    return byte_length(size.witness_bits) + 2 * byte_length(size.gates)


class TapeReader:
    """Cuts tapes into their three bit strings (4.3)."""

    def __init__(self, size: Size, tapes: Sequence[bytes]) -> None:
        gates_start = byte_length(size.witness_bits)
        products_start = gates_start + byte_length(size.gates)
        self.witness_wires = iter(to_wires([t[:gates_start] for t in tapes], size.witness_bits))
        self.gate_wires = iter(to_wires([t[gates_start:products_start] for t in tapes], size.gates))
        self.products = iter(to_wires([t[products_start:] for t in tapes], size.gates))

    def witness(self, bits: int) -> list[Wire]:
        return list(islice(self.witness_wires, bits))


class Preprocessing(TapeReader):
    """A wire holds `mask_all`, in which every constant counts as 0."""

    one = 0

    def __init__(self, size: Size, tapes: Sequence[bytes]) -> None:
        super().__init__(size, tapes)
        self.corrections: list[Wire] = []

    def gate(self, *terms: Term) -> Wire:
        correction = next(self.products)
        for a, b in terms:
            correction ^= a & b
        self.corrections.append(correction)
        return next(self.gate_wires)


def corrections(circuit: Circuit, tapes: Sequence[bytes]) -> list[bytes]:
    """The `corrections` of each execution, from the XOR of all its tapes (4.3)."""
    run = Preprocessing(circuit.size, tapes)
    circuit(run)
    return to_strings(run.corrections, len(tapes))


class Online(TapeReader):
    """A wire holds blocks of lanes: `mask_P` for each of some sets `P`, and lowest of all `v`.

    `masked_witness || masked_gates || corrections` serves as the tape of the lowest block. What is
    sent is then `Messages(P)` in the block of `P`, and `Total` in the lowest.
    """

    def __init__(self, size: Size, blocks: Sequence[Sequence[bytes]]) -> None:
        super().__init__(size, [tape for block in blocks for tape in block])
        executions = len(blocks[0])
        self.one = (1 << executions) - 1
        self.in_every_block = sum(1 << executions * block for block in range(len(blocks)))
        self.sent: list[Wire] = []

    def v(self, wire: Wire) -> Wire:
        return (wire & self.one) * self.in_every_block

    def gate(self, *terms: Term) -> Wire:
        z = next(self.gate_wires)
        sent = next(self.products) ^ z
        for a, b in terms:
            # In the lowest block all three are v(a)·v(b), which leaves it once.
            sent ^= (self.v(a) & b) ^ (self.v(b) & a) ^ (a & b & self.one)
        self.sent.append(sent)
        return z


def messages(
    circuit: Circuit, output: bytes, blocks: Sequence[Sequence[bytes]]
) -> list[list[bytes]]:
    """What is sent for each tape of each block (4.4, and 4.8, step 3). See `Online`."""
    run = Online(circuit.size, blocks)
    output_wires = add(circuit(run), constant(run, output))
    lanes = len(blocks) * len(blocks[0])
    sent = map(bytes.__add__, to_strings(run.sent, lanes), to_strings(output_wires, lanes))
    return [list(islice(sent, len(block))) for block in blocks]
