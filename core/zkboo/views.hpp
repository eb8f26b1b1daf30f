// The (2,3)-decomposition of a circuit, 64 repetitions at a time (circuit spec 4).
#pragma once

#include <functional>

#include "core/circuit/interpreter.hpp"
#include "core/circuit/rows.hpp"
#include "core/hash/domain.hpp"

namespace oneof::zkboo {

inline constexpr std::size_t kParties = 3;
inline constexpr std::size_t kBatch = 64;

// A slice holds a 64-bit word for each party, and a fourth for a view that a proof gives.
class Views final : private circuit::Interpreter {
 public:
  Views(const circuit::Circuit& circuit, const Domain& domain);

  // Expands a party's seed into its input share and its randomness for the gates.
  void deal(std::size_t slot, std::size_t repetition, std::size_t party, const Seed& seed);
  ByteSpan input_share(std::size_t slot, std::size_t party);
  // For the verifier, who cannot compute this party's gates: it would need the third party.
  void give_gates(std::size_t slot, std::size_t party, ByteView gates);

  // Runs the circuit, and forgets which gates were given.
  void simulate();

  ByteView gate_shares(std::size_t slot, std::size_t party);
  ByteView output_shares(std::size_t slot, std::size_t party);
  // Sets out[slot] to the commitment of the party that `party_of(slot)` names.
  void commit(std::size_t first_repetition, const std::function<std::size_t(std::size_t)>& party_of,
              std::span<Digest> out);

 private:
  ByteSpan tape(std::size_t slot, std::size_t party);
  ByteSpan result(std::size_t slot, std::size_t party);

  void input(std::span<Slice> out) override { inputs_.read(out); }
  void gates(const kernels::Products& products, std::span<Slice> out) override;
  void output(std::span<const Slice> in) override { output_shares_.write(in); }

  circuit::Shape shape_;
  const Domain& domain_;
  std::size_t tape_stride_;
  std::size_t result_stride_;
  SecretBytes tapes_;
  SecretBytes results_;
  SecretVector<Seed> seeds_;
  Slice given_{};  // Set for each party and slot whose gates are given.
  MessageBatch messages_;
  circuit::RowReader inputs_;
  circuit::RowReader randomness_;
  circuit::RowWriter gate_shares_;
  circuit::RowWriter output_shares_;
};

}  // namespace oneof::zkboo
