// From seeds to their commitments and folded tapes (spec 4.3). README.md explains the words.
#pragma once

#include "core/circuit/rows.hpp"
#include "core/hash/seed_tree.hpp"
#include "core/kkw/lanes.hpp"
#include "core/kkw/proof.hpp"

namespace oneof::kkw {

// What the executions of one proof have in common.
struct Setting {
  Parameters parameters;
  const circuit::Circuit& circuit;
  Domain domain;

  [[nodiscard]] std::size_t witness_bytes() const { return bytes_for(circuit.shape.witness_bits); }
  [[nodiscard]] std::size_t gate_bytes() const { return bytes_for(circuit.shape.gates); }
  [[nodiscard]] std::size_t output_bytes() const { return bytes_for(circuit.shape.output_bits); }
  // The memory of one thread, which keeps two bits of tape for each gate, and less than one in
  // messages to hash.
  [[nodiscard]] std::size_t workspace_bytes() const { return circuit.workspace_bytes(3); }
};

// What is known of an execution: its master seed, or else its opening.
struct Execution {
  std::size_t index = 0;
  const Seed* master_seed = nullptr;
  const OpenedExecution* opening = nullptr;
  std::size_t hidden_party = 0;
};

// The seeds of the parties, and the commitments to them, for a few executions at a time.
class Parties {
 public:
  static constexpr std::size_t kCapacity = 16;  // As many as the widest kernel hashes at once.

  explicit Parties(const Setting& setting);

  // In an opened execution, the hidden party gets a meaningless seed and its true commitment.
  void grow(std::span<const Execution> executions);

  [[nodiscard]] const SeedForest& seeds() const { return forest_; }
  [[nodiscard]] Digest commitment(std::size_t slot, std::size_t party);
  // Hash("parties", ...) of each execution.
  void digest(std::span<Digest> out) const;

 private:
  const Setting& setting_;
  SeedForest forest_;
  MessageBatch seed_messages_;
  std::vector<Digest> scratch_;
  MessageBatch commitments_;
};

// The three strings of a tape, or of a fold of tapes.
struct Tape {
  ByteSpan witness;   // The mask of each witness bit.
  ByteSpan gates;     // The mask of each gate's output.
  ByteSpan products;  // The product share of each gate, to which Products adds.
};

// The folded tapes of a batch of executions.
class Tapes {
 public:
  explicit Tapes(const Setting& setting);

  // Fills the lanes. The share of split d is the fold of clear(d), except that in an opened
  // execution it is that of the side without the hidden party.
  void deal(std::span<const Execution> executions, const Lanes& lanes);

  [[nodiscard]] std::span<const Execution> executions() const { return executions_; }
  [[nodiscard]] const Lanes& lanes() const { return lanes_; }
  [[nodiscard]] const Digest& parties_digest(std::size_t slot) const { return digests_[slot]; }
  [[nodiscard]] std::size_t stride() const { return rows_.stride(); }
  Tape operator[](std::size_t instance);
  Tape operator()(std::size_t lane, std::size_t slot) {
    return (*this)[lanes_.instance(lane, slot)];
  }

 private:
  void fold(std::size_t slot, std::span<const Seed> seeds);

  const Setting& setting_;
  std::size_t size_;
  Parties parties_;
  circuit::Rows rows_;
  std::vector<CounterBlock> counters_;
  std::vector<Digest> digests_;
  std::span<const Execution> executions_;
  Lanes lanes_ = Lanes::total_only();
};

// Whether a party is in clear(split) of spec 4.4.
inline bool is_in_clear(std::size_t party, std::size_t split) { return (party >> split & 1) == 0; }

}  // namespace oneof::kkw
