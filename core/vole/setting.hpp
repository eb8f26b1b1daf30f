#pragma once

#include "core/hash/domain.hpp"
#include "core/vole/parameters.hpp"
#include "oneof/error.hpp"

namespace oneof::vole {

// H and the weights come in pieces of this many columns or weights, each from a stream of its own
// (spec 4). A stream has a 16-bit number, and two weights that were equal would let errors cancel.
inline constexpr std::size_t kPieceSize = 1024;
inline constexpr std::size_t kMaxRows = kPieceSize << 16;

// What all steps of one proof have in common. The circuit must outlive it.
struct Setting {
  Setting(const Parameters& parameters, const circuit::Circuit& circuit, const Salt& salt,
          const Compute& compute)
      : parameters(parameters.validate()),
        circuit(circuit),
        domain(salt, compute.kernels),
        threads(compute.threads) {
    if (all_rows(circuit.shape) > kMaxRows || circuit.shape.output_bits > kMaxRows) {
      throw Error(ErrorCode::kOverLimit, "this circuit is too large for a VOLE proof");
    }
  }

  [[nodiscard]] const circuit::Shape& shape() const { return circuit.shape; }
  [[nodiscard]] const Kernels& kernels() const { return domain.kernels(); }

  Parameters parameters;
  const circuit::Circuit& circuit;
  Domain domain;
  unsigned threads;
};

}  // namespace oneof::vole
