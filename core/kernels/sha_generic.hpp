// SHA-256 (FIPS 180-4) of several messages at once, which hides the latency of the rounds.
//
// `Isa` is private to the including file. It supplies:
//   kInterleave                 how many messages;
//   pack(state), unpack(state)  between the order a to h and the one that its instructions want;
//   next_words(w0, w1, w2, w3)  the four words of the schedule that follow these sixteen;
//   four_rounds(state, input)   with the words and the round constants added together.
#pragma once

#include "core/hash/sha256_constants.hpp"
#include "core/kernels/api.hpp"

namespace oneof::kernels {

using ShaWords [[gnu::vector_size(16)]] = std::uint32_t;

struct ShaState {
  ShaWords first;
  ShaWords second;
};

[[gnu::always_inline]] inline ShaWords load_words(const void* bytes) {
  ShaWords words;
  __builtin_memcpy(&words, bytes, sizeof words);
  return words;
}

[[gnu::always_inline]] inline ShaWords swap_bytes(ShaWords words) {
  using Octets [[gnu::vector_size(16)]] = std::uint8_t;
  const auto bytes = reinterpret_cast<Octets>(words);
  return reinterpret_cast<ShaWords>(
      __builtin_shufflevector(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12));
}

// What turns the last, partial block of any message of one size into its padded blocks.
struct ShaPadding {
  [[gnu::always_inline]] explicit ShaPadding(std::size_t size)
      : whole(size - size % 64), blocks(size % 64 < 56 ? 1 : 2) {
    __builtin_memset(keep, 0xFF, size % 64);
    fill[size % 64] = 0x80;
    const std::uint64_t bits = big_endian_word(8 * (std::uint64_t{64} + size));
    __builtin_memcpy(fill + 64 * blocks - 8, &bits, 8);
  }

  // Quarter q of the block that starts `at` bytes after the whole ones.
  [[gnu::always_inline]] ShaWords last(const std::uint8_t* message, std::size_t at,
                                       std::size_t q) const {
    return (load_words(message + whole + 16 * q) & load_words(keep + at + 16 * q)) |
           load_words(fill + at + 16 * q);
  }

  std::size_t whole;  // Bytes in blocks that need no padding.
  std::size_t blocks;
  std::uint8_t keep[128] = {};
  std::uint8_t fill[128] = {};
};

template <class Isa>
class GenericSha {
 public:
  static void hash(const std::uint8_t* prefix, const Messages& messages, std::uint8_t* digests) {
    const ShaState start = state_after(prefix);
    const ShaPadding padding(messages.size);
    for (std::size_t first = 0; first < messages.count; first += kInterleave) {
      ShaState states[kInterleave];
      const std::uint8_t* data[kInterleave];
#pragma GCC unroll 4
      for (std::size_t s = 0; s < kInterleave; ++s) {
        states[s] = start;
        data[s] =
            messages.first + (first + s < messages.count ? first + s : first) * messages.stride;
      }
      for (std::size_t at = 0; at < padding.whole; at += 64) {
        compress(states,
                 [&](std::size_t s, std::size_t q) { return load_words(data[s] + at + 16 * q); });
      }
      for (std::size_t at = 0; at < 64 * padding.blocks; at += 64) {
        compress(states,
                 [&](std::size_t s, std::size_t q) { return padding.last(data[s], at, q); });
      }
#pragma GCC unroll 4
      for (std::size_t s = 0; s < kInterleave; ++s) {
        if (first + s < messages.count) store_digest(states[s], digests + 32 * (first + s));
      }
    }
  }

  static ShaState state_after(const std::uint8_t* prefix) {
    ShaState states[1] = {
        Isa::pack({load_words(kSha256.initial), load_words(kSha256.initial + 4)})};
    compress(states, [prefix](std::size_t, std::size_t q) { return load_words(prefix + 16 * q); });
    return states[0];
  }

 private:
  static constexpr std::size_t kInterleave = Isa::kInterleave;

  // quarter_of(stream, q) gives 16 bytes of a stream's block.
  template <std::size_t kStreams, class Quarter>
  [[gnu::always_inline]] static void compress(ShaState (&states)[kStreams], Quarter quarter_of) {
    ShaState work[kStreams];
    ShaWords words[kStreams][4];
#pragma GCC unroll 4
    for (std::size_t s = 0; s < kStreams; ++s) work[s] = states[s];
#pragma GCC unroll 16
    for (std::size_t step = 0; step < 16; ++step) {
#pragma GCC unroll 4
      for (std::size_t s = 0; s < kStreams; ++s) {
        ShaWords& next = words[s][step % 4];
        next = step < 4 ? swap_bytes(quarter_of(s, step))
                        : Isa::next_words(next, words[s][(step + 1) % 4], words[s][(step + 2) % 4],
                                          words[s][(step + 3) % 4]);
        work[s] = Isa::four_rounds(work[s], next + load_words(kSha256.rounds + 4 * step));
      }
    }
#pragma GCC unroll 4
    for (std::size_t s = 0; s < kStreams; ++s) {
      states[s].first += work[s].first;
      states[s].second += work[s].second;
    }
  }

  static void store_digest(const ShaState& state, std::uint8_t* digest) {
    const ShaState in_order = Isa::unpack(state);
    const ShaWords halves[2] = {swap_bytes(in_order.first), swap_bytes(in_order.second)};
    __builtin_memcpy(digest, halves, sizeof halves);
  }
};

}  // namespace oneof::kernels
