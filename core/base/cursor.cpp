#include "core/base/cursor.hpp"

#include <limits>

#include "core/base/bits.hpp"
#include "oneof/error.hpp"

namespace oneof {

void Writer::bytes(ByteView bytes) {
  out_.resize(out_.size() + bytes.size());
  put(ByteSpan(out_).last(bytes.size()), bytes);
}

void Writer::text(std::string_view text) {
  if (text.size() > std::numeric_limits<std::uint16_t>::max()) {
    throw Error(ErrorCode::kOverLimit, "a text field is too long");
  }
  u16(text.size());
  bytes(bytes_of(text));
}

ByteView Reader::take(std::size_t size) {
  if (size > rest_.size()) throw_malformed("it ends too early: it is truncated or damaged");
  const ByteView taken = rest_.first(size);
  rest_ = rest_.subspan(size);
  return taken;
}

Bytes Reader::bits(std::size_t count) {
  const ByteView bytes = take(bytes_for(count));
  if (!bytes.empty() && (bytes.back() & unused_bits(count)) != 0) {
    throw_malformed("an unused bit is set: it is damaged");
  }
  return {bytes.begin(), bytes.end()};
}

void Reader::expect_end() const {
  if (!rest_.empty()) throw_malformed("bytes follow its end: it is damaged or was added to");
}

std::uint32_t Reader::integer(std::size_t size) {
  std::uint32_t value = 0;
  for (const std::uint8_t byte : take(size)) value = value << 8 | byte;
  return value;
}

}  // namespace oneof
