// Any file of ours, in any of its three forms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/secret.hpp"
#include "formats/kinds.hpp"
#include "oneof/encoding.hpp"

namespace oneof::formats {

// The binary form of a file, recognised by its content. Throws if it is no file of ours, or holds
// several that differ. With a `wanted` kind, blocks of other kinds around that one do no harm.
SecretBytes to_binary(SecretBytes file, std::optional<Kind> wanted = {});
// The same, but gives nothing if it shows no sign of being ours.
std::optional<SecretBytes> binary_if_ours(SecretBytes file, std::optional<Kind> wanted = {});
// The same for text from decode_text() where a ring is wanted. Gives nothing if it has neither
// armor nor JSON, and so may be a list of keys.
std::optional<SecretBytes> binary_in_text(std::string_view text);

// Each block as a file of its own, or else the file as it is. A mail or an archive may hide more
// blocks, so it gives a last file that fails to be read, with an error that names it.
std::vector<std::string> split_into_blocks(std::string_view file);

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
