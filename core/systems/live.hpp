// A live proof in either interactive system (circuit spec 5).
#pragma once

#include "core/base/channel.hpp"
#include "core/circuit/clear.hpp"
#include "core/kkw/parameters.hpp"

namespace oneof::systems {

struct LiveStatement {
  const circuit::Circuit& circuit;
  ByteView output;
  Digest digest;                       // Binds the circuit and the output.
  std::optional<kkw::Parameters> kkw;  // Without them, garbled circuits.
};

// Both first agree on the statement, or throw. Both return the verifier's verdict.
[[nodiscard]] bool prove_live(Channel& verifier, const LiveStatement& statement,
                              const circuit::Assignment& values, const Compute& compute);
[[nodiscard]] bool verify_live(Channel& prover, const LiveStatement& statement,
                               const Compute& compute);

}  // namespace oneof::systems
