#include <immintrin.h>

#include "core/kernels/aes_generic.hpp"

namespace oneof::kernels {
namespace {

struct Vaes512 {
  using Wide = __m512i;
  static constexpr std::size_t kMaxTile = 12;

  static Wide round(Wide state, Wide key, std::size_t n) {
    return n == 0 ? state ^ key : _mm512_aesenc_epi128(state, key);
  }
  static Wide last_round(Wide state, Wide key) { return _mm512_aesenclast_epi128(state, key); }
  static Wide substitute(Wide words, Wide added) { return last_round(words, added); }
  static Wide shuffle(Wide bytes, Wide order) { return _mm512_shuffle_epi8(bytes, order); }
  template <int kBytes>
  static Wide shift_left(Wide blocks) {
    return _mm512_bslli_epi128(blocks, kBytes);
  }
  // The form without a mask draws a false warning from GCC 12.
  static Wide broadcast(__m128i block) { return _mm512_maskz_broadcast_i32x4(0xFFFF, block); }
  static Wide join(auto block_at) {
    return __builtin_shufflevector(_mm256_set_m128i(block_at(1), block_at(0)),
                                   _mm256_set_m128i(block_at(3), block_at(2)), 0, 1, 2, 3, 4, 5, 6,
                                   7);
  }
};

}  // namespace

const Aes kAesVaes512{"vaes+avx512", GenericAes<Vaes512>::expand, GenericAes<Vaes512>::fold};

}  // namespace oneof::kernels
