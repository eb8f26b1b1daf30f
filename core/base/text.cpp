#include "core/base/text.hpp"

#include <utf8proc.h>

#include <cstring>

#include "core/base/cursor.hpp"
#include "core/base/encoding.hpp"
#include "oneof/error.hpp"

namespace oneof {
namespace {

bool is_ascii(std::string_view text) {
  std::uint64_t all = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    all |= word;
  }
  for (const std::uint8_t byte : bytes_of(text)) all |= byte;
  return (all & 0x8080808080808080) == 0;
}

bool is_safe_to_show(std::int32_t code_point) {
  const utf8proc_category_t category = utf8proc_category(code_point);
  return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
         category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

// With the blank Braille cell and the fillers of Hangul.
bool shows_as_space(std::int32_t code_point) {
  return code_point >= 0 &&
         (utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS ||
          std::u32string_view(U"\u2800\u115F\u1160\u3164\uFFA0")
                  .find(static_cast<char32_t>(code_point)) != std::u32string_view::npos);
}

// In buffers of ours, since utf8proc_map() would leave copies of a passphrase on the heap.
void append_nfc(SecretBytes& normal, std::string_view text) {
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  SecretVector<std::int32_t> code_points(4 * text.size() + 1);
  auto count = utf8proc_decompose(bytes_of(text).data(), std::ssize(text), code_points.data(),
                                  std::ssize(code_points) - 1, options);
  if (count < 0 || count >= std::ssize(code_points)) throw_malformed("the text is not valid UTF-8");
  count = utf8proc_normalize_utf32(code_points.data(), count, options);
  std::for_each_n(code_points.begin(), count, [&](std::int32_t c) { append_utf8(normal, c); });
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  std::int32_t value = 0;
  const auto size = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &value);
  return size > 0 ? CodePoint{value, static_cast<std::size_t>(size)} : CodePoint{-1, 1};
}

void append_utf8(SecretBytes& text, std::int32_t code_point) {
  std::array<std::uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(code_point, bytes.data());
  text.insert(text.end(), bytes.begin(), bytes.begin() + size);
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    if (next.value < 0) return false;
    text.remove_prefix(next.size);
  }
  return true;
}

bool is_invisible(std::int32_t code_point) {
  if (code_point < 0x7F) {
    return code_point >= 0 && code_point < ' ' && code_point != '\t' && code_point != '\n';
  }
  return !is_safe_to_show(code_point) || utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS ||
         utf8proc_get_property(code_point)->ignorable != 0;
}

// utf8proc 2.8 drops U+11A7 after a Hangul syllable. That character never composes or
// moves, so the text can be cut before it.
SecretBytes to_nfc(std::string_view text) {
  SecretBytes normal;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find("\u11A7", 1));
    append_nfc(normal, piece);
    text.remove_prefix(piece.size());
  }
  return normal;
}

void check_text(std::string_view text, std::size_t max_bytes, std::string_view what) {
  if (text.size() > max_bytes) {
    throw Error(ErrorCode::kOverLimit,
                std::string(what) + " has at most " + std::to_string(max_bytes) + " bytes");
  }
  if (text.empty()) throw_malformed(std::string(what) + " cannot be empty");
  if (!is_utf8(text)) throw_malformed(std::string(what) + " must be valid UTF-8");
}

std::string normalized(std::string_view text, std::size_t max_bytes, std::string_view what) {
  check_text(text, max_bytes, what);
  if (is_ascii(text)) return std::string(text);
  std::string normal(text_of(to_nfc(text)));
  check_text(normal, max_bytes, what);
  return normal;
}

std::string normalized_name(std::string_view name) {
  const bool is_blank = name.find_first_not_of(" \t") == std::string_view::npos;
  return normalized(is_blank ? "" : name, kMaxNameBytes, "a name");
}

std::string_view without_margins(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string escaped(std::string_view text, Padding padding) {
  constexpr std::size_t kMaxSpaces = 2;
  std::string shown;
  std::size_t spaces = 0;
  bool can_be_joined = false;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    const auto value = static_cast<std::uint32_t>(next.value);
    const bool is_space = shows_as_space(next.value);
    if (is_space) ++spaces;
    if (!is_space && !is_invisible(next.value)) spaces = 0;
    const bool is_padding = padding == Padding::kEscaped && is_space && spaces > kMaxSpaces;
    const bool is_safe = next.value >= 0 && is_safe_to_show(next.value) && !is_padding;
    // Persian, the scripts of India and emoji are spelled with joiners.
    const bool joins = can_be_joined && (value == 0x200C || value == 0x200D);
    can_be_joined = is_safe && value > 0x7F;
    if (is_safe || joins) {
      shown += text.substr(0, next.size);
    } else if (next.size == 1) {
      shown += "\\x" + to_hex(bytes_of(text.substr(0, 1)));
    } else {
      shown += value > 0xFFFF ? "\\U" + to_hex(big_endian<4>(value))
                              : "\\u" + to_hex(big_endian<2>(value));
    }
    text.remove_prefix(next.size);
  }
  return shown;
}

std::string_view prefix_within(std::string_view text, std::size_t columns) {
  std::size_t size = 0;
  while (size < text.size()) {
    const CodePoint next = first_code_point(text.substr(size));
    const auto width =
        static_cast<std::size_t>(next.value < 0 ? 1 : utf8proc_charwidth(next.value));
    if (width > columns) break;
    columns -= width;
    size += next.size;
  }
  return text.substr(0, size);
}

}  // namespace oneof
