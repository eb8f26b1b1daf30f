#pragma once

#include <functional>
#include <optional>

#include "core/circuit/circuit.hpp"

namespace oneof::circuit {

inline constexpr std::size_t kMaxGates = std::size_t{1} << 24;  // Free gates included.
inline constexpr std::size_t kMaxValueBits = std::size_t{1}
                                             << 20;  // Of all inputs, or all outputs.

// For each input its value, most significant bit first, or nothing if it is secret.
using PublicInputs = std::vector<std::optional<BitString>>;

// A function with numbered inputs and outputs, before anyone has said which inputs are secret.
struct Program {
  Digest id;
  std::vector<std::uint32_t> input_bits;
  std::vector<std::uint32_t> output_bits;
  // The witness is the secret inputs in order, and the output all outputs in order.
  std::function<Circuit(const PublicInputs&)> build;
};

}  // namespace oneof::circuit
