// Zero knowledge from garbled circuits (Jawurek, Kerschbaum and Orlandi, CCS 2013; circuit
// spec 5.3).
#pragma once

#include "core/base/channel.hpp"
#include "core/garble/transfer.hpp"

namespace oneof::garble {

enum class Trust : std::uint8_t {
  kAnyVerifier,     // Figure 6 of the paper.
  kHonestVerifier,  // Figure 5. A verifier who garbles wrongly learns about the witness.
};

// Told as each phase ends, for the benchmark.
enum class Phase : std::uint8_t { kTransfer, kGarbling, kChecking, kWaiting };
using PhaseEnded = std::function<void(Phase)>;

struct Terms {
  const circuit::Circuit& circuit;
  ByteView output;
  Digest session;  // Fresh, and the same on both sides.
  Trust trust = Trust::kAnyVerifier;
  PhaseEnded ended = [](Phase) {};
};

// Throws, and reveals nothing, if the verifier's garbling or transfers turn out wrong.
void prove_live(Channel& verifier, const Terms& terms, ByteView witness, const Compute& compute);

[[nodiscard]] bool verify_live(Channel& prover, const Terms& terms, const Compute& compute);

}  // namespace oneof::garble
