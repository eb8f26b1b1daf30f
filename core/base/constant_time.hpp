// Choices made with masks, so that no branch or address depends on a secret.
#pragma once

#include <cstring>

#include "core/base/bytes.hpp"

namespace oneof::ct {

// All ones for true, all zeros for false.
using Mask = std::uint64_t;

inline Mask is_zero(std::uint64_t value) {
  Mask mask = ((value | (0 - value)) >> 63) - 1;
  asm("" : "+r"(mask));  // Keeps the optimiser from turning the mask back into a branch.
  return mask;
}

inline Mask equal(std::uint64_t left, std::uint64_t right) { return is_zero(left ^ right); }

template <class Tag>
Mask equal(const Bytes32<Tag>& left, const Bytes32<Tag>& right) {
  std::array<std::uint64_t, 4> a{};
  std::array<std::uint64_t, 4> b{};
  std::memcpy(a.data(), left.data(), sizeof a);
  std::memcpy(b.data(), right.data(), sizeof b);
  return is_zero((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]));
}

template <class Tag>
void copy_if(Mask mask, const Bytes32<Tag>& from, Bytes32<Tag>& to) {
  std::array<std::uint64_t, 4> source{};
  std::array<std::uint64_t, 4> target{};
  std::memcpy(source.data(), from.data(), sizeof source);
  std::memcpy(target.data(), to.data(), sizeof target);
  for (std::size_t i = 0; i < target.size(); ++i) target[i] ^= mask & (source[i] ^ target[i]);
  std::memcpy(to.data(), target.data(), sizeof target);
}

struct Position {
  Mask found = 0;
  std::uint64_t index = 0;
};

// Asks `is_wanted` for a mask at every index below `count`. It sets at most one.
template <class IsWanted>
Position find_where(std::size_t count, IsWanted is_wanted) {
  Position position;
  for (std::size_t i = 0; i < count; ++i) {
    const Mask here = is_wanted(i);
    position.found |= here;
    position.index |= here & i;
  }
  return position;
}

// `values` are distinct.
template <class Tag>
Position find(std::span<const Bytes32<Tag>> values, const Bytes32<Tag>& wanted) {
  return find_where(values.size(), [&](std::size_t i) { return equal(values[i], wanted); });
}

}  // namespace oneof::ct
