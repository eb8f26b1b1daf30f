// A register has the same word of all sixteen blocks. The SHA instructions stay out of this file,
// since some processors stall when they meet wide registers.
#include <immintrin.h>

#include "core/hash/sha256_constants.hpp"
#include "core/kernels/sha_schedule.hpp"

namespace oneof::kernels {
namespace {

using Words [[gnu::vector_size(64)]] = std::uint32_t;

template <unsigned kBits>
Words rotated(Words x) {
  return x >> kBits | x << (32 - kBits);
}

Words load(const std::uint8_t* bytes) {
  Words words;
  __builtin_memcpy(&words, bytes, sizeof words);
  return words;
}

Words swap_bytes(Words words) {
  const __m512i order = _mm512_set4_epi32(0x0c0d0e0f, 0x08090a0b, 0x04050607, 0x00010203);
  return reinterpret_cast<Words>(_mm512_shuffle_epi8(reinterpret_cast<__m512i>(words), order));
}

[[gnu::always_inline]] inline void transpose(Words (&rows)[16]) {
#pragma GCC unroll 4
  for (int stage = 0; stage < 4; ++stage) {
    Words next[16];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      next[2 * i] = __builtin_shufflevector(rows[i], rows[i + 8], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                            5, 21, 6, 22, 7, 23);
      next[2 * i + 1] = __builtin_shufflevector(rows[i], rows[i + 8], 8, 24, 9, 25, 10, 26, 11, 27,
                                                12, 28, 13, 29, 14, 30, 15, 31);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 16; ++i) rows[i] = next[i];
  }
}

// Replaces the oldest of the sixteen latest words, which is w[t].
[[gnu::always_inline]] inline void advance(Words (&w)[16], std::size_t t) {
  const Words early = w[(t + 1) % 16];
  const Words late = w[(t + 14) % 16];
  w[t] += (rotated<7>(early) ^ rotated<18>(early) ^ early >> 3) + w[(t + 9) % 16] +
          (rotated<17>(late) ^ rotated<19>(late) ^ late >> 10);
}

void store_pairs(Words even, Words odd, std::size_t round, ShaSchedules& out) {
  even += kSha256.rounds[round];
  odd += kSha256.rounds[round + 1];
  const Words low =
      __builtin_shufflevector(even, odd, 0, 16, 1, 17, 4, 20, 5, 21, 8, 24, 9, 25, 12, 28, 13, 29);
  const Words high = __builtin_shufflevector(even, odd, 2, 18, 3, 19, 6, 22, 7, 23, 10, 26, 11, 27,
                                             14, 30, 15, 31);
  __builtin_memcpy(out.pairs[round / 2][0], &low, sizeof low);
  __builtin_memcpy(out.pairs[round / 2][1], &high, sizeof high);
}

}  // namespace

void schedule_with_avx512(const std::uint8_t* const* lanes, std::size_t offset,
                          const std::uint8_t* keep, const std::uint8_t* fill, ShaSchedules& out) {
  Words w[16];
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < kScheduleLanes; ++lane)
    w[lane] = swap_bytes((load(lanes[lane] + offset) & load(keep)) | load(fill));
  transpose(w);
#pragma GCC unroll 1
  for (std::size_t round = 0; round < 48; round += 16) {
#pragma GCC unroll 8
    for (std::size_t t = 0; t < 16; t += 2) {
      store_pairs(w[t], w[t + 1], round + t, out);
      advance(w, t);
      advance(w, t + 1);
    }
  }
#pragma GCC unroll 8
  for (std::size_t t = 0; t < 16; t += 2) store_pairs(w[t], w[t + 1], 48 + t, out);
}

}  // namespace oneof::kernels
