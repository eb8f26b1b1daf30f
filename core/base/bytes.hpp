#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace oneof {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using ByteSpan = std::span<std::uint8_t>;

// 256 bits. The tag keeps digests, seeds and keys from passing for each other.
template <class Tag>
struct Bytes32 {
  static constexpr std::size_t kSize = 32;
  std::array<std::uint8_t, kSize> bytes{};

  // Gives a value of another type this one's role.
  template <class Other>
  static Bytes32 from(const Bytes32<Other>& other) {
    return {other.bytes};
  }

  [[nodiscard]] static constexpr std::size_t size() { return kSize; }
  [[nodiscard]] std::uint8_t* data() { return bytes.data(); }
  [[nodiscard]] const std::uint8_t* data() const { return bytes.data(); }
  [[nodiscard]] auto begin() { return bytes.begin(); }
  [[nodiscard]] auto end() { return bytes.end(); }
  [[nodiscard]] auto begin() const { return bytes.begin(); }
  [[nodiscard]] auto end() const { return bytes.end(); }

  // Variable time: for public values only.
  friend auto operator<=>(const Bytes32&, const Bytes32&) = default;
};

using Digest = Bytes32<struct DigestTag>;

// The bytes of a contiguous range of plain values.
template <class Range>
ByteView bytes_of(const Range& range) {
  return {reinterpret_cast<const std::uint8_t*>(std::data(range)),
          std::size(range) * sizeof(*std::data(range))};
}

template <class Range>
ByteSpan writable_bytes_of(Range& range) {
  return {reinterpret_cast<std::uint8_t*>(std::data(range)),
          std::size(range) * sizeof(*std::data(range))};
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Copies `from` to the start of `to`, and returns what is left of `to`.
inline ByteSpan put(ByteSpan to, ByteView from) {
  std::copy(from.begin(), from.end(), to.first(from.size()).begin());
  return to.subspan(from.size());
}

// All integers in our formats are big-endian.
template <std::size_t kBytes>
std::array<std::uint8_t, kBytes> big_endian(std::uint64_t value) {
  std::array<std::uint8_t, kBytes> bytes{};
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kBytes; ++i) {
    bytes[i] = static_cast<std::uint8_t>(value >> (8 * (kBytes - 1 - i)));
  }
  return bytes;
}

constexpr std::size_t divide_up(std::size_t value, std::size_t unit) {
  return (value + unit - 1) / unit;
}

constexpr std::size_t round_up(std::size_t value, std::size_t unit) {
  return divide_up(value, unit) * unit;
}

}  // namespace oneof
