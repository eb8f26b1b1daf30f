// The two phases of an execution and the commitments to them (spec 4.3 and 4.4), a batch at a
// time. One Simulator is one thread's workspace. README.md explains the words.
#pragma once

#include "core/circuit/clear.hpp"
#include "core/kkw/products.hpp"

namespace oneof::kkw {

struct Commitments {
  explicit Commitments(const Parameters& parameters)
      : preprocessing(parameters.executions), online(parameters.executions) {}

  std::vector<Digest> preprocessing;  // h[j]
  std::vector<Digest> online;         // h'[j]
};

class Simulator {
 public:
  explicit Simulator(const Setting& setting);

  // Sets h[j]. The tapes need no shares.
  void preprocess(Tapes& tapes, Commitments& out);
  // Sets the corrections and masked values of openings[slot]. The tapes need no shares.
  void open(Tapes& tapes, const circuit::Assignment& values, std::span<OpenedExecution> openings);
  // The prover's run, which sets h[j] and h'[j]. `blinders` has one for every execution.
  void simulate(Tapes& tapes, const circuit::Assignment& values, std::span<const Blinder> blinders,
                Commitments& out);
  // The verifier's run of opened executions (spec 4.8, step 3). It sets h[j] and h'[j] to what they
  // must have been if the circuit gave `output`.
  void replay(Tapes& tapes, ByteView output, Commitments& out);

 private:
  static constexpr std::size_t kHashedAtOnce = 16;  // As many as the widest kernel takes.

  void mask(const Tape& total, const circuit::Assignment& values, ByteSpan witness,
            ByteSpan gates) const;
  void correct(Tapes& tapes, std::size_t slot, ByteSpan corrections) const;
  void write_messages(Tapes& tapes, std::size_t slot, std::size_t split, ByteSpan messages);
  void write_total_messages(Tapes& tapes, std::size_t slot, ByteView output, ByteSpan messages);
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
