// The two phases of an execution and the commitments to them (spec 4.3 and 4.4), a batch at a
// time. One Simulator is one thread's workspace.
#pragma once

#include "core/circuit/clear.hpp"
#include "core/kkw/products.hpp"

namespace oneof::kkw {

// By execution.
struct Commitments {
  explicit Commitments(const Parameters& parameters)
      : preprocessing(parameters.executions), online(parameters.executions) {}

  std::vector<Digest> preprocessing;
  std::vector<Digest> online;
};

class Simulator {
 public:
  explicit Simulator(const Setting& setting);

  // From totals alone: sets the preprocessing commitments.
  void preprocess(Tapes& tapes, Commitments& out);
  // From totals alone: the corrections and masked values of openings[slot].
  void open(Tapes& tapes, const circuit::Assignment& values, std::span<OpenedExecution> openings);
  // The prover's run: sets both commitments. `blinders` is by execution.
  void simulate(Tapes& tapes, const circuit::Assignment& values, std::span<const Blinder> blinders,
                Commitments& out);
  // The verifier's run of opened executions: sets both commitments to what they must have been
  // if the circuit gave `output`.
  void replay(Tapes& tapes, ByteView output, Commitments& out);

 private:
  static constexpr std::size_t kHashedAtOnce = 4;

  void mask(const Tape& total, const circuit::Assignment& values, ByteSpan witness,
            ByteSpan gates) const;
  void correct(Tapes& tapes, std::size_t slot, ByteSpan corrections);
  void write_messages(Tapes& tapes, std::size_t slot, std::size_t split, ByteSpan messages);
  void write_total(std::size_t slot, const OpenedExecution& opening, ByteView output,
                   ByteSpan total);
  void commit_preprocessing(Tapes& tapes, Commitments& out);

  const Setting& setting_;
  const Kernels& kernels_;
  Products products_;
  MessageBatch preprocessing_messages_;
  MessageBatch online_messages_;
};

// Cuts `executions` into batches of at most `capacity`, in a number that `threads` share evenly.
std::vector<std::span<const Execution>> batches_of(std::span<const Execution> executions,
                                                   std::size_t capacity, unsigned threads);

}  // namespace oneof::kkw
