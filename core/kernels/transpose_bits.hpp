#pragma once

#include <cstdint>

namespace oneof::kernels {

// Transposes the 8x8 bit matrix that eight rows have at each byte position, counting a byte's bits
// from the top. `Vector` has words of 64 bits.
template <class Vector>
[[gnu::always_inline]] inline void transpose_bits(Vector (&rows)[8]) {
  constexpr std::uint64_t kLowBits[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F};
#pragma GCC unroll 3
  for (unsigned stage = 0; stage < 3; ++stage) {
    const unsigned distance = 1U << stage;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; ++i) {
      if ((i & distance) != 0) continue;
      const Vector moved = (rows[i] ^ (rows[i + distance] >> distance)) & kLowBits[stage];
      rows[i] ^= moved;
      rows[i + distance] ^= moved << distance;
    }
  }
}

}  // namespace oneof::kernels
