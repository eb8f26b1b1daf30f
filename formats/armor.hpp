// The form of a file that survives mail and chat (spec 9.1).
#pragma once

#include <optional>

#include "formats/blocks.hpp"

namespace oneof::formats {

SecretBytes to_armor(ByteView binary);

// Whether the first line of a secret's armor stands in `text`.
bool has_secret_armor(std::string_view text);

// Skips the white space and the quoting marks that mail and editors add.
std::string_view after_padding(std::string_view text);

// Whether it is damaged or not. One with no END line reaches to the next.
std::optional<Block> first_armor(std::string_view text);

// The binary file in the first armor of `text`, which may be indented, quoted or rewrapped.
// Nothing if `text` has no armor.
std::optional<SecretBytes> from_armor(std::string_view text);

}  // namespace oneof::formats
