// LowMC with its linear layers reduced. The build derives these tables (reduce_main.cpp).
//
// Only the 30 S-box inputs of each round and the ciphertext are ever needed: call them the taps.
// Nine rounds of taps determine the whole state, so each later tap is an affine function of the
// key and of the taps and gates of the nine rounds before it. A round therefore multiplies its
// 30 taps and 30 gates by one narrow matrix and adds the result to the taps that follow.
#pragma once

#include "core/kernels/api.hpp"

namespace oneof::lowmc {

inline constexpr std::uint32_t kBlockBits = 256;
inline constexpr std::uint32_t kRounds = 58;
inline constexpr std::uint32_t kSboxes = 10;
inline constexpr std::uint32_t kRoundGates = 3 * kSboxes;
inline constexpr std::uint32_t kGates = kRounds * kRoundGates;
// Tap 30 r + 10 i + j is input i of S-box j in round r, counted from 0. The ciphertext is last.
inline constexpr std::uint32_t kTaps = kGates + kBlockBits;

struct Reduced {
  std::uint8_t constants[(kTaps + 7) / 8];
  kernels::Matrix from_key;             // To all taps.
  kernels::Matrix from_block;           // To the first taps.
  kernels::Matrix from_round[kRounds];  // From a round's gates, then taps, to the taps after it.
};

extern const Reduced kReduced;

}  // namespace oneof::lowmc
