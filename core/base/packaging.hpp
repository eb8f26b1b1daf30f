// The sorts of file that ballots and co-signatures arrive in.
#pragma once

#include <cstdint>
#include <string_view>

namespace oneof {

enum class Packaging : std::uint8_t {
  kNone,
  kMail,
  kMailbox,
  kZip,
  kTar,
  kGzip,
  kBzip2,
  kXz,
  kOpaque,  // An office document, or an archive that nothing here unpacks.
};

// Without the byte order mark and the empty lines that may come before a saved mail.
constexpr std::string_view from_first_line(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  while (text.starts_with('\r') || text.starts_with('\n')) text.remove_prefix(1);
  return text;
}

// Whether a line starts as a mail's header field does, with a name and a colon.
constexpr bool is_header_field(std::string_view line) {
  std::size_t size = 0;
  while (size < line.size() && line[size] > '"' && line[size] <= 'z' && line[size] != ':') ++size;
  return size != 0 && line.substr(size).starts_with(':');
}

}  // namespace oneof
