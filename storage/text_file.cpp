#include "storage/text_file.hpp"

#include "core/base/cursor.hpp"
#include "core/base/text.hpp"

namespace oneof::storage {
namespace {

SecretBytes from_utf16(ByteView file, bool big_endian) {
  const auto broken = [] { throw_malformed("it is neither a oneof file nor readable text"); };
  if (file.size() % 2 != 0) broken();
  const auto unit_at = [&](std::size_t i) {
    return big_endian ? file[i] << 8 | file[i + 1] : file[i + 1] << 8 | file[i];
  };
  SecretBytes text;
  text.reserve(file.size() / 2);
  for (std::size_t i = 0; i < file.size(); i += 2) {
    std::int32_t code_point = unit_at(i);
    if (code_point >> 11 == 0xD800 >> 11) {
      i += 2;
      if (code_point >= 0xDC00 || i == file.size() || unit_at(i) >> 10 != 0xDC00 >> 10) broken();
      code_point = 0x10000 + ((code_point & 0x3FF) << 10 | (unit_at(i) & 0x3FF));
    }
    append_utf8(text, code_point);
  }
  return text;
}

SecretBytes from_windows_1252(ByteView file) {
  // Where it differs from Latin-1: bytes 0x80 to 0x9F.
  static constexpr std::u16string_view kHigh = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(kHigh.size() == 32);
  SecretBytes text;
  for (const std::uint8_t byte : file) append_utf8(text, byte >> 5 == 4 ? kHigh[byte & 31U] : byte);
  return text;
}

SecretBytes to_utf8(SecretBytes file) {
  const std::string_view start = text_of(file).substr(0, 2);
  // Without a byte order mark, UTF-16 shows by the zero half of its first, ASCII, character.
  if (start.size() == 2 && (start == "\xFE\xFF" || start[0] == 0)) return from_utf16(file, true);
  if (start.size() == 2 && (start == "\xFF\xFE" || start[1] == 0)) return from_utf16(file, false);
  if (!is_utf8(text_of(file))) return from_windows_1252(file);
  return file;
}

}  // namespace

SecretBytes decode_text(SecretBytes file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  SecretBytes text = to_utf8(std::move(file));
  if (text_of(text).find('\r') == std::string_view::npos &&
      !text_of(text).starts_with(kByteOrderMark))
    return text;
  std::size_t size = 0;
  bool after_return = false;
  for (const std::uint8_t byte :
       ByteView(text).subspan(text_of(text).starts_with(kByteOrderMark) ? 3 : 0)) {
    if (byte != '\n' || !after_return) text[size++] = byte == '\r' ? '\n' : byte;
    after_return = byte == '\r';
  }
  text.resize(size);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace oneof::storage
