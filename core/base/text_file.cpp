#include "core/base/text_file.hpp"

#include <iconv.h>

#include <cerrno>

#include "core/base/failure.hpp"
#include "core/base/system.hpp"
#include "core/base/text.hpp"

namespace oneof {
namespace {

constexpr std::string_view kUtf8 = "UTF-8";
constexpr std::string_view kWindows = "WINDOWS-1252";

// Appends `file` to `text`, by way of code points in a buffer of ours.
void convert(iconv_t converter, ByteSpan file, std::string_view encoding, SecretBytes& text) {
  SecretBytes code_points(16384);
  auto* in = reinterpret_cast<char*>(file.data());
  for (std::size_t left = file.size(); left != 0;) {
    auto* out = reinterpret_cast<char*>(code_points.data());
    std::size_t room = code_points.size();
    const bool is_stuck = iconv(converter, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
    for (std::size_t at = 0; at < code_points.size() - room; at += 4)
      append_utf8(text, code_points[at] | code_points[at + 1] << 8 | code_points[at + 2] << 16);
    if (!is_stuck) continue;
    if (encoding != kWindows) throw_malformed("it is neither a oneof file nor readable text");
    // iconv leaves five bytes undefined that Windows reads as the characters of those numbers.
    append_utf8(text, static_cast<std::uint8_t>(*in++));
    --left;
  }
}

// iconv keeps the last characters in a buffer that it never wipes, and they may be a passphrase. So
// zeros are converted over them first.
void wipe_and_close(iconv_t converter) {
  constexpr std::size_t kCharacters = 8192;  // glibc's buffer holds 8,160.
  std::array<char, 2 * kCharacters> zeros{};
  std::array<char, 4 * kCharacters> converted;
  char* in = zeros.data();
  char* out = converted.data();
  std::size_t left = zeros.size();
  std::size_t room = converted.size();
  iconv(converter, &in, &left, &out, &room);
  iconv_close(converter);
}

SecretBytes converted(SecretBytes& file, std::string_view encoding) {
  const iconv_t opened = iconv_open("UTF-32LE", encoding.data());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw system_error("cannot read text in " + std::string(encoding));
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, void (*)(iconv_t)> converter(
      opened, wipe_and_close);
  SecretBytes text;
  convert(opened, file, encoding, text);
  return text;
}

std::string_view encoding_of(ByteView file) {
  const std::string_view start = text_of(file).substr(0, 2);
  // Without a byte order mark, UTF-16 shows by the zero half of its first, ASCII, character.
  if (start.size() == 2 && (start == "\xFE\xFF" || start[0] == 0)) return "UTF-16BE";
  if (start.size() == 2 && (start == "\xFF\xFE" || start[1] == 0)) return "UTF-16LE";
  return is_utf8(text_of(file)) ? kUtf8 : kWindows;
}

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

SecretBytes decode_text(SecretBytes file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::string_view encoding = encoding_of(file);
  if (encoding != kUtf8) file = converted(file, encoding);
  SecretBytes text = std::move(file);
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

bool is_read_as_windows_1252(ByteView file) { return encoding_of(file) == kWindows; }

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_letter(c);
  return lower;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [text](std::string_view phrase) {
    const auto is_same = [](char lower, char any) { return lower == lower_letter(any); };
    for (std::size_t at = 0; at + phrase.size() <= text.size(); ++at) {
      if (std::ranges::equal(phrase, text.substr(at, phrase.size()), is_same)) return true;
    }
    return false;
  });
}

}  // namespace oneof
