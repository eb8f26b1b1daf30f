#include <immintrin.h>

#include "core/kernels/sha_lanes.hpp"

namespace oneof::kernels {
namespace {

struct SixteenLanes {
  using Words [[gnu::vector_size(64)]] = std::uint32_t;

  static Words swap_bytes(Words words) {
    const __m512i order = _mm512_set4_epi32(0x0c0d0e0f, 0x08090a0b, 0x04050607, 0x00010203);
    return reinterpret_cast<Words>(_mm512_shuffle_epi8(reinterpret_cast<__m512i>(words), order));
  }
  static Words zip_low(Words a, Words b) {
    return __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  }
  static Words zip_high(Words a, Words b) {
    return __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                   31);
  }
};

}  // namespace

void hash_in_sixteen_lanes(const ShaState& start, const Messages& messages, std::uint8_t* digests) {
  ShaLanes<SixteenLanes>::hash(start, messages, digests);
}

}  // namespace oneof::kernels
