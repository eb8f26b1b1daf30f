// The verifier of the KKW proof (spec 4.8).
#pragma once

#include "core/kkw/challenge.hpp"
#include "core/kkw/hash_tree.hpp"
#include "core/kkw/simulator.hpp"

namespace oneof::kkw {

// The commitments that `proof` opens as an answer to `challenge`, if its parts have the right
// sizes. Online commitments are set for the opened executions only.
std::optional<Commitments> recompute(const Parameters& parameters, const circuit::Circuit& circuit,
                                     ByteView output, const Challenge& challenge,
                                     const Proof& proof, const Compute& compute);

// Whether `proof` shows knowledge of a witness on which the circuit gives `output`.
[[nodiscard]] bool verify(const Parameters& parameters, const circuit::Circuit& circuit,
                          ByteView output, const Digest& statement, const Proof& proof,
                          const Compute& compute);

}  // namespace oneof::kkw
