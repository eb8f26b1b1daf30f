// One line of authorized_keys, of allowed_signers or of a code host's list (spec 12.2).
#pragma once

#include <variant>

#include "core/base/moment.hpp"
#include "ssh/keys.hpp"

namespace oneof::ssh {

// Why a well-formed line gives no member.
enum class LeftOut : std::uint8_t {
  kOtherType,
  kHardware,
  kCertificate,
  kMarked,
  kRevoked,
  kExpired
};

struct KeyLine {
  std::variant<PublicKey, LeftOut> key;
  std::string_view name;
  std::optional<PublicKey> revoked = {};  // No other line may make this key a member.
};

// Without the blanks at its ends, and the byte order mark that a joined file may have brought.
// Empty for a comment.
std::string_view content_of(std::string_view line);

// Takes what content_of() gave. Throws if the line is cut short or mistyped, and never quotes it.
KeyLine read_key_line(std::string_view line, Moment today);

// Whether the base64 of an SSH key of any type stands in `text`, outside comment lines.
bool mentions_key(std::string_view text);
bool name_mentions_key(std::string_view name);

}  // namespace oneof::ssh
