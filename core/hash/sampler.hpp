#pragma once

#include <bit>

#include "core/hash/transcript.hpp"

namespace oneof {

// Draws small uniform numbers from a public digest, by rejection (spec 4.5).
class Sampler {
 public:
  explicit Sampler(const Digest& seed) : seed_(seed) {}

  // `bound` is from 1 to 65536.
  std::size_t below(std::size_t bound) {
    while (true) {
      const std::size_t number = next_word() & (std::bit_ceil(bound) - 1);
      if (number < bound) return number;
    }
  }

 private:
  std::size_t next_word() {
    const std::size_t at = used_ % Digest::kSize;
    if (at == 0) {
      block_ = Transcript("sample").add("seed", seed_).add("block", used_ / Digest::kSize).finish();
    }
    used_ += 2;
    return std::size_t{block_.bytes[at]} << 8 | block_.bytes[at + 1];
  }

  Digest seed_;
  Digest block_;
  std::size_t used_ = 0;
};

}  // namespace oneof
