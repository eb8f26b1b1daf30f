#include <immintrin.h>

#include "core/kernels/aes_generic.hpp"

namespace oneof::kernels {
namespace {

struct Vaes {
  using Wide = __m256i;
  static constexpr std::size_t kMaxTile = 12;

  static Wide round(Wide state, Wide key, std::size_t n) {
    return n == 0 ? state ^ key : _mm256_aesenc_epi128(state, key);
  }
  static Wide last_round(Wide state, Wide key) { return _mm256_aesenclast_epi128(state, key); }
  static Wide substitute(Wide words, Wide added) { return last_round(words, added); }
  static Wide shuffle(Wide bytes, Wide order) { return _mm256_shuffle_epi8(bytes, order); }
  template <int kBytes>
  static Wide shift_left(Wide blocks) {
    return _mm256_slli_si256(blocks, kBytes);
  }
  static Wide broadcast(__m128i block) { return _mm256_broadcastsi128_si256(block); }
  static Wide join(auto block_at) { return _mm256_set_m128i(block_at(1), block_at(0)); }
};

}  // namespace

const Aes kAesVaes{"vaes", GenericAes<Vaes>::expand, GenericAes<Vaes>::fold};

}  // namespace oneof::kernels
