#include <immintrin.h>

#include "bench/floor_loops.hpp"

namespace oneof::bench {

double spin_vaes() {
  using Register [[gnu::vector_size(32)]] = long long;
  return spin_aes<Register>(
      [](Register state, Register key) { return _mm256_aesenc_epi128(state, key); });
}

}  // namespace oneof::bench
