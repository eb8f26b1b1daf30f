#include <immintrin.h>

#include "core/kernels/field_generic.hpp"

namespace oneof::kernels {
namespace {

struct Vpclmul {
  using Vector [[gnu::vector_size(32)]] = std::uint64_t;

  static Vector swap_bytes(__m256i words) {
    const __m128i order = _mm_set_epi64x(0x08090a0b0c0d0e0f, 0x0001020304050607);
    return reinterpret_cast<Vector>(_mm256_shuffle_epi8(words, _mm256_broadcastsi128_si256(order)));
  }
  static Vector load(const std::uint64_t* words) {
    return swap_bytes(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(words)));
  }
  static Vector load_pair(const std::uint64_t* words) {
    return swap_bytes(
        _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i_u*>(words))));
  }

  template <int kLeft, int kRight>
  static Vector times(Vector a, Vector b) {
    return reinterpret_cast<Vector>(_mm256_clmulepi64_epi128(
        reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b), kLeft | kRight << 4));
  }
};

}  // namespace

const Field kFieldVpclmul{"vpclmul", GenericField<Vpclmul>::multiply};

}  // namespace oneof::kernels
