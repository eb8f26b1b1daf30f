#include "formats/ring_file.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/cells.hpp"
#include "formats/document.hpp"
#include "formats/foreign.hpp"
#include "formats/json.hpp"
#include "formats/key_text.hpp"
#include "formats/member_list.hpp"
#include "formats/member_names.hpp"

namespace oneof::formats {
namespace {

constexpr std::size_t kMaxHeadings = 5;
constexpr std::size_t kNowhere = std::string_view::npos;

// A line, or several if a quoted cell has line breaks.
struct Row {
  std::string_view content;
  std::string_view comment;
  std::uint32_t lines = 1;
};

void check_row_size(std::size_t bytes) {
  if (bytes > kMaxLineBytes) throw Error(ErrorCode::kOverLimit, "a row has at most 4,096 bytes");
}

Row take_row(std::string_view& text) {
  Row row;
  const std::string_view all = text;
  row.content = take_line(text);
  if (row.content.find('"') != kNowhere || row.content.find('#') != kNowhere) {
    bool is_quoted = false;
    bool is_cell = false;  // Any other quotation ends with its line.
    std::size_t end = 0;
    for (; end < all.size() && end <= kMaxLineBytes; ++end) {
      const char c = all[end];
      if (c == '"') {
        const char last = end == 0 ? ',' : all[end - 1];
        if (!is_quoted && last != '"') is_cell = last == ',' || last == ';' || last == '\t';
        is_quoted = !is_quoted;
      }
      if ((c == '#' && !is_quoted) || (c == '\n' && !(is_quoted && is_cell))) break;
      if (c == '\n') ++row.lines;
    }
    text = all.substr(end);
    row.content = all.substr(0, end);
    row.comment = take_line(text);
  }
  check_row_size(row.content.size() + row.comment.size());
  return row;
}

class RowReader {
 public:
  explicit RowReader(MemberList& members) : members_(members) {}

  void read(const Row& row) {
    // The commonest line needs no searching.
    const bool may_be_bare = row.content.size() == kKeyLength;
    if (const auto key = may_be_bare ? ring::public_key_from_text(row.content) : std::nullopt) {
      members_.add(*key, "");
    } else if (const auto found = only_key_in(row.content)) {
      members_.add(found->key, name_in_row(row.content, found->word, heading_));
    } else if (trimmed(row.content).find_first_not_of("\",; \t|:-+=`") != kNowhere) {
      read_heading(row);  // It is neither an empty row nor a table's rule.
    }
    for (const KeyWord& word : key_words(row.comment)) {
      if (word.is_glued) throw_malformed("a key is glued to the comment; give it its own line");
      members_.warn(members_.place() + " has a key behind a # sign, which is not in the ring");
    }
  }

 private:
  // A title cannot be told from a first member whose key is missing, hence the warning.
  void read_heading(const Row& row) {
    check_not_secret(row.comment);
    if (has_piece_of_key(row.content) || has_piece_of_key(row.comment))
      throw_malformed("the key on this line is mistyped, cut short or behind a # sign");
    if (!members_.is_empty() || heading_.has_key_column || ++headings_ > kMaxHeadings)
      throw_malformed("there is no key on this line; put # before it if it is a comment");
    heading_ = Heading::of(row.content);
    if (!heading_.has_key_column)
      members_.warn(members_.place() + " has no key and was skipped as a heading");
  }

  MemberList& members_;
  Heading heading_;
  std::size_t headings_ = 0;
};

KeyList members_in_lines(std::string_view text, const Warn& warn, const Progress& progress) {
  MemberList members("line", warn);
  RowReader reader(members);
  try {
    for (std::string_view rest = text; !rest.empty();) {
      const Row row = take_row(rest);
      reader.read(row);
      members.number += row.lines;
      if (progress) progress(text.size() - rest.size(), text.size());
    }
  } catch (const Error& error) {
    throw_at(members.place(), error);
  }
  return members.finish();
}

// An item is a key, or an object that holds one and perhaps a "name".
KeyList members_in_array(const Json& array, const Warn& warn) {
  MemberList members("item", warn);
  for (const Json& item : array) {
    const std::string text = item.is_string() ? item.get<std::string>() : item.dump();
    const auto found = naming(members.place(), [&] {
      check_row_size(text.size());
      return only_key_in(text);
    });
    if (!found) throw_malformed(members.place() + ": there is no key in it");
    const bool is_named = item.contains("name") && item["name"].is_string();
    members.add(found->key, item.is_string() ? name_in_row(text, found->word, {})
                            : is_named       ? item["name"].get<std::string>()
                                             : "");
    ++members.number;
  }
  return members.finish();
}

bool is_binary_or_secret(ByteView file) {
  return has_magic(file) || holds_secrets(file.first(std::min<std::size_t>(file.size(), 128)));
}

KeyList members_of(ByteView binary) {
  if (holds_secrets(binary)) refuse_secret();
  return decode<KeyRingFile>(binary).members;
}

// Shells append in an encoding of their own, and the keys in the other would pass for a name.
void check_one_encoding(std::string_view file) {
  using namespace std::string_view_literals;
  if (file.find('\0') != kNowhere && !key_words(file).empty() &&
      mentions(file, {"o\0n\0e\0o\0f\0"sv})) {
    throw_malformed("some of its keys are in UTF-16 and some are not; save all in one encoding");
  }
}

void warn_of_keys_beside_armor(std::string_view text, const KeyList& members, const Warn& warn) {
  if (text.find("BEGIN") == kNowhere) return;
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
  if (name.empty() || name.size() > kMaxNameBytes || name.find("BEGIN") != kNowhere) return bare;
  std::string line = bare + " " + name;
  try {
    only_key_in(line);
  } catch (const Error&) {
    return bare;
  }
  const bool is_plain =
      name.find_first_of("#\"") == kNowhere && name_in_row(line, bare, {}) == name;
  return is_plain ? line : bare + " " + quoted_cell(name);
}

}  // namespace

KeyList parse_ring_file(SecretBytes file, const Warn& warn, const Progress& progress) {
  if (is_binary_or_secret(file)) return members_of(file);
  check_one_encoding(text_of(file));
  const SecretBytes decoded = decode_text(std::move(file));
  const std::string_view text = text_of(decoded);
  if (const auto binary = binary_in_text(text)) {
    KeyList members = members_of(*binary);
    warn_of_keys_beside_armor(text, members, warn);
    return members;
  }
  // A line of keys may start with a bracket too.
  if (without_margins(text).starts_with('[') && Json::accept(text))
    return members_in_array(parse_json(text), warn);
  try {
    return blaming_foreign(text, [&] { return members_in_lines(text, warn, progress); });
  } catch (const Error&) {
    if (text.starts_with("[\n")) parse_json(text);  // Throws, and says where the array is broken.
    throw;
  }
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
