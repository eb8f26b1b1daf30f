#include "formats/ring_file.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/document.hpp"
#include "formats/foreign.hpp"
#include "formats/key_list.hpp"
#include "formats/key_text.hpp"
#include "formats/ssh_list.hpp"
#include "group/group_file.hpp"
#include "poll/poll.hpp"
#include "ring/published.hpp"

namespace oneof::formats {
namespace {

bool is_binary_or_secret(ByteView file) {
  return has_magic(file) || holds_secrets(file.first(std::min<std::size_t>(file.size(), 128)));
}

NamedList members_of(SecretBytes binary) {
  if (holds_secrets(binary)) refuse_secret();
  const KindOfFile& kind = kind_of(binary);
  if (holds<ring::PublishedRing>(kind) || holds<group::GroupFile>(kind) || holds<polls::Poll>(kind))
    return {{}, false, std::move(binary)};
  return {decode<KeyRingFile>(binary).members};
}

// Shells append in an encoding of their own, and the keys in the other would pass for a name.
void check_one_encoding(std::string_view file) {
  using namespace std::string_view_literals;
  if (file.find('\0') != std::string::npos && !key_words(file).empty() &&
      mentions(file, {"o\0n\0e\0o\0f\0"sv})) {
    throw_malformed("some of its keys are in UTF-16 and some are not; save all in one encoding");
  }
}

void warn_of_stray_keys(std::string_view text, const KeyList& members, const Warn& warn) {
  if (text.find("BEGIN") == std::string::npos) return;
  for (const KeyWord& word : key_words(text)) {
    const auto key = word.key();
    if (!key || std::ranges::binary_search(members.keys, *key)) continue;
    const auto line = 1 + std::count(text.data(), word.text.data(), '\n');
    return warn("line " + std::to_string(line) +
                " has a key outside the armor; no key out there is in the ring");
  }
}

// Leaves out a name that would not be read back: one that its escapes make too long, or that looks
// like a key or like armor.
std::string line_for(const ring::PublicKey& key, const std::string& name) {
  std::string bare = ring::to_text(key);
  if (name.empty() || name.size() > kMaxNameBytes || name.find("BEGIN") != std::string::npos ||
      ssh::name_mentions_key(name))
    return bare;
  std::string line = bare + " " + name;
  try {
    only_key_in(line);
  } catch (const Error&) {
    return bare;
  }
  const bool is_plain =
      name.find_first_of("#\"") == std::string::npos &&
      NameReader().name_in({line}, std::string_view(line).substr(0, kKeyLength)) == name;
  return is_plain ? line : bare + " " + quoted_name(name);
}

bool is_beyond_ascii(const std::string& name) {
  return std::ranges::any_of(bytes_of(name), [](std::uint8_t byte) { return byte > 0x7F; });
}

NamedList members_in_file(SecretBytes file, NameReader* names, const Warn& warn,
                          const Progress& progress) {
  if (is_binary_or_secret(file)) return members_of(std::move(file));
  check_one_encoding(text_of(file));
  const bool is_windows_1252 = names != nullptr && is_read_as_windows_1252(file);
  const SecretBytes decoded = decode_text(std::move(file));
  const std::string_view text = text_of(decoded);
  auto binary = binary_in_text(text);
  const bool is_armor = binary && !without_margins(text).starts_with('{');
  // Inside JSON, a name may look like anything.
  if (!binary || is_armor || ssh::mentions_key(text.substr(text.rfind('}') + 1)))
    refuse_ssh_keys(text);
  const auto read = [&] { return read_key_list(text, names, warn, progress); };
  NamedList members =
      binary ? members_of(std::move(*binary)) : NamedList{blaming_foreign(text, read)};
  if (is_armor) warn_of_stray_keys(text, members, warn);
  // The names in armor are UTF-8, whatever the text around it is.
  if (is_windows_1252 && !is_armor && std::ranges::any_of(members.names, is_beyond_ascii))
    warn("it is not UTF-8 and was read as Windows-1252; if names look wrong, save it as UTF-8");
  return members;
}

}  // namespace

NamedList parse_ring_file(SecretBytes file, const Warn& warn, const Progress& progress,
                          const std::vector<std::string>& name_columns) {
  NameReader names(name_columns);
  NamedList members = members_in_file(std::move(file), &names, warn, progress);
  if (!name_columns.empty() && !names.has_columns())
    throw_usage("it is not a table, so it has no column '" + name_columns[0] + "'");
  members.has_rows_for_names = names.has_joined_cells();
  return members;
}

NamedList keys_in_ring_file(SecretBytes file, const Warn& warn, const Progress& progress) {
  return members_in_file(std::move(file), nullptr, warn, progress);
}

void warn_of_keys_beside_armor(const SecretBytes& file, const Warn& warn) {
  if (is_binary_or_secret(file)) return;
  const SecretBytes decoded = decode_text(file);
  const std::string_view text = text_of(decoded);
  if (text.find("BEGIN") == std::string::npos || key_words(text).empty()) return;
  const auto binary = binary_in_text(text);
  if (binary && holds<KeyRingFile>(kind_of(*binary)))
    warn_of_stray_keys(text, members_of(*binary), warn);
}

bool is_ring_text(const SecretBytes& file) {
  if (is_binary_or_secret(file)) return false;
  const SecretBytes text = decode_text(file);
  return !key_words(text_of(text)).empty() && !binary_in_text(text_of(text));
}

std::string format_ring_file(const KeyList& members, const ring::RingId& id) {
  std::string text = "# oneof ring " + to_hex(id) + "\n";
  for (std::size_t i = 0; i < members.keys.size(); ++i) {
    text += line_for(members.keys[i], escaped(members.names[i])) + "\n";
  }
  check_readable_size(text.size());
  return text;
}

}  // namespace oneof::formats
