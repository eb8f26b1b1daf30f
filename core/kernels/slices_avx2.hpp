#pragma once

#include <immintrin.h>

#include "core/kernels/slices_generic.hpp"

namespace oneof::kernels {

// `Isa` derives from this and is private to its file, so that files with different instruction sets
// share no code.
template <class Isa>
struct Avx2Shuffles {
  using Vector [[gnu::vector_size(32)]] = std::uint64_t;

  static Vector zip_low(Vector a, Vector b) {
    return reinterpret_cast<Vector>(
        _mm256_unpacklo_epi8(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
  }
  static Vector zip_high(Vector a, Vector b) {
    return reinterpret_cast<Vector>(
        _mm256_unpackhi_epi8(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
  }
  static Vector load_halves(const std::uint8_t* first, std::size_t distance) {
    return reinterpret_cast<Vector>(
        _mm256_loadu2_m128i(reinterpret_cast<const __m128i_u*>(first + distance),
                            reinterpret_cast<const __m128i_u*>(first)));
  }
};

}  // namespace oneof::kernels
