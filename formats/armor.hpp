// The form of a file that survives mail and chat (spec 9.1).
#pragma once

#include <optional>
#include <string>

#include "core/base/secret.hpp"

namespace oneof::formats {

SecretBytes to_armor(ByteView binary);

// Whether the first line of a secret's armor stands in `text`.
bool has_secret_armor(std::string_view text);

// Each block of `text` as armor of its own, whether it is damaged or not.
std::vector<std::string> armor_blocks(std::string_view text);

// The binary file in `text`, which may be indented, quoted, rewrapped or amid other text.
// Nothing if `text` has no armor.
std::optional<SecretBytes> from_armor(std::string_view text);

}  // namespace oneof::formats
