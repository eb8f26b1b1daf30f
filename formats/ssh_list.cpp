#include "formats/ssh_list.hpp"

#include "core/base/text_file.hpp"
#include "formats/armor.hpp"
#include "formats/foreign.hpp"
#include "formats/key_text.hpp"

namespace oneof::formats {
namespace {

bool has_our_keys(std::string_view text) {
  const auto is_key = [](const KeyWord& word) { return word.key().has_value(); };
  return first_armor(text) || std::ranges::any_of(key_words(text), is_key);
}

void check_is_only_ssh(std::string_view text) {
  check_not_secret(text);
  if (!has_our_keys(text)) return;
  throw_malformed(
      "it has both SSH keys and oneof keys, and a ring of both would pass for post-quantum; keep "
      "one sort");
}

}  // namespace

bool is_ssh_list(const SecretBytes& file) {
  if (has_magic(file)) return false;
  const auto is_list = [](std::string_view text) {
    return ssh::mentions_key(text) && !has_our_keys(text);
  };
  // Only UTF-16 must be decoded for this, and a large ring of ours is spared a copy.
  const bool is_wide = text_of(file).substr(0, 4).find('\0') != std::string_view::npos;
  return is_wide ? is_list(text_of(decode_text(file))) : is_list(text_of(file));
}

ssh::KeyList parse_ssh_list(SecretBytes file, const Warn& warn, unsigned threads) {
  const SecretBytes decoded = decode_text(std::move(file));
  const std::string_view text = text_of(decoded);
  check_is_only_ssh(text);
  return blaming_foreign(text, [&] { return ssh::read_key_list(text, warn, threads); });
}

void refuse_ssh_keys(std::string_view text) {
  if (!ssh::mentions_key(text)) return;
  check_is_only_ssh(text);
  throw_usage(
      "it is a list of SSH keys. Those are not post-quantum, and serve for ordinary ring "
      "signatures "
      "only; this job needs oneof keys");
}

}  // namespace oneof::formats
