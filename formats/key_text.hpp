// Public keys amid text that people typed or pasted. No error repeats the text.
#pragma once

#include "ring/keys.hpp"

namespace oneof::formats {

[[noreturn]] void refuse_secret();
// Throws if `text` looks like a secret key of ours or of another tool.
void check_not_secret(std::string_view text);

inline constexpr std::size_t kKeyLength = 64;

// A public key, in any case; nothing if `text` is something else, such as a name. Throws for a
// mistyped key and for a secret key.
std::optional<ring::PublicKey> parse_public_key(std::string_view text);

// What may be a key: a long run of letters and digits from "oneof1" on, wherever that stands.
struct KeyWord {
  std::string_view text;
  bool is_glued;  // To a letter or digit before it.

  // The key that it starts with, if any.
  [[nodiscard]] std::optional<ring::PublicKey> key() const;
};
std::vector<KeyWord> key_words(std::string_view text);

struct FoundKey {
  ring::PublicKey key;
  std::string_view word;
};
// Throws if `text` has several keys, or one that is mistyped, glued to a word or secret.
std::optional<FoundKey> only_key_in(std::string_view text);

// Throws if `text` has the start of a key, a word long enough to be the rest of one, or a secret.
void check_no_piece_of_key(std::string_view text);

// Its runs of ASCII letters and digits, in lower case, each with a space before and after it.
std::string words_of(std::string_view text);

// Without the spaces, separators, dashes, bullets and invisible characters at its ends.
std::string_view trimmed(std::string_view text);

}  // namespace oneof::formats
