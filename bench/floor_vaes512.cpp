#include <immintrin.h>

#include "bench/floor_loops.hpp"

namespace oneof::bench {

double spin_vaes512() {
  using Register [[gnu::vector_size(64)]] = long long;
  return spin_aes<Register>(
      [](Register state, Register key) { return _mm512_aesenc_epi128(state, key); });
}

}  // namespace oneof::bench
