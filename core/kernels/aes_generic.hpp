// The AES kernels for any register width. `Isa` is private to the including file and supplies
// Wide, a register of kBlocks blocks, and the instructions on it. Processors cut AES into
// instructions at different places, so only this much is asked:
//   round(state, key, n)     for n from 0 to 13, takes round key n;
//   last_round(state, x)     finishes with x as the last round key;
//   substitute(words, x)     applies the S-box to blocks whose four words are equal, and adds x;
//   join(block_at)           is the register of block_at(0), block_at(1) and so on.
#pragma once

#include "core/kernels/api.hpp"

namespace oneof::kernels {

using AesBlock [[gnu::vector_size(16), gnu::may_alias]] = long long;

template <class Isa>
class GenericAes {
 public:
  static void expand(const Streams& streams, std::uint8_t* out) {
    for (std::size_t first = 0; first < streams.count; first += kKeysAtOnce) {
      Schedule schedules[kInterleave];
      schedule_keys(streams, first, schedules);
      for (std::size_t i = 0; i < kInterleave; ++i) {
        const std::size_t stream = first + i * kBlocks;
        if (stream >= streams.count) return;
        expand_one(schedules[i], streams.count - stream, out + 64 * stream);
      }
    }
  }

  static void fold(const Streams& streams, const Folds& out) {
    Schedule schedules[(1U << kMaxSplits) / kBlocks];
    for (std::size_t first = 0; first < streams.count; first += kKeysAtOnce) {
      schedule_keys(streams, first, schedules + first / kBlocks);
    }
    LastKeys last_keys{};
    for (std::size_t stream = 0; stream < streams.count; ++stream) {
      if (out.split_count != 0 && stream != 0) {
        last_keys.buckets[__builtin_ctzl(stream)] ^= last_keys.total;
      }
      last_keys.total ^= round_key(schedules, stream, kRounds);
    }
    // Tiles of nearly equal width, since a narrow one cannot hide the latency of a round.
    const std::size_t registers = (out.size + sizeof(Wide) - 1) / sizeof(Wide);
    std::size_t tiles = (registers + kMaxTile - 1) / kMaxTile;
    for (std::size_t done = 0; done < registers; --tiles) {
      const std::size_t width = (registers - done + tiles - 1) / tiles;
      fold_tile<kMaxTile>(width, schedules, last_keys, streams.count, done, out);
      done += width;
    }
  }

 private:
  using Wide = typename Isa::Wide;
  static constexpr std::size_t kBlocks = sizeof(Wide) / 16;
  static constexpr std::size_t kRounds = 14;
  static constexpr std::size_t kInterleave = 4;
  static constexpr std::size_t kKeysAtOnce = kInterleave * kBlocks;
  static constexpr std::size_t kMaxTile = Isa::kMaxTile;

  // The round keys of kBlocks streams. The first has the stream's counter block added in.
  struct Schedule {
    Wide keys[kRounds + 1];
  };

  // The last round keys, folded as fold_tile() folds the streams.
  struct LastKeys {
    Wide total;
    Wide buckets[kMaxSplits];
  };

  using Words [[gnu::vector_size(16)]] = std::uint32_t;

  static std::size_t least(std::size_t a, std::size_t b) { return a < b ? a : b; }

  static AesBlock block_number(std::size_t number) {
    return reinterpret_cast<AesBlock>(
        Words{0, 0, 0, __builtin_bswap32(static_cast<std::uint32_t>(number))});
  }
  static Wide in_every_word(std::uint32_t word) {
    return Isa::broadcast(reinterpret_cast<AesBlock>(Words{word, word, word, word}));
  }

  static Wide next_round_key(Wide older, Wide newer, std::size_t round) {
    const bool rotate = round % 2 == 0;
    const Wide pick = in_every_word(rotate ? 0x0c0f0e0d : 0x0f0e0d0c);
    const Wide constant = in_every_word(rotate ? 1U << (round / 2 - 1) : 0);
    older ^= Isa::template shift_left<4>(older);
    older ^= Isa::template shift_left<8>(older);
    return Isa::substitute(Isa::shuffle(newer, pick), older ^ constant);
  }

  // Streams past the end repeat the last one.
  static void schedule_keys(const Streams& streams, std::size_t first, Schedule* schedules) {
    Wide recent[kInterleave][2];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kInterleave; ++i) {
      const auto gather = [&](const std::uint8_t* blocks, std::size_t stride) {
        return Isa::join([&](std::size_t lane) {
          const std::size_t stream = first + i * kBlocks + lane;
          AesBlock block;
          __builtin_memcpy(&block, blocks + stride * least(stream, streams.count - 1), 16);
          return block;
        });
      };
      recent[i][0] = gather(streams.keys, 32);
      recent[i][1] = gather(streams.keys + 16, 32);
      schedules[i].keys[0] = recent[i][0] ^ gather(streams.counters, 16);
      schedules[i].keys[1] = recent[i][1];
    }
#pragma GCC unroll 13
    for (std::size_t round = 2; round <= kRounds; ++round) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kInterleave; ++i) {
        Wide& key = recent[i][round % 2];
        key = next_round_key(key, recent[i][1 - round % 2], round);
        schedules[i].keys[round] = key;
      }
    }
  }

  template <std::size_t kWidth, class RoundKey>
  [[gnu::always_inline]] static void all_but_last_round(Wide (&state)[kWidth], RoundKey round_key) {
#pragma GCC unroll 14
    for (std::size_t round = 0; round < kRounds; ++round) {
      const Wide key = round_key(round);
#pragma GCC unroll 12
      for (Wide& blocks : state) blocks = Isa::round(blocks, key, round);
    }
  }

  static const AesBlock* block_of(const Wide& blocks, std::size_t lane) {
    return reinterpret_cast<const AesBlock*>(&blocks) + lane;
  }

  static Wide round_key(const Schedule* schedules, std::size_t stream, std::size_t round) {
    return Isa::broadcast(*block_of(schedules[stream / kBlocks].keys[round], stream % kBlocks));
  }

  static void expand_one(const Schedule& schedule, std::size_t streams_left, std::uint8_t* out) {
    Wide state[4];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) state[i] = Isa::broadcast(block_number(i));
    all_but_last_round(state, [&schedule](std::size_t round) { return schedule.keys[round]; });
#pragma GCC unroll 4
    for (Wide& blocks : state) blocks = Isa::last_round(blocks, schedule.keys[kRounds]);
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < kBlocks; ++lane) {
      if (lane == streams_left) return;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i)
        __builtin_memcpy(out + 64 * lane + 16 * i, block_of(state[i], lane), 16);
    }
  }

  // A fold may end halfway through the widest register.
  static void store(Wide blocks, std::uint8_t* to, std::size_t room) {
    if (sizeof(Wide) <= 32 || room >= sizeof(Wide)) {
      __builtin_memcpy(to, &blocks, sizeof(Wide));
    } else {
      __builtin_memcpy(to, &blocks, sizeof(Wide) / 2);
    }
  }

  // A split is the XOR of the running total at each point where its bit of the index changes.
  // So each stream adds the running total to one bucket, that of the highest bit about to change,
  // and split d is the sum of the buckets from d up.
  //
  // The last round adds the running total in place of its round key, which saves an XOR. Those
  // keys are the same for every block, so the sums start from their folds.
  template <std::size_t kWidth>
  static void fold_tile(std::size_t width, const Schedule* schedules, const LastKeys& last_keys,
                        std::size_t count, std::size_t offset, const Folds& out) {
    if constexpr (kWidth > 1) {
      if (width < kWidth)
        return fold_tile<kWidth - 1>(width, schedules, last_keys, count, offset, out);
    }
    Wide numbers[kWidth];
    Wide total[kWidth];
    Wide buckets[kMaxSplits][kWidth];
    const std::size_t splits = out.split_count;
#pragma GCC unroll 12
    for (std::size_t i = 0; i < kWidth; ++i) {
      const std::size_t block = (offset + i) * kBlocks;
      numbers[i] = Isa::join([block](std::size_t lane) { return block_number(block + lane); });
      total[i] = Wide{};
    }
    for (std::size_t d = 0; d < splits; ++d) {
#pragma GCC unroll 12
      for (Wide& sum : buckets[d]) sum = last_keys.buckets[d];
    }
    for (std::size_t stream = 0; stream < count; ++stream) {
      Wide state[kWidth];
#pragma GCC unroll 12
      for (std::size_t i = 0; i < kWidth; ++i) state[i] = numbers[i];
      // A register a round, which hides behind the AES units where a burst would stall them.
      Wide* const bucket = splits != 0 && stream != 0 ? buckets[__builtin_ctzl(stream)] : nullptr;
      all_but_last_round(state, [&](std::size_t round) {
        if (bucket != nullptr && round < kWidth) bucket[round] ^= total[round];
        return round_key(schedules, stream, round);
      });
#pragma GCC unroll 12
      for (std::size_t i = 0; i < kWidth; ++i) total[i] = Isa::last_round(state[i], total[i]);
    }
    for (std::size_t i = 0; i < kWidth; ++i) {
      const std::size_t at = (offset + i) * sizeof(Wide);
      store(total[i] ^ last_keys.total, out.total + at, out.size - at);
      Wide sum{};
      for (std::size_t d = splits; d-- > 0;) {
        sum ^= buckets[d][i];
        store(sum, out.splits[d] + at, out.size - at);
      }
    }
  }
};

}  // namespace oneof::kernels
