// SHA-256 (FIPS 180-4) of several messages at once, which hides the latency of the rounds.
#include <immintrin.h>

#include "core/hash/sha256_constants.hpp"
#include "core/kernels/api.hpp"

namespace oneof::kernels {
namespace {

constexpr std::size_t kInterleave = 2;  // More streams spill registers and gain nothing.

// The working variables in the order that the instructions want.
struct State {
  __m128i abef;
  __m128i cdgh;
};

__m128i load(const void* bytes) { return _mm_loadu_si128(static_cast<const __m128i_u*>(bytes)); }

__m128i swap_bytes(__m128i words) {
  return _mm_shuffle_epi8(words, _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203));
}

// quarter_of(stream, q) gives 16 bytes of a stream's block.
template <std::size_t kStreams, class Quarter>
[[gnu::always_inline]] inline void compress(State (&states)[kStreams], Quarter quarter_of) {
  State work[kStreams];
  __m128i words[kStreams][4];
#pragma GCC unroll 4
  for (std::size_t s = 0; s < kStreams; ++s) work[s] = states[s];
#pragma GCC unroll 16
  for (std::size_t step = 0; step < 16; ++step) {
#pragma GCC unroll 4
    for (std::size_t s = 0; s < kStreams; ++s) {
      __m128i& next = words[s][step % 4];
      if (step < 4) {
        next = swap_bytes(quarter_of(s, step));
      } else {
        const __m128i newest = words[s][(step + 3) % 4];
        next = _mm_sha256msg1_epu32(next, words[s][(step + 1) % 4]);
        next = _mm_add_epi32(next, _mm_alignr_epi8(newest, words[s][(step + 2) % 4], 4));
        next = _mm_sha256msg2_epu32(next, newest);
      }
      const __m128i input = _mm_add_epi32(next, load(kSha256.rounds + 4 * step));
      work[s].cdgh = _mm_sha256rnds2_epu32(work[s].cdgh, work[s].abef, input);
      work[s].abef =
          _mm_sha256rnds2_epu32(work[s].abef, work[s].cdgh, _mm_shuffle_epi32(input, 14));
    }
  }
#pragma GCC unroll 4
  for (std::size_t s = 0; s < kStreams; ++s) {
    states[s].abef = _mm_add_epi32(states[s].abef, work[s].abef);
    states[s].cdgh = _mm_add_epi32(states[s].cdgh, work[s].cdgh);
  }
}

State state_after(const std::uint8_t* prefix) {
  const auto word = [](int i) { return static_cast<int>(kSha256.initial[i]); };
  State states[1] = {{_mm_set_epi32(word(0), word(1), word(4), word(5)),
                      _mm_set_epi32(word(2), word(3), word(6), word(7))}};
  compress(states, [prefix](std::size_t, std::size_t q) { return load(prefix + 16 * q); });
  return states[0];
}

void store_digest(const State& state, std::uint8_t* digest) {
  const __m128i reverse = _mm_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f);
  auto* halves = reinterpret_cast<__m128i_u*>(digest);
  _mm_storeu_si128(halves, _mm_shuffle_epi8(_mm_unpackhi_epi64(state.cdgh, state.abef), reverse));
  _mm_storeu_si128(halves + 1,
                   _mm_shuffle_epi8(_mm_unpacklo_epi64(state.cdgh, state.abef), reverse));
}

// What turns the last, partial block of any message of one size into its padded blocks.
struct Padding {
  explicit Padding(std::size_t size) : blocks(size % 64 < 56 ? 1 : 2) {
    __builtin_memset(keep, 0xFF, size % 64);
    fill[size % 64] = 0x80;
    const std::uint64_t bits = __builtin_bswap64(8 * (64 + size));
    __builtin_memcpy(fill + 64 * blocks - 8, &bits, 8);
  }

  std::size_t blocks;
  std::uint8_t keep[128] = {};
  std::uint8_t fill[128] = {};
};

void hash_interleaved(const std::uint8_t* prefix, const Messages& messages, std::uint8_t* digests) {
  const State start = state_after(prefix);
  const Padding padding(messages.size);
  const std::size_t whole = messages.size - messages.size % 64;
  for (std::size_t first = 0; first < messages.count; first += kInterleave) {
    State states[kInterleave];
    const std::uint8_t* data[kInterleave];
#pragma GCC unroll 4
    for (std::size_t s = 0; s < kInterleave; ++s) {
      states[s] = start;
      data[s] = messages.first + (first + s < messages.count ? first + s : first) * messages.stride;
    }
    for (std::size_t at = 0; at < whole; at += 64) {
      compress(states, [&](std::size_t s, std::size_t q) { return load(data[s] + at + 16 * q); });
    }
    for (std::size_t at = 0; at < 64 * padding.blocks; at += 64) {
      compress(states, [&](std::size_t s, std::size_t q) {
        return (load(data[s] + whole + 16 * q) & load(padding.keep + at + 16 * q)) |
               load(padding.fill + at + 16 * q);
      });
    }
#pragma GCC unroll 4
    for (std::size_t s = 0; s < kInterleave; ++s) {
      if (first + s < messages.count) store_digest(states[s], digests + 32 * (first + s));
    }
  }
}

}  // namespace

const Sha kShaNi{"sha-ni", hash_interleaved};

}  // namespace oneof::kernels
