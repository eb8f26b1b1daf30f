// Lists of keys as people keep them: one key a line, typed or saved from a spreadsheet.
#pragma once

#include "core/base/callbacks.hpp"
#include "formats/key_ring.hpp"

namespace oneof::formats {

inline constexpr std::size_t kMaxLineBytes = 4096;

// Takes a ring file as text or in any of the three forms. It never skips a line in silence.
KeyList parse_ring_file(SecretBytes file, const Warn& warn, const Progress& progress = {});

// Whether it is text with a public key in it, and not a file in one of the three forms.
bool is_ring_text(const SecretBytes& file);

std::string format_ring_file(const KeyList& members, const ring::RingId& id);

// Throws, without repeating it, if `text` looks like a secret key of ours or of another tool.
void check_not_secret(std::string_view text);

// A public key, in any case; nothing if `text` is something else, such as a name. Throws for a
// mistyped key and for a secret key, without repeating them.
std::optional<ring::PublicKey> parse_public_key(std::string_view text);

}  // namespace oneof::formats
