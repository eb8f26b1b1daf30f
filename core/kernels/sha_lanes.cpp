// For a machine with vectors but no SHA instructions, as WebAssembly is.
#include "core/kernels/sha_lanes.hpp"

namespace oneof::kernels {
namespace {

struct FourLanes {
  using Words = ShaWords;

  static Words swap_bytes(Words words) { return kernels::swap_bytes(words); }
  static Words zip_low(Words a, Words b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
  static Words zip_high(Words a, Words b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }
};

void hash_in_lanes(const std::uint8_t* prefix, const Messages& messages, std::uint8_t* digests) {
  ShaLanes<FourLanes>::hash(ShaLanes<FourLanes>::state_after(prefix), messages, digests);
}

}  // namespace

const Sha kShaInLanes{"lanes", hash_in_lanes};

}  // namespace oneof::kernels
