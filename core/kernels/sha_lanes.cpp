// SHA-256 (FIPS 180-4) for a machine with vectors but no SHA instructions, as WebAssembly is. Each
// lane of a vector has a word of one of four messages.
#include <algorithm>

#include "core/kernels/sha_generic.hpp"

namespace oneof::kernels {
namespace {

constexpr std::size_t kShaLanes = 4;

struct LaneState {
  ShaWords words[8];
};

template <unsigned kBits>
ShaWords rotated(ShaWords x) {
  return x >> kBits | x << (32 - kBits);
}

// quarter_of(lane, q) gives 16 bytes of a lane's block.
template <class Quarter>
void compress_lanes(LaneState& state, Quarter quarter_of) {
  ShaWords w[64];
  for (std::size_t q = 0; q < 4; ++q) {
    ShaWords rows[kShaLanes];
    for (std::size_t lane = 0; lane < kShaLanes; ++lane)
      rows[lane] = swap_bytes(quarter_of(lane, q));
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i)
      w[4 * q + i] = ShaWords{rows[0][i], rows[1][i], rows[2][i], rows[3][i]};
  }
  for (std::size_t t = 16; t < 64; ++t) {
    w[t] = w[t - 16] + (rotated<7>(w[t - 15]) ^ rotated<18>(w[t - 15]) ^ w[t - 15] >> 3) +
           w[t - 7] + (rotated<17>(w[t - 2]) ^ rotated<19>(w[t - 2]) ^ w[t - 2] >> 10);
  }
  LaneState work = state;
#pragma GCC unroll 8
  for (std::size_t t = 0; t < 64; ++t) {
    const auto [a, b, c, d, e, f, g, h] = work.words;
    const ShaWords t1 = h + (rotated<6>(e) ^ rotated<11>(e) ^ rotated<25>(e)) +
                        (g ^ (e & (f ^ g))) + kSha256.rounds[t] + w[t];
    const ShaWords t2 =
        (rotated<2>(a) ^ rotated<13>(a) ^ rotated<22>(a)) + (b ^ ((a ^ b) & (b ^ c)));
    work = {t1 + t2, a, b, c, d + t1, e, f, g};
  }
  for (std::size_t i = 0; i < 8; ++i) state.words[i] += work.words[i];
}

void hash_in_lanes(const std::uint8_t* prefix, const Messages& messages, std::uint8_t* digests) {
  LaneState start{};
  for (std::size_t i = 0; i < 8; ++i) start.words[i] += kSha256.initial[i];
  compress_lanes(start,
                 [prefix](std::size_t, std::size_t q) { return load_words(prefix + 16 * q); });
  const ShaPadding padding(messages.size);
  for (std::size_t first = 0; first < messages.count; first += kShaLanes) {
    const std::size_t lanes = std::min(kShaLanes, messages.count - first);
    LaneState state = start;
    for (std::size_t at = 0; at < padding.whole + 64 * padding.blocks; at += 64) {
      compress_lanes(state, [&](std::size_t lane, std::size_t q) {
        const std::uint8_t* message = messages.first + (first + lane % lanes) * messages.stride;
        return at < padding.whole ? load_words(message + at + 16 * q)
                                  : padding.last(message, at - padding.whole, q);
      });
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t i = 0; i < 8; ++i) {
        const std::uint32_t word = __builtin_bswap32(state.words[i][lane]);
        __builtin_memcpy(digests + 32 * (first + lane) + 4 * i, &word, sizeof word);
      }
    }
  }
}

}  // namespace

const Sha kShaInLanes{"lanes", hash_in_lanes};

}  // namespace oneof::kernels
