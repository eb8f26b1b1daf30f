#pragma once

#include <string>

#include "core/base/secret.hpp"

namespace oneof {

// Text as any editor saves it, turned into UTF-8 with "\n" line ends and no byte order mark.
// Takes UTF-8, UTF-16 of either byte order, and else Windows-1252.
SecretBytes decode_text(SecretBytes file);
// Whether decode_text() falls back on Windows-1252, which garbles text in any other old encoding.
bool is_read_as_windows_1252(ByteView file);

// Cuts the first line, without its end, off `text`.
std::string_view take_line(std::string_view& text);

// ASCII only.
std::string lower_case(std::string_view text);
// Whether `text` has one of the lower-case `phrases`, in any case. It makes no copy of a secret.
bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases);

}  // namespace oneof
