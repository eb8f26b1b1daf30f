#include <immintrin.h>

#include "bench/floor_loops.hpp"

namespace oneof::bench {

using Register [[gnu::vector_size(16)]] = long long;

double spin_aes_ni() {
  return spin_aes<Register>(
      [](Register state, Register key) { return _mm_aesenc_si128(state, key); });
}

// A compression has 32 round instructions and 12 pairs of schedule instructions.
double spin_sha_ni() {
  constexpr int kChains = 4;
  Register words{};
  Register chains[kChains] = {};
  for (int quarter = 0; quarter < 4 * kLoopPasses; ++quarter) {
#pragma GCC unroll 32
    for (int i = 0; i < 8 * kChains; ++i) {
      Register& chain = chains[i % kChains];
      chain = _mm_sha256rnds2_epu32(chain, chain, words);
      asm volatile("" : "+x"(chain));
    }
#pragma GCC unroll 12
    for (int i = 0; i < 3 * kChains; ++i) {
      Register next = words;
      asm volatile("" : "+x"(next));
      next = _mm_sha256msg2_epu32(_mm_sha256msg1_epu32(next, words), words);
      asm volatile("" : "+x"(next));
    }
  }
  return double{kLoopPasses} * kChains;
}

}  // namespace oneof::bench
