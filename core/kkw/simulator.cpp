#include "core/kkw/simulator.hpp"

namespace oneof::kkw {

using kernels::kFirstShareLane;
using kernels::kMaskLane;
using kernels::kValueLane;

namespace {

std::size_t stream_bytes(const Setting& setting) {
  return setting.gate_bytes() + setting.output_bytes();
}

// Sets out[execution] to the hash of the message that `write` makes, for each slot of the batch.
template <std::size_t kAtOnce, class Write>
void commit_each(const Domain& domain, HashUse use, std::span<const Execution> executions,
                 MessageBatch& messages, std::vector<Digest>& out, Write write) {
  std::array<Digest, kAtOnce> digests;
  for (std::size_t first = 0; first < executions.size(); first += kAtOnce) {
    const std::size_t count = std::min(kAtOnce, executions.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      write(first + i, put(messages[i], big_endian<2>(executions[first + i].index)));
    }
    domain.hash(use, messages, std::span(digests).first(count));
    for (std::size_t i = 0; i < count; ++i) out[executions[first + i].index] = digests[i];
  }
}

}  // namespace

Simulator::Simulator(const Setting& setting)
    : setting_(setting),
      kernels_(setting.domain.kernels()),
      products_(setting),
      preprocessing_messages_(kHashedAtOnce, 2 + Digest::kSize + setting.gate_bytes()),
      online_messages_(kHashedAtOnce, 2 + Blinder::kSize + setting.witness_bytes() +
                                          setting.gate_bytes() +
                                          setting.parameters.splits() * stream_bytes(setting)) {}

void Simulator::preprocess(Tapes& tapes, Commitments& out) {
  products_.compute(tapes);
  commit_preprocessing(tapes, out);
}

void Simulator::open(Tapes& tapes, const circuit::Assignment& values, std::span<Opening> openings) {
  products_.compute(tapes);
  for (std::size_t slot = 0; slot < openings.size(); ++slot) {
    Opening& opening = openings[slot];
    opening.masked_witness.resize(setting_.witness_bytes());
    opening.masked_gates.resize(setting_.gate_bytes());
    opening.corrections.resize(setting_.gate_bytes());
    mask(tapes(kMaskLane, slot), values, opening.masked_witness, opening.masked_gates);
    correct(tapes, slot, opening.corrections);
  }
}

void Simulator::simulate(Tapes& tapes, const circuit::Assignment& values,
                         std::span<const Blinder> blinders, Commitments& out) {
  for (std::size_t slot = 0; slot < tapes.executions().size(); ++slot) {
    const Tape masked = tapes(kValueLane, slot);
    mask(tapes(kMaskLane, slot), values, masked.witness, masked.gates);
  }
  products_.compute(tapes);
  commit_preprocessing(tapes, out);
  commit_online(tapes, blinders, {}, out);
}

void Simulator::replay(Tapes& tapes, ByteView output, Commitments& out) {
  for (std::size_t slot = 0; slot < tapes.executions().size(); ++slot) {
    const Opening& opening = *tapes.executions()[slot].opening;
    put(tapes(kValueLane, slot).witness, opening.masked_witness);
    put(tapes(kValueLane, slot).gates, opening.masked_gates);
  }
  products_.compute(tapes);
  commit_preprocessing(tapes, out);
  commit_online(tapes, {}, output, out);
}

void Simulator::mask(const Tape& total, const circuit::Assignment& values, ByteSpan witness,
                     ByteSpan gates) const {
  kernels_.add(values.witness, total.witness, witness);
  kernels_.add(values.gates, total.gates, gates);
  clear_unused_bits(witness, setting_.circuit.shape.witness_bits);
  clear_unused_bits(gates, setting_.circuit.shape.gates);
}

// What the parties' random shares lack to add up to the products of the masks.
void Simulator::correct(Tapes& tapes, std::size_t slot, ByteSpan corrections) {
  kernels_.add(products_.of_gates(kMaskLane, slot), tapes(kMaskLane, slot).products, corrections);
  clear_unused_bits(corrections, setting_.circuit.shape.gates);
}

// All that one side of a split broadcasts: a bit for each gate, then its shares of the output
// masks.
void Simulator::write_message_stream(Tapes& tapes, std::size_t slot, std::size_t split,
                                     ByteSpan stream) {
  const std::size_t lane = kFirstShareLane + split;
  const Tape share = tapes(lane, slot);
  const ByteSpan gates = stream.first(setting_.gate_bytes());
  kernels_.add(products_.of_gates(lane, slot), share.products, gates);
  kernels_.add(gates, share.gates, gates);
  clear_unused_bits(gates, setting_.circuit.shape.gates);
  put(stream.subspan(gates.size()), products_.outputs(lane, slot));
}

void Simulator::commit_preprocessing(Tapes& tapes, Commitments& out) {
  const auto write = [&](std::size_t slot, ByteSpan message) {
    const ByteSpan corrections = put(message, tapes.parties_digest(slot));
    if (const Opening* opening = tapes.executions()[slot].opening) {
      put(corrections, opening->corrections);
    } else {
      correct(tapes, slot, corrections);
    }
  };
  commit_each<kHashedAtOnce>(setting_.domain, HashUse::kPreprocessing, tapes.executions(),
                             preprocessing_messages_, out.preprocessing, write);
}

void Simulator::commit_online(Tapes& tapes, std::span<const Blinder> blinders, ByteView output,
                              Commitments& out) {
  // What both sides of any split must have broadcast together. Its second part is the check of
  // the outputs: their masks come from the expected values, never from the proof.
  Bytes both_sides(stream_bytes(setting_));
  const auto derive_both_sides = [&](std::size_t slot, const Opening& opening) {
    const ByteSpan gates = ByteSpan(both_sides).first(setting_.gate_bytes());
    kernels_.add(opening.masked_gates, products_.of_gates(kValueLane, slot), gates);
    kernels_.add(gates, opening.corrections, gates);
    kernels_.add(products_.outputs(kValueLane, slot), output,
                 ByteSpan(both_sides).subspan(gates.size()));
  };
  const auto write = [&](std::size_t slot, ByteSpan message) {
    const Execution& execution = tapes.executions()[slot];
    const Opening* opening = execution.opening;
    if (opening != nullptr) derive_both_sides(slot, *opening);
    message = put(message, opening != nullptr ? opening->blinder : blinders[execution.index]);
    message = put(message, tapes(kValueLane, slot).witness);
    message = put(message, tapes(kValueLane, slot).gates);
    for (std::size_t split = 0; split < setting_.parameters.splits(); ++split) {
      const ByteSpan stream = message.subspan(split * both_sides.size(), both_sides.size());
      write_message_stream(tapes, slot, split, stream);
      if (opening != nullptr && !has_bit(execution.hidden_party, split)) {
        kernels_.add(stream, both_sides, stream);
      }
    }
  };
  commit_each<kHashedAtOnce>(setting_.domain, HashUse::kOnline, tapes.executions(),
                             online_messages_, out.online, write);
}

unsigned affordable_threads(const Setting& setting, unsigned threads) {
  constexpr std::size_t kBudget = 512'000'000;
  const std::size_t row =
      setting.witness_bytes() + 3 * setting.gate_bytes() + setting.output_bytes();
  const std::size_t workspace =
      kernels::kSliceBits * row + sizeof(Slice) * setting.circuit.wire_count;
  return static_cast<unsigned>(
      std::clamp<std::size_t>(kBudget / (workspace + 1), 1, std::max(threads, 1U)));
}

std::vector<std::span<const Execution>> batches_of(std::span<const Execution> executions,
                                                   std::size_t capacity, unsigned threads) {
  const std::size_t even = round_up(divide_up(executions.size(), capacity), std::max(threads, 1U));
  std::vector<std::span<const Execution>> batches;
  for (std::size_t left = std::min(even, executions.size()); left > 0; --left) {
    batches.push_back(executions.first(divide_up(executions.size(), left)));
    executions = executions.subspan(batches.back().size());
  }
  return batches;
}

}  // namespace oneof::kkw
