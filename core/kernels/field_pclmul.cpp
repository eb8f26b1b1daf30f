#include <immintrin.h>

#include "core/kernels/field_generic.hpp"

namespace oneof::kernels {
namespace {

struct Pclmul {
  using Vector [[gnu::vector_size(16)]] = std::uint64_t;

  static Vector load(const std::uint64_t* words) {
    return reinterpret_cast<Vector>(
        _mm_shuffle_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i_u*>(words)),
                         _mm_set_epi64x(0x08090a0b0c0d0e0f, 0x0001020304050607)));
  }
  static Vector load_pair(const std::uint64_t* words) { return load(words); }

  template <int kLeft, int kRight>
  static Vector times(Vector a, Vector b) {
    return reinterpret_cast<Vector>(_mm_clmulepi64_si128(
        reinterpret_cast<__m128i>(a), reinterpret_cast<__m128i>(b), kLeft | kRight << 4));
  }
};

}  // namespace

const Field kFieldPclmul{"pclmul", GenericField<Pclmul>::multiply};

}  // namespace oneof::kernels
