// Unicode, through utf8proc.
#pragma once

#include <string>

#include "core/base/secret.hpp"

namespace oneof {

inline constexpr std::size_t kMaxNameBytes = 256;

struct CodePoint {
  std::int32_t value;  // Negative for a byte that is no part of valid UTF-8.
  std::size_t size;
};

// `text` is not empty.
CodePoint first_code_point(std::string_view text);
void append_utf8(SecretBytes& text, std::int32_t code_point);
bool is_utf8(std::string_view text);
// Whether a reader would overlook it, or take it for an ordinary space, tab or line end.
bool is_invisible(std::int32_t code_point);

// Normal form C of valid UTF-8.
SecretBytes to_nfc(std::string_view text);

// Throws unless `text` is valid UTF-8 of 1 to `max_bytes` bytes. `what` names it in the error.
void check_text(std::string_view text, std::size_t max_bytes, std::string_view what);
// Text as a person gave it, checked and in normal form C.
std::string normalized(std::string_view text, std::size_t max_bytes, std::string_view what);

inline void check_name(std::string_view name) { check_text(name, kMaxNameBytes, "a name"); }
std::string normalized_name(std::string_view name);

// Without the white space at its ends, line ends included.
std::string_view without_margins(std::string_view text);

// Whether more than two spaces in a row, of any sort, are shown as they are.
enum class Padding : std::uint8_t { kKept, kEscaped };
// Text that is safe to show: control, invisible and bidirectional characters become escapes.
std::string escaped(std::string_view text, Padding padding = Padding::kKept);
// As much of the start of `text` as a terminal shows in that many columns.
std::string_view prefix_within(std::string_view text, std::size_t columns);

}  // namespace oneof
