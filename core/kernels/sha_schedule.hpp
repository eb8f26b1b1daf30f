// The message schedule of SHA-256 (FIPS 180-4, 6.2.2, step 1) for sixteen blocks at once.
#pragma once

#include <cstddef>
#include <cstdint>

namespace oneof::kernels {

inline constexpr std::size_t kScheduleLanes = 16;

// The words with their round constants added, in pairs as the SHA instructions take them.
struct alignas(64) ShaSchedules {
  // Lane 4 g + 2 h + i has its words of rounds 2 t and 2 t + 1 in pairs[t][h][g][i].
  std::uint64_t pairs[32][2][4][2];
};

// The block of a lane is the 64 bytes at lanes[lane] + offset, AND `keep`, OR `fill`.
void schedule_with_avx512(const std::uint8_t* const* lanes, std::size_t offset,
                          const std::uint8_t* keep, const std::uint8_t* fill, ShaSchedules& out);

}  // namespace oneof::kernels
