// The parameters of the VOLE-in-the-head proof. In this folder, "spec" is docs/vole-spec.md.
#pragma once

#include <cstddef>

#include "core/circuit/circuit.hpp"

namespace oneof::vole {

struct Parameters {
  std::size_t trees;          // At least 1.
  std::size_t depth;          // Of each tree, from 1 to 12.
  std::size_t grinding_bits;  // The bits after Delta that challenge 3 must have clear; at most 16.

  [[nodiscard]] constexpr std::size_t leaves() const { return std::size_t{1} << depth; }
  // At most 255, and with the grinding bits at most 256.
  [[nodiscard]] constexpr std::size_t delta_bits() const { return trees * depth; }

  // Throws if the proof cannot run with these.
  const Parameters& validate() const;
  // Minus the base-2 logarithm of the chance that one try at challenge 3 passes a false claim.
  [[nodiscard]] constexpr std::size_t soundness_bits() const {
    return delta_bits() + grinding_bits - 1;
  }

  friend bool operator==(const Parameters&, const Parameters&) = default;
};

inline constexpr Parameters kSuiteParameters{.trees = 25, .depth = 10, .grinding_bits = 6};

// The rows of u and V (spec 1): the values, then a mask for a1, then a mask for H u.
inline constexpr std::size_t kGateMaskRows = 256;
inline constexpr std::size_t kHashRows = 272;

// The spec's l: a row for each witness bit, then one for each gate.
constexpr std::size_t value_rows(const circuit::Shape& shape) {
  return shape.witness_bits + shape.gates;
}
// The spec's L.
constexpr std::size_t all_rows(const circuit::Shape& shape) {
  return value_rows(shape) + kGateMaskRows + kHashRows;
}

}  // namespace oneof::vole
