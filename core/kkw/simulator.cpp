#include "core/kkw/simulator.hpp"

namespace oneof::kkw {

namespace {

constexpr Slice kConstantMask{};  // A constant has no mask.

std::size_t messages_bytes(const Setting& setting) {
  return setting.gate_bytes() + setting.output_bytes();
}

// Empty strings stand for zeros.
void set_true_bits(Tapes& tapes, ByteView witness, ByteView gates) {
  for (std::size_t word = 0; word < kernels::kSliceWords; ++word) {
    const Tape true_bits = tapes[Lanes::true_bit_instance(word)];
    std::ranges::fill(put(true_bits.witness, witness), 0);
    std::ranges::fill(put(true_bits.gates, gates), 0);
  }
}

// The parts of what h'[j] hashes after u16(j) (spec 4.4).
struct OnlinePhase {
  OnlinePhase(const Setting& setting, ByteSpan message)
      : blinder(message.first(Blinder::kSize)),
        masked_witness(message.subspan(Blinder::kSize, setting.witness_bytes())),
        masked_gates(message.subspan(Blinder::kSize + masked_witness.size(), setting.gate_bytes())),
        each(messages_bytes(setting)),
        all_messages(message.last(setting.parameters.splits() * each)) {}

  [[nodiscard]] ByteSpan messages(std::size_t split) const {
    return all_messages.subspan(split * each, each);
  }

  ByteSpan blinder;
  ByteSpan masked_witness;
  ByteSpan masked_gates;
  std::size_t each;
  ByteSpan all_messages;
};

// For each execution j of a batch, sets out[j] to the hash of u16(j) and what `write` adds.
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
                                          setting.parameters.splits() * messages_bytes(setting)) {}

void Simulator::preprocess(Tapes& tapes, Commitments& out) {
  products_.add_to(tapes, kConstantMask);
  commit_preprocessing(tapes, out);
}

void Simulator::open(Tapes& tapes, const circuit::Assignment& values,
                     std::span<OpenedExecution> openings) {
  products_.add_to(tapes, kConstantMask);
  for (std::size_t slot = 0; slot < openings.size(); ++slot) {
    OpenedExecution& opening = openings[slot];
    opening.masked_witness.resize(setting_.witness_bytes());
    opening.masked_gates.resize(setting_.gate_bytes());
    opening.corrections.resize(setting_.gate_bytes());
    mask(tapes(Lanes::kTotal, slot), values, opening.masked_witness, opening.masked_gates);
    correct(tapes, slot, opening.corrections);
  }
}

// Spec 4.4. The total's lane holds mask_all(x) and the true bit x, so their sum is v(x).
void Simulator::simulate(Tapes& tapes, const circuit::Assignment& values,
                         std::span<const Blinder> blinders, Commitments& out) {
  set_true_bits(tapes, values.witness, values.gates);
  products_.add_to(tapes, Lanes::one_in_true_bit());
  commit_preprocessing(tapes, out);

  const auto write = [&](std::size_t slot, ByteSpan message) {
    const OnlinePhase online(setting_, message);
    put(online.blinder, blinders[tapes.executions()[slot].index]);
    mask(tapes(Lanes::kTotal, slot), values, online.masked_witness, online.masked_gates);
    for (std::size_t split = 0; split < setting_.parameters.splits(); ++split) {
      write_messages(tapes, slot, split, online.messages(split));
    }
  };
  commit_each<kHashedAtOnce>(setting_.domain, HashUse::kOnline, tapes.executions(),
                             online_messages_, out.online, write);
}

// Spec 4.8, step 3. The verifier knows neither mask_all(x) nor x, but the proof gives their sum
// v(x). That goes in the total's lane, with the corrections, and the true bits are zero.
void Simulator::replay(Tapes& tapes, ByteView output, Commitments& out) {
  set_true_bits(tapes, {}, {});
  for (std::size_t slot = 0; slot < tapes.executions().size(); ++slot) {
    const OpenedExecution& opening = *tapes.executions()[slot].opening;
    const Tape total = tapes(Lanes::kTotal, slot);
    put(total.witness, opening.masked_witness);
    put(total.gates, opening.masked_gates);
    put(total.products, opening.corrections);
  }
  products_.add_to(tapes, tapes.lanes().one_in_total());
  commit_preprocessing(tapes, out);

  Bytes total_messages(messages_bytes(setting_));
  const auto write = [&](std::size_t slot, ByteSpan message) {
    const Execution& execution = tapes.executions()[slot];
    const OnlinePhase online(setting_, message);
    put(online.blinder, execution.opening->blinder);
    put(online.masked_witness, execution.opening->masked_witness);
    put(online.masked_gates, execution.opening->masked_gates);
    write_total_messages(tapes, slot, output, total_messages);
    for (std::size_t split = 0; split < setting_.parameters.splits(); ++split) {
      const ByteSpan messages = online.messages(split);
      write_messages(tapes, slot, split, messages);
      // Then these are Messages(set(d)), and Total turns them into Messages(clear(d)).
      if (is_in_clear(execution.hidden_party, split)) {
        kernels_.add(messages, total_messages, messages);
      }
    }
  };
  commit_each<kHashedAtOnce>(setting_.domain, HashUse::kOnline, tapes.executions(),
                             online_messages_, out.online, write);
}

// masked_witness and masked_gates of spec 4.4.
void Simulator::mask(const Tape& total, const circuit::Assignment& values, ByteSpan witness,
                     ByteSpan gates) const {
  kernels_.add(values.witness, total.witness, witness);
  kernels_.add(values.gates, total.gates, gates);
  clear_unused_bits(witness, setting_.circuit.shape.witness_bits);
  clear_unused_bits(gates, setting_.circuit.shape.gates);
}

// The corrections of spec 4.3: product_all, to which the products of the masks have been added.
void Simulator::correct(Tapes& tapes, std::size_t slot, ByteSpan corrections) const {
  put(corrections, tapes(Lanes::kTotal, slot).products);
  clear_unused_bits(corrections, setting_.circuit.shape.gates);
}

// Messages(P) of spec 4.4, where P is the side whose fold is in the split's lane.
void Simulator::write_messages(Tapes& tapes, std::size_t slot, std::size_t split,
                               ByteSpan messages) {
  const std::size_t lane = Lanes::of_split(split);
  const Tape share = tapes(lane, slot);
  const ByteSpan gates = messages.first(setting_.gate_bytes());
  kernels_.add(share.products, share.gates, gates);
  clear_unused_bits(gates, setting_.circuit.shape.gates);
  put(messages.subspan(gates.size()), products_.outputs(lane, slot));
}

// Total of spec 4.8: what both sides of any split must have sent together. Its second part is the
// check of the outputs: their masks come from the expected values, never from the proof.
void Simulator::write_total_messages(Tapes& tapes, std::size_t slot, ByteView output,
                                     ByteSpan messages) {
  const Tape total = tapes(Lanes::kTotal, slot);
  const ByteSpan gates = messages.first(setting_.gate_bytes());
  kernels_.add(total.products, total.gates, gates);
  kernels_.add(products_.outputs(Lanes::kTotal, slot), output, messages.subspan(gates.size()));
}

// h[j] of spec 4.3. An opened execution brings its corrections with it.
void Simulator::commit_preprocessing(Tapes& tapes, Commitments& out) {
  const auto write = [&](std::size_t slot, ByteSpan message) {
    const ByteSpan corrections = put(message, tapes.parties_digest(slot));
    if (const OpenedExecution* opening = tapes.executions()[slot].opening) {
      put(corrections, opening->corrections);
    } else {
      correct(tapes, slot, corrections);
    }
  };
  commit_each<kHashedAtOnce>(setting_.domain, HashUse::kPreprocessing, tapes.executions(),
                             preprocessing_messages_, out.preprocessing, write);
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
