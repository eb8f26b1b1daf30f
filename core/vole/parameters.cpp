#include "core/vole/parameters.hpp"

#include "oneof/error.hpp"

namespace oneof::vole {

const Parameters& Parameters::validate() const {
  constexpr std::size_t kMaxDepth = 12;
  constexpr std::size_t kMaxGrindingBits = 16;  // A 32-bit counter is then sure to find them.
  constexpr std::size_t kMaxDeltaBits = 255;    // The prover keeps u in the last column.
  if (depth == 0 || depth > kMaxDepth || trees == 0 || trees > kMaxDeltaBits / depth ||
      grinding_bits > kMaxGrindingBits || delta_bits() + grinding_bits > 8 * Digest::kSize) {
    throw Error(ErrorCode::kUsage, "these VOLE parameters are out of range");
  }
  return *this;
}

}  // namespace oneof::vole
