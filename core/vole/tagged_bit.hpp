// The prover holds a secret bit, such as u_r or the value of a wire, together with its V. Delta has
// fewer than 256 bits, so the last column of V is zero, and the bit lives there. Whatever is linear
// then acts on both at once.
#pragma once

#include "core/vole/field.hpp"

namespace oneof::vole {

inline constexpr std::size_t kBitColumn = kernels::kSliceBits - 1;

inline unsigned bit_of(const Slice& tagged) { return bit_at(bytes_of(tagged.words), kBitColumn); }

inline Slice v_of(const Slice& tagged) {
  const auto& words = tagged.words;
  return {{words[0], words[1], words[2], words[3] & ~kernels::big_endian_word(1)}};
}

// Moves the bits out of `rows`, which leaves their V.
inline void take_bits(std::span<Slice> rows, ByteSpan bits) {
  std::ranges::fill(bits, 0);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    xor_bit(bits, r, bit_of(rows[r]));
    rows[r] = v_of(rows[r]);
  }
}

}  // namespace oneof::vole
