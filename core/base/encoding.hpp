// Hexadecimal and base64, in constant time unless the name says otherwise.
#pragma once

#include <optional>
#include <string>

#include "core/base/secret.hpp"

namespace oneof {

std::string to_hex(ByteView bytes);
// Fills all of `out` or returns false. Takes either case.
[[nodiscard]] bool from_hex(std::string_view text, ByteSpan out, const char* ignored = nullptr);

constexpr std::size_t base64_length(std::size_t bytes) { return divide_up(bytes, 3) * 4; }
SecretBytes to_base64(ByteView bytes);
// Takes only the canonical, padded form.
std::optional<SecretBytes> from_base64(std::string_view text);
// The same, several times faster, for public bytes.
SecretBytes to_base64_var(ByteView bytes);
std::optional<SecretBytes> from_base64_var(std::string_view text);

// An id, a receipt or another digest as people paste it: with a label, spaces or punctuation.
std::optional<Digest> digest_in(std::string_view text);
// The same, but throws if there is none. `what` names it in the error.
Digest pasted_digest(std::string_view text, const std::string& what);

}  // namespace oneof
