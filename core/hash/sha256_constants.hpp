// The constants of SHA-256, from their definition in FIPS 180-4.
#pragma once

#include <cstdint>

namespace oneof {

struct ShaConstants {
  alignas(16) std::uint32_t rounds[64];
  std::uint32_t initial[8];
};

// The first 32 bits of the fraction of a square or cube root.
consteval std::uint32_t root_fraction(unsigned value, unsigned degree) {
  __extension__ using Big = unsigned __int128;
  std::uint64_t root = 0;
  for (std::uint64_t bit = std::uint64_t{1} << 36; bit != 0; bit >>= 1) {
    const Big guess = root | bit;
    if (guess * guess * (degree == 3 ? guess : 1) <= Big{value} << (32 * degree)) root |= bit;
  }
  return static_cast<std::uint32_t>(root);
}

consteval ShaConstants derive_sha_constants() {
  ShaConstants constants{};
  for (unsigned candidate = 2, primes = 0; primes < 64; ++candidate) {
    unsigned divisor = 2;
    while (candidate % divisor != 0) ++divisor;
    if (divisor != candidate) continue;
    if (primes < 8) constants.initial[primes] = root_fraction(candidate, 2);
    constants.rounds[primes++] = root_fraction(candidate, 3);
  }
  return constants;
}

inline constexpr ShaConstants kSha256 = derive_sha_constants();

}  // namespace oneof
