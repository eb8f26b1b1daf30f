#include <immintrin.h>

#include "core/kernels/aes_generic.hpp"

namespace oneof::kernels {
namespace {

struct AesNi {
  using Wide = __m128i;
  static constexpr std::size_t kMaxTile = 12;

  static Wide round(Wide state, Wide key, std::size_t n) {
    return n == 0 ? state ^ key : _mm_aesenc_si128(state, key);
  }
  static Wide last_round(Wide state, Wide key) { return _mm_aesenclast_si128(state, key); }
  static Wide substitute(Wide words, Wide added) { return last_round(words, added); }
  static Wide shuffle(Wide bytes, Wide order) { return _mm_shuffle_epi8(bytes, order); }
  template <int kBytes>
  static Wide shift_left(Wide blocks) {
    return _mm_slli_si128(blocks, kBytes);
  }
  static Wide broadcast(__m128i block) { return block; }
  static Wide join(auto block_at) { return block_at(0); }
};

}  // namespace

const Aes kAesNi{"aes-ni", GenericAes<AesNi>::expand, GenericAes<AesNi>::fold};

}  // namespace oneof::kernels
