// SHA-256 (FIPS 180-4) without SHA instructions. Each lane of a vector has a word of another
// message.
//
// `Isa` is private to the including file. It supplies Words, a vector of 4 or 16 words, and:
//   swap_bytes(words)              reverses the bytes of each word;
//   zip_low(a, b), zip_high(a, b)  interleave the first halves of two vectors, or the second.
#pragma once

#include "core/kernels/sha_generic.hpp"

namespace oneof::kernels {

template <class Isa>
class ShaLanes {
 public:
  // `start` is the state after the prefix, in the order a to h.
  static void hash(const ShaState& start, const Messages& messages, std::uint8_t* digests) {
    const ShaPadding padding(messages.size);
    for (std::size_t first = 0; first < messages.count; first += kLanes) {
      const std::size_t used = first + kLanes <= messages.count ? kLanes : messages.count - first;
      const auto message = [&](std::size_t lane) {
        return messages.first + (first + (lane < used ? lane : 0)) * messages.stride;
      };
      Words state[8];
      broadcast(start, state);
      for (std::size_t at = 0; at < padding.whole; at += 64) {
        compress(state,
                 [&](std::size_t lane, std::size_t i) { return load(message(lane) + at + i); });
      }
      for (std::size_t at = 0; at < 64 * padding.blocks; at += 64) {
        compress(state, [&](std::size_t lane, std::size_t i) {
          return (load(message(lane) + padding.whole + i) & load(padding.keep + at + i)) |
                 load(padding.fill + at + i);
        });
      }
      store_digests(state, used, digests + 32 * first);
    }
  }

  static ShaState state_after(const std::uint8_t* prefix) {
    Words s[8];
    broadcast({load_words(kSha256.initial), load_words(kSha256.initial + 4)}, s);
    compress(s, [prefix](std::size_t /*lane*/, std::size_t i) { return load(prefix + i); });
    return {ShaWords{s[0][0], s[1][0], s[2][0], s[3][0]},
            ShaWords{s[4][0], s[5][0], s[6][0], s[7][0]}};
  }

 private:
  using Words = typename Isa::Words;
  static constexpr std::size_t kLanes = sizeof(Words) / 4;

  static Words load(const std::uint8_t* bytes) {
    Words words;
    __builtin_memcpy(&words, bytes, sizeof words);
    return words;
  }

  template <unsigned kBits>
  static Words rotated(Words x) {
    return x >> kBits | x << (32 - kBits);
  }

  static void broadcast(const ShaState& one, Words (&all)[8]) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      all[i] = Words{} + one.first[i];
      all[4 + i] = Words{} + one.second[i];
    }
  }

  // Of kLanes rows.
  [[gnu::always_inline]] static void transpose(Words* rows) {
#pragma GCC unroll 4
    for (std::size_t stage = 1; stage < kLanes; stage *= 2) {
      Words next[kLanes];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kLanes / 2; ++i) {
        next[2 * i] = Isa::zip_low(rows[i], rows[i + kLanes / 2]);
        next[2 * i + 1] = Isa::zip_high(rows[i], rows[i + kLanes / 2]);
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kLanes; ++i) rows[i] = next[i];
    }
  }

  // part_of(lane, i) gives a vector's worth of a lane's block, from byte i.
  template <class Part>
  static void compress(Words (&state)[8], Part part_of) {
    Words w[16];
#pragma GCC unroll 4
    for (std::size_t t = 0; t < 16; t += kLanes) {
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        w[t + lane] = Isa::swap_bytes(part_of(lane, 4 * t));
      transpose(w + t);
    }
    rounds(state, w);
  }

  // FIPS 180-4, 6.2.2. The schedule keeps only its sixteen latest words.
  static void rounds(Words (&state)[8], const Words (&block)[16]) {
    struct Work {
      Words a, b, c, d, e, f, g, h;
    } work{state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
    Words w[16];
#pragma GCC unroll 64
    for (std::size_t t = 0; t < 64; ++t) {
      if (t < 16) {
        w[t] = block[t];
      } else {
        const Words early = w[(t - 15) % 16];
        const Words late = w[(t - 2) % 16];
        w[t % 16] += (rotated<7>(early) ^ rotated<18>(early) ^ early >> 3) + w[(t - 7) % 16] +
                     (rotated<17>(late) ^ rotated<19>(late) ^ late >> 10);
      }
      const auto [a, b, c, d, e, f, g, h] = work;
      const Words t1 = h + kSha256.rounds[t] + w[t % 16] + (g ^ (e & (f ^ g))) +
                       (rotated<6>(e) ^ rotated<11>(e) ^ rotated<25>(e));
      const Words t2 =
          (rotated<2>(a) ^ rotated<13>(a) ^ rotated<22>(a)) + ((a & b) | (c & (a | b)));
      work = {t1 + t2, a, b, c, d + t1, e, f, g};
    }
    const Words added[8] = {work.a, work.b, work.c, work.d, work.e, work.f, work.g, work.h};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) state[i] += added[i];
  }

  static void store_digests(const Words (&state)[8], std::size_t count, std::uint8_t* digests) {
#pragma GCC unroll 2
    for (std::size_t first = 0; first < 8; first += kLanes) {
      Words rows[kLanes];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kLanes; ++i) rows[i] = Isa::swap_bytes(state[(first + i) % 8]);
      transpose(rows);
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        if (lane < count)
          __builtin_memcpy(digests + 32 * lane + 4 * first, &rows[lane],
                           kLanes < 8 ? 4 * kLanes : 32);
      }
    }
  }
};

#ifdef __x86_64__
// In a file of its own, since some processors stall when the SHA instructions meet wide registers.
void hash_in_sixteen_lanes(const ShaState& start, const Messages& messages, std::uint8_t* digests);
#endif

}  // namespace oneof::kernels
