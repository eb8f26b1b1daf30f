#include "core/base/binary_fields.hpp"

namespace oneof {

std::size_t BinaryWriter::number(Name /*name*/, std::size_t value, std::size_t size) {
  out_.bytes(ByteView(big_endian<4>(value)).last(size));
  return value;
}

ByteView BinaryWriter::bytes(Name /*name*/, ByteView value, std::size_t /*size*/,
                             Spelling /*spelling*/) {
  out_.bytes(value);
  return value;
}

void BinaryWriter::repeat(Name /*name*/, std::size_t count, const Part& item) {
  for (std::size_t i = 0; i < count; ++i) item(*this);
}

void BinaryReader::choice(Name /*name*/, std::uint8_t& value,
                          std::span<const std::string_view> words, const char* what) {
  value = in_.u8();
  if (value == 0 || value > words.size()) throw_unsupported(what);
}

std::size_t BinaryReader::number(Name /*name*/, std::size_t /*value*/, std::size_t size) {
  return in_.integer(size);
}

ByteView BinaryReader::bytes(Name /*name*/, ByteView /*value*/, std::size_t size,
                             Spelling /*spelling*/) {
  return in_.take(size);
}

void BinaryReader::repeat(Name /*name*/, std::size_t count, const Part& item) {
  for (std::size_t i = 0; i < count; ++i) item(*this);
}

}  // namespace oneof
