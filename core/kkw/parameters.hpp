#pragma once

#include <array>
#include <bit>
#include <cstddef>

namespace oneof::kkw {

struct Parameters {
  std::size_t parties;     // n, a power of two from 2 to 128.
  std::size_t executions;  // M, at most 4096.
  std::size_t opened;      // tau: the executions whose online phase is shown.

  // D: each bit of a party's number splits the parties in two.
  [[nodiscard]] constexpr std::size_t splits() const {
    return static_cast<std::size_t>(std::countr_zero(parties));
  }

  // Throws if the proof cannot run with these.
  const Parameters& validate() const;
  // Minus the base-2 logarithm of the soundness error, equation (1) of the paper.
  [[nodiscard]] double soundness_bits() const;

  friend bool operator==(const Parameters&, const Parameters&) = default;
};

// Those of every signature in suite 1.
inline constexpr Parameters kSuiteParameters{.parties = 64, .executions = 1662, .opened = 44};

// Table 1 of the paper.
inline constexpr std::array<Parameters, 6> kSound128{
    {{4, 218, 65}, {8, 252, 44}, {16, 352, 33}, {32, 462, 27}, {64, 631, 23}, {128, 916, 20}}};
inline constexpr std::array<Parameters, 6> kSound256{
    {{4, 456, 129}, {8, 533, 87}, {16, 781, 65}, {32, 1024, 53}, {64, 1662, 44}, {128, 2540, 38}}};

}  // namespace oneof::kkw
