// The matrices and constants of LowMC as its designers draw them (spec 2). This takes a fraction
// of a second, so only the build and the tests use it.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "core/lowmc/reduced.hpp"

namespace oneof::lowmc {

using BitVector = std::bitset<kBlockBits>;
using BitMatrix = std::array<BitVector, kBlockBits>;  // Row i gives output bit i.

struct Instance {
  std::vector<BitMatrix> linear_layers;    // One for each round.
  std::vector<BitVector> round_constants;  // One for each round.
  std::vector<BitMatrix> key_matrices;     // One more than there are rounds.
};

Instance draw_instance(std::size_t rounds);

}  // namespace oneof::lowmc
