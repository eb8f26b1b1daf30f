// Bit strings. Bit 0 is the top bit of the first byte, as in LowMC (spec 1).
#pragma once

#include "core/base/secret.hpp"

namespace oneof {

constexpr std::size_t bytes_for(std::size_t bits) { return divide_up(bits, 8); }

inline unsigned bit_at(ByteView bits, std::size_t index) {
  return (static_cast<unsigned>(bits[index / 8]) >> (7 - index % 8)) & 1U;
}

inline void xor_bit(ByteSpan bits, std::size_t index, unsigned bit) {
  bits[index / 8] ^= static_cast<std::uint8_t>(bit << (7 - index % 8));
}

// The bits of the last byte that a string of `count` bits leaves unused.
constexpr std::uint8_t unused_bits(std::size_t count) {
  return count % 8 == 0 ? 0 : static_cast<std::uint8_t>(0xFFU >> (count % 8));
}

inline void clear_unused_bits(ByteSpan bits, std::size_t count) {
  if (count % 8 != 0) bits[count / 8] &= static_cast<std::uint8_t>(~unused_bits(count));
}

// A growing string of secret bits, such as a witness.
class BitString {
 public:
  BitString() = default;
  explicit BitString(ByteView bytes) { append(bytes); }

  void append_bit(unsigned bit) {
    if (size_ % 8 == 0) bytes_.push_back(0);
    xor_bit(bytes_, size_++, bit);
  }
  void append(ByteView bytes) { append(bytes, 0, 8 * bytes.size()); }
  void append(ByteView bits, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) append_bit(bit_at(bits, i));
  }
  void append(const BitString& bits) { append(bits.bytes(), 0, bits.size()); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] ByteView bytes() const { return bytes_; }

 private:
  SecretBytes bytes_;
  std::size_t size_ = 0;
};

}  // namespace oneof
