#include <immintrin.h>

#include "core/kernels/sha_lanes.hpp"

namespace oneof::kernels {
namespace {

// Its state is f, e, b, a and then h, g, d, c.
struct ShaNi {
  static constexpr std::size_t kInterleave = 2;  // More streams spill registers and gain nothing.

  static __m128i raw(ShaWords words) { return reinterpret_cast<__m128i>(words); }
  static ShaWords words_of(__m128i value) { return reinterpret_cast<ShaWords>(value); }

  static ShaState pack(ShaState state) {
    return {__builtin_shufflevector(state.first, state.second, 5, 4, 1, 0),
            __builtin_shufflevector(state.first, state.second, 7, 6, 3, 2)};
  }
  static ShaState unpack(ShaState state) {
    return {__builtin_shufflevector(state.first, state.second, 3, 2, 7, 6),
            __builtin_shufflevector(state.first, state.second, 1, 0, 5, 4)};
  }

  static ShaWords next_words(ShaWords w0, ShaWords w1, ShaWords w2, ShaWords w3) {
    const __m128i partial =
        _mm_add_epi32(_mm_sha256msg1_epu32(raw(w0), raw(w1)), _mm_alignr_epi8(raw(w3), raw(w2), 4));
    return words_of(_mm_sha256msg2_epu32(partial, raw(w3)));
  }

  static ShaState four_rounds(ShaState state, ShaWords input) {
    const __m128i second = _mm_sha256rnds2_epu32(raw(state.second), raw(state.first), raw(input));
    const __m128i first =
        _mm_sha256rnds2_epu32(raw(state.first), second, _mm_shuffle_epi32(raw(input), 14));
    return {words_of(first), words_of(second)};
  }
};

// Sixteen lanes of AVX-512 are faster than the SHA instructions, unless most of them are idle.
void hash_mostly_in_lanes(const std::uint8_t* prefix, const Messages& messages,
                          std::uint8_t* digests) {
  const std::size_t rest = messages.count % 16 < 8 ? messages.count % 16 : 0;
  const std::size_t most = messages.count - rest;
  if (most != 0) {
    hash_in_sixteen_lanes(ShaNi::unpack(GenericSha<ShaNi>::state_after(prefix)),
                          {messages.first, messages.size, messages.stride, most}, digests);
  }
  if (rest != 0) {
    GenericSha<ShaNi>::hash(
        prefix, {messages.first + most * messages.stride, messages.size, messages.stride, rest},
        digests + 32 * most);
  }
}

}  // namespace

const Sha kShaNi{"sha-ni", GenericSha<ShaNi>::hash};
const Sha kShaNiAvx512{"sha-ni+avx512", hash_mostly_in_lanes};

}  // namespace oneof::kernels
