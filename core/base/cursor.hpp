// Every binary format is written by a Writer and read through a Reader that must end empty.
#pragma once

#include <string>

#include "core/base/bytes.hpp"
#include "core/base/failure.hpp"

namespace oneof {

class Writer {
 public:
  void u8(std::uint8_t value) { out_.push_back(value); }
  void u16(std::size_t value) { bytes(big_endian<2>(value)); }
  void u32(std::size_t value) { bytes(big_endian<4>(value)); }
  void bytes(ByteView bytes);
  // Its length in two bytes, then the text.
  void text(std::string_view text);

  [[nodiscard]] ByteView written() const { return out_; }
  [[nodiscard]] Bytes finish() { return std::move(out_); }

 private:
  Bytes out_;
};

class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  std::uint8_t u8() { return take(1)[0]; }
  std::uint16_t u16() { return static_cast<std::uint16_t>(integer(2)); }
  std::uint32_t u32() { return integer(4); }
  std::uint32_t integer(std::size_t size);
  ByteView take(std::size_t size);
  ByteView take_rest() { return take(rest_.size()); }
  std::string text() { return std::string(text_of(take(u16()))); }
  // A string of `count` bits, whose unused bits must be zero.
  Bytes bits(std::size_t count);

  template <class Value>
  Value value() {
    Value value;
    put(value, take(value.size()));
    return value;
  }

  // Checks the length before it allocates. The product must not wrap where size_t has 32 bits.
  template <class Value>
  std::vector<Value> values(std::size_t count) {
    const ByteView bytes = take(std::min(count, SIZE_MAX / sizeof(Value)) * sizeof(Value));
    std::vector<Value> values(count);
    put(writable_bytes_of(values), bytes);
    return values;
  }

  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
  void expect_end() const;

 private:
  ByteView rest_;
};

}  // namespace oneof
