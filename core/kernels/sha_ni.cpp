#include <immintrin.h>

#include "core/kernels/sha_generic.hpp"
#include "core/kernels/sha_schedule.hpp"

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

// The rounds of lanes 4 * group to 4 * group + 3. Without schedules, four fit in the registers.
void compress_four(const ShaSchedules& schedules, std::size_t group, ShaState* states) {
  const auto two_rounds = [&](ShaWords older, ShaWords newer, std::size_t t, std::size_t lane) {
    const auto* pair =
        reinterpret_cast<const __m128i_u*>(&schedules.pairs[t][lane / 2][group][lane % 2]);
    return ShaNi::words_of(
        _mm_sha256rnds2_epu32(ShaNi::raw(older), ShaNi::raw(newer), _mm_loadl_epi64(pair)));
  };
  ShaState work[4] = {states[0], states[1], states[2], states[3]};
#pragma GCC unroll 16
  for (std::size_t t = 0; t < 32; t += 2) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i)
      work[i].second = two_rounds(work[i].second, work[i].first, t, i);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i)
      work[i].first = two_rounds(work[i].first, work[i].second, t + 1, i);
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    states[i].first += work[i].first;
    states[i].second += work[i].second;
  }
}

// AVX-512 makes the schedules, sixteen at a time. That pays only if most lanes are in use.
void hash_with_wide_schedules(const std::uint8_t* prefix, const Messages& messages,
                              std::uint8_t* digests) {
  constexpr std::size_t kFewestLanes = 12;
  const std::size_t rest = messages.count % kScheduleLanes;
  const std::size_t wide = messages.count - (rest < kFewestLanes ? rest : 0);
  if (wide < messages.count) {
    GenericSha<ShaNi>::hash(
        prefix, {messages.first + wide * messages.stride, messages.size, messages.stride, rest},
        digests + 32 * wide);
  }
  if (wide == 0) return;

  const ShaState start = GenericSha<ShaNi>::state_after(prefix);
  const ShaPadding padding(messages.size);
  std::uint8_t keep_all[64];
  __builtin_memset(keep_all, 0xFF, sizeof keep_all);
  const std::uint8_t fill_none[64] = {};
  ShaSchedules schedules;
  for (std::size_t first = 0; first < wide; first += kScheduleLanes) {
    const std::size_t count = first + kScheduleLanes <= wide ? kScheduleLanes : rest;
    const std::uint8_t* lanes[kScheduleLanes];
    ShaState states[kScheduleLanes];
    for (std::size_t lane = 0; lane < kScheduleLanes; ++lane) {
      lanes[lane] = messages.first + (first + (lane < count ? lane : 0)) * messages.stride;
      states[lane] = start;
    }
    const auto compress = [&](std::size_t at, const std::uint8_t* keep, const std::uint8_t* fill) {
      schedule_with_avx512(lanes, at, keep, fill, schedules);
      for (std::size_t lane = 0; lane < count; lane += 4)
        compress_four(schedules, lane / 4, states + lane);
    };
    for (std::size_t at = 0; at < padding.whole; at += 64) compress(at, keep_all, fill_none);
    for (std::size_t at = 0; at < 64 * padding.blocks; at += 64)
      compress(padding.whole, padding.keep + at, padding.fill + at);
    for (std::size_t lane = 0; lane < count; ++lane)
      GenericSha<ShaNi>::store_digest(states[lane], digests + 32 * (first + lane));
  }
}

}  // namespace

const Sha kShaNi{"sha-ni", GenericSha<ShaNi>::hash};
const Sha kShaNiAvx512{"sha-ni+avx512", hash_with_wide_schedules};

}  // namespace oneof::kernels
