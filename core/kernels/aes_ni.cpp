#include "core/kernels/aes_x86.hpp"

namespace oneof::kernels {
namespace {

struct AesNi {
  using Wide = __m128i;

  static Wide round(Wide state, Wide key) { return _mm_aesenc_si128(state, key); }
  static Wide last_round(Wide state, Wide key) { return _mm_aesenclast_si128(state, key); }
  static Wide shuffle(Wide bytes, Wide order) { return _mm_shuffle_epi8(bytes, order); }
  template <int kBytes>
  static Wide shift_left(Wide blocks) {
    return _mm_slli_si128(blocks, kBytes);
  }
  static Wide broadcast(__m128i block) { return block; }
  static Wide join(__m128i first, __m128i /*second*/) { return first; }
  static Wide gather(const std::uint8_t* first, std::size_t /*stride*/) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i_u*>(first));
  }
  static void scatter(Wide blocks, std::uint8_t* first, std::size_t /*stride*/,
                      std::size_t /*limit*/) {
    _mm_storeu_si128(reinterpret_cast<__m128i_u*>(first), blocks);
  }
};

}  // namespace

const Aes kAesNi{"aes-ni", AesX86<AesNi>::expand, AesX86<AesNi>::fold};

}  // namespace oneof::kernels
