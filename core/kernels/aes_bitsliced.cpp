// AES-256 for a machine with vectors but no AES instructions, as WebAssembly is. It takes eight
// streams at once and looks nothing up: plane k has bit k of all their bytes, a stream in each bit.
#include <algorithm>

#include "core/kernels/aes_sbox.hpp"
#include "core/kernels/api.hpp"
#include "core/kernels/transpose_bits.hpp"

namespace oneof::kernels {
namespace {

using Plane [[gnu::vector_size(16)]] = std::uint64_t;
using PlaneBytes [[gnu::vector_size(16)]] = std::uint8_t;

struct PlaneGates {
  using Bit = Plane;

  static Plane zero() { return Plane{}; }
  static Plane one() { return ~Plane{}; }
  static Plane exclusive_or(Plane a, Plane b) { return a ^ b; }
  static Plane both(Plane a, Plane b) { return a & b; }
};

using Planes = aes::ByteGates<PlaneGates>::Byte;

Plane plane_at(const std::uint8_t* bytes) {
  Plane plane;
  __builtin_memcpy(&plane, bytes, sizeof plane);
  return plane;
}

void add_into(std::uint8_t* sum, Plane term) {
  term ^= plane_at(sum);
  __builtin_memcpy(sum, &term, sizeof term);
}

// Byte i of each block becomes its byte kOrder[i]. 16 stands for a zero.
template <int... kOrder>
[[gnu::always_inline]] inline Planes permuted(Planes planes) {
#pragma GCC unroll 8
  for (Plane& plane : planes.at) {
    plane = reinterpret_cast<Plane>(
        __builtin_shufflevector(reinterpret_cast<PlaneBytes>(plane), PlaneBytes{}, kOrder...));
  }
  return planes;
}

class EightCiphers {
 public:
  // Streams past the end repeat the last one.
  EightCiphers(const Streams& streams, std::size_t first) {
    const auto sliced = [&](const std::uint8_t* blocks, std::size_t stride) {
      Plane rows[8];
      for (std::size_t i = 0; i < 8; ++i)
        rows[i] = plane_at(blocks + std::min(first + i, streams.count - 1) * stride);
      transpose_bits(rows);
      return Planes{rows[7], rows[6], rows[5], rows[4], rows[3], rows[2], rows[1], rows[0]};
    };
    keys_[0] = sliced(streams.keys, 32);
    keys_[1] = sliced(streams.keys + 16, 32);
    for (std::size_t round = 2; round <= kRounds; ++round) keys_[round] = round_key(round);
    keys_[0] = gates_.add(keys_[0], sliced(streams.counters, 16));
  }

  // Block `number` of each stream.
  void encrypt(std::size_t number, Plane (&blocks)[8]) {
    const auto counter = reinterpret_cast<PlaneBytes>(Plane{0, big_endian_word(number)});
    Planes state = keys_[0];
#pragma GCC unroll 8
    for (unsigned k = 0; k < 8; ++k)
      state.at[k] ^= reinterpret_cast<Plane>((counter & static_cast<std::uint8_t>(1U << k)) != 0);
    for (std::size_t round = 1; round <= kRounds; ++round) {
      state =
          permuted<0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11>(gates_.substitute(state));
      if (round < kRounds) state = mix_columns(state);
      state = gates_.add(state, keys_[round]);
    }
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 8; ++k) blocks[k] = state.at[7 - k];
    transpose_bits(blocks);
  }

 private:
  static constexpr std::size_t kRounds = 14;

  // With the rows a, b, c and d, the first becomes 2 (a + b) + b + (c + d).
  [[gnu::always_inline]] Planes mix_columns(const Planes& state) {
    const Planes next = permuted<1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12>(state);
    const Planes pairs = gates_.add(state, next);
    return gates_.add(gates_.add(gates_.doubled(pairs), next),
                      permuted<2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13>(pairs));
  }

  Planes round_key(std::size_t round) {
    Planes word = gates_.substitute(
        permuted<12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15>(keys_[round - 1]));
    if (round % 2 == 0) {
      word = permuted<1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12>(word);
      constexpr PlaneBytes kFirstRow{255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0};
      word.at[round / 2 - 1] ^= reinterpret_cast<Plane>(kFirstRow);
    }
    Planes sums = keys_[round - 2];
    sums = gates_.add(sums, permuted<16, 16, 16, 16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11>(sums));
    sums = gates_.add(sums, permuted<16, 16, 16, 16, 16, 16, 16, 16, 0, 1, 2, 3, 4, 5, 6, 7>(sums));
    return gates_.add(sums, word);
  }

  aes::ByteGates<PlaneGates> gates_;
  Planes keys_[kRounds + 1];  // The first has the streams' counter blocks added in.
};

// Calls `take(stream, offset, block)` for the first `size` bytes of each stream.
template <class Take>
void for_each_block(const Streams& streams, std::size_t size, Take take) {
  for (std::size_t first = 0; first < streams.count; first += 8) {
    EightCiphers ciphers(streams, first);
    for (std::size_t at = 0; at < size; at += 16) {
      Plane blocks[8];
      ciphers.encrypt(at / 16, blocks);
      for (std::size_t i = 0; i < 8 && first + i < streams.count; ++i)
        take(first + i, at, blocks[i]);
    }
  }
}

void expand_bitsliced(const Streams& streams, std::uint8_t* out) {
  for_each_block(streams, 64, [out](std::size_t stream, std::size_t at, Plane block) {
    __builtin_memcpy(out + 64 * stream + at, &block, sizeof block);
  });
}

// A split is the XOR of the running total at each point where its bit of the index changes.
void fold_bitsliced(const Streams& streams, const Folds& out) {
  std::fill_n(out.total, out.size, 0);
  for (std::size_t d = 0; d < out.split_count; ++d) std::fill_n(out.splits[d], out.size, 0);
  for_each_block(streams, out.size, [&out](std::size_t stream, std::size_t at, Plane block) {
    for (std::size_t d = 0; d < out.split_count && stream % (1U << d) == 0; ++d)
      add_into(out.splits[d] + at, plane_at(out.total + at));
    add_into(out.total + at, block);
  });
}

}  // namespace

const Aes kAesBitsliced{"bitsliced", expand_bitsliced, fold_bitsliced};

}  // namespace oneof::kernels
