// The field F of spec 1. An element is a slice, whose bit i is the coefficient of x^i.
#pragma once

#include "core/base/bits.hpp"
#include "core/base/constant_time.hpp"
#include "core/kernels/kernels.hpp"

namespace oneof::kernels {

inline Slice& operator^=(Slice& sum, const Slice& term) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kSliceWords; ++i) sum.words[i] ^= term.words[i];
  return sum;
}
inline Slice operator^(const Slice& left, const Slice& right) {
  Slice sum = left;
  return sum ^= right;
}

}  // namespace oneof::kernels

namespace oneof::vole {

// An element as it is sent or hashed.
using ElementBytes = Bytes32<struct ElementTag>;

inline Slice element_of(ByteView bytes) {
  Slice element{};
  put(writable_bytes_of(element.words), bytes);
  return element;
}

inline ElementBytes encoded(const Slice& element) {
  ElementBytes bytes;
  put(bytes, bytes_of(element.words));
  return bytes;
}

inline Slice power_of_x(std::size_t exponent) {
  Slice power{};
  xor_bit(writable_bytes_of(power.words), exponent, 1);
  return power;
}

// `element` if `bit` is 1, and zero if it is 0, in constant time.
inline Slice times_bit(unsigned bit, const Slice& element) {
  const ct::Mask mask = ~ct::is_zero(bit);
  const auto& words = element.words;
  return {{words[0] & mask, words[1] & mask, words[2] & mask, words[3] & mask}};
}

// The sum of left[i] · right[i], over the size of `right`.
inline Slice inner_product(const Kernels& kernels, std::span<const Slice> left,
                           std::span<const Slice> right) {
  Slice sum;
  kernels.field->multiply({left.first(right.size()).data(), right.data(), 1, right.size(), false},
                          &sum);
  return sum;
}

inline Slice times(const Kernels& kernels, const Slice& left, const Slice& right) {
  return inner_product(kernels, {&left, 1}, {&right, 1});
}

// The sum of rows[j] · x^j, for at most 256 rows.
inline Slice packed(const Kernels& kernels, std::span<const Slice> rows) {
  std::vector<Slice> powers(rows.size());
  for (std::size_t j = 0; j < powers.size(); ++j) powers[j] = power_of_x(j);
  return inner_product(kernels, powers, rows);
}

// Adds `element` to each row r for which bit r of `bits` is set.
inline void add_where_set(ByteView bits, const Slice& element, std::span<Slice> rows) {
  for (std::size_t r = 0; r < rows.size(); ++r) rows[r] ^= times_bit(bit_at(bits, r), element);
}

}  // namespace oneof::vole
