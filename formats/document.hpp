// Any file of ours, in any of its three forms.
#pragma once

#include <optional>

#include "core/base/secret.hpp"
#include "formats/kinds.hpp"
#include "oneof/encoding.hpp"

namespace oneof::formats {

// The binary form of a file, recognised by its content. Throws if it is no file of ours.
SecretBytes to_binary(SecretBytes file);
// The same, but gives nothing if it shows no sign of being ours.
std::optional<SecretBytes> binary_if_ours(SecretBytes file);
// The same for text from decode_text(), but gives nothing if it is neither armor nor JSON.
std::optional<SecretBytes> binary_in_text(std::string_view text);

SecretBytes to_encoding(ByteView binary, Encoding encoding);
// Throws for a file that would be too large to read back.
void check_readable_size(std::size_t bytes, std::size_t limit = kMaxFileBytes);

// For a look at the start of a file that may be damaged or cut short. The first is for binary, and
// gives 0 if there is none. The second is as good as decoding UTF-16, for a marker in ASCII.
Kind kind_byte_of(ByteView start);
std::string without_zeros(ByteView start);

// Whether it has our name in it, as every form does. It spares a large message being decoded as
// text.
bool may_be_ours(ByteView file);

// Whether a file that starts like this is a wallet, or of a secret kind.
bool holds_secrets(ByteView start);

}  // namespace oneof::formats
