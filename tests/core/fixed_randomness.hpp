#pragma once

#include <cstdint>

namespace oneof::testing {

// While it lives, this thread's random source counts up from `first`. The test program replaces
// getrandom() to that end; the product has no such switch.
class FixedRandomness {
 public:
  explicit FixedRandomness(std::uint8_t first);
  FixedRandomness(const FixedRandomness&) = delete;
  FixedRandomness& operator=(const FixedRandomness&) = delete;
  ~FixedRandomness();
};

}  // namespace oneof::testing
