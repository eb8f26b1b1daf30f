// The verifier of the VOLE-in-the-head proof (spec 6).
#pragma once

#include "core/vole/proof.hpp"

namespace oneof::vole {

// Whether `proof` shows knowledge of a witness on which the circuit gives `output`. `statement`
// must bind the circuit and that output.
[[nodiscard]] bool verify(const Parameters& parameters, const circuit::Circuit& circuit,
                          ByteView output, const Digest& statement, const Proof& proof,
                          const Compute& compute);

}  // namespace oneof::vole
