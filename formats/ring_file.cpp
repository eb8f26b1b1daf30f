#include "formats/ring_file.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/document.hpp"

namespace oneof::formats {
namespace {

constexpr std::string_view kKeyStart = "oneof1";
// A word this long is taken for an attempt at a key, not for a name.
constexpr std::size_t kKeyLikeLength = 30;
constexpr std::size_t kMaxHeadings = 5;
constexpr std::size_t kMaxRepeatWarnings = 20;
constexpr std::size_t kNowhere = std::string_view::npos;

bool is_word_character(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::vector<std::string_view> long_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && is_word_character(text[at])) ++at;
    if (at - start >= kKeyLikeLength) words.push_back(text.substr(start, at - start));
  }
  return words;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(phrases, [&](auto phrase) { return lower.find(phrase) != kNowhere; });
}

[[noreturn]] void refuse_secret() {
  throw MendableError(ErrorCode::kMalformed, Trouble::kSecretAsPublicKey,
                      "that is a secret key, where a public key belongs; keep it private");
}

std::string_view without_comment(std::string_view line) {
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    if (line[i] == '#' && !quoted) return line.substr(0, i);
  }
  return line;
}

// Without the separators, empty cells and invisible characters at its ends.
std::string_view trimmed(std::string_view text) {
  static constexpr auto kFiller = std::to_array<std::string_view>(
      {" ", "\t", ",", ";", ":", "|", "\x1A", "\u00A0", "\u200B", "\uFEFF"});
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view filler : kFiller) {
      if (text.starts_with(filler)) text.remove_prefix(filler.size());
      if (text.ends_with(filler)) text.remove_suffix(filler.size());
    }
  }
  return text;
}

bool is_blank(std::string_view text) {
  return trimmed(text).find_first_not_of("\",; \t") == kNowhere;
}

std::string unquoted(std::string_view cell) {
  if (is_blank(cell)) return {};
  cell = trimmed(cell);
  if (cell.size() < 2 || !cell.starts_with('"') || !cell.ends_with('"')) return std::string(cell);
  std::string text;
  for (std::size_t i = 1; i + 1 < cell.size(); ++i) {
    text += cell[i];
    if (cell.substr(i, 2) == "\"\"") ++i;
  }
  return text;
}

// Whatever stands before and after the key.
std::string name_around(std::string_view line, std::string_view key) {
  std::string_view before = line.substr(0, static_cast<std::size_t>(key.data() - line.data()));
  std::string_view after = line.substr(before.size() + key.size());
  if (before.ends_with('"') && after.starts_with('"')) {
    before.remove_suffix(1);
    after.remove_prefix(1);
  }
  const std::string first = unquoted(before);
  const std::string second = unquoted(after);
  std::string name = first + (first.empty() || second.empty() ? "" : " ") + second;
  if (name.empty()) return name;
  check_not_secret(name);
  std::ranges::replace(name, '\n', ' ');
  return normalized_name(name);
}

// A line, or the several lines of a spreadsheet's row with line breaks in a quoted cell.
std::string_view take_row(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view line = take_line(rest);
  std::string_view row = line;
  const auto is_open = [&row] { return std::ranges::count(without_comment(row), '"') % 2 != 0; };
  const std::size_t quote = line.find('"') == kNowhere ? kNowhere : line.rfind('"');
  const bool opens_cell =
      quote != kNowhere && (quote == 0 || line.substr(quote - 1, 1).find_first_of(",;\t") == 0);
  while (opens_cell && is_open() && !rest.empty() && row.size() <= kMaxLineBytes) {
    row = text.substr(0, row.size() + 1 + take_line(rest).size());
  }
  text = rest;
  return row;
}

class LineParser {
 public:
  explicit LineParser(const Warn& warn) : warn_(warn) {}

  void parse(std::string_view whole_line, std::uint32_t number) {
    if (whole_line.size() > kMaxLineBytes) {
      throw Error(ErrorCode::kOverLimit, "a line has at most 4,096 bytes");
    }
    // The commonest line needs no searching.
    if (const auto key = ring::public_key_from_text(whole_line)) return add(*key, "", number);
    const std::string_view line = without_comment(whole_line);
    if (is_blank(line)) return warn_of_hidden_key(whole_line.substr(line.size()), number);
    const std::size_t known = rows_.size();
    for (const std::string_view word : long_words(line)) {
      const auto key = parse_public_key(word);
      if (!key) continue;
      if (rows_.size() != known) throw_malformed("there are several keys on this line");
      add(*key, name_around(line, word), number);
    }
    if (rows_.size() == known) skip_heading(whole_line, number);
  }

  KeyList finish() {
    std::sort(rows_.begin(), rows_.end());
    KeyList list;
    list.keys.reserve(rows_.size());
    list.names.reserve(rows_.size());
    std::size_t repeats = 0;
    std::uint32_t first_line = 0;
    for (const Row& row : rows_) {
      if (list.keys.empty() || list.keys.back() != row.key) {
        list.push_back(row.key, std::move(names_[row.name]));
        first_line = row.line;
      } else if (++repeats <= kMaxRepeatWarnings) {
        warn_("lines " + std::to_string(first_line) + " and " + std::to_string(row.line) +
              " have the same key; it counts once");
      }
    }
    if (repeats > kMaxRepeatWarnings) warn_(std::to_string(repeats) + " lines in all repeat a key");
    if (list.keys.empty()) throw_malformed("it has no public key");
    ring::check_member_count(list.keys.size());
    return list;
  }

 private:
  struct Row {
    ring::PublicKey key;
    std::uint32_t line;
    std::uint32_t name;
    friend auto operator<=>(const Row&, const Row&) = default;
  };

  void add(const ring::PublicKey& key, std::string name, std::uint32_t line) {
    rows_.push_back({key, line, static_cast<std::uint32_t>(names_.size())});
    names_.push_back(std::move(name));
    // Repeats may bring a list back under the limit, but not from this far.
    if (rows_.size() > 2 * ring::kMaxMembers) ring::check_member_count(rows_.size());
  }

  // "# KEY" and "#KEY" take a key out on purpose; "#N/A,KEY" and "#1 KEY" may be rows.
  void warn_of_hidden_key(std::string_view comment, std::uint32_t number) const {
    if (comment.starts_with("# ") || lower_case(comment).starts_with("#oneof1") ||
        !mentions(comment, {kKeyStart}))
      return;
    warn_("line " + std::to_string(number) + " starts with #, so its key is not in the ring");
  }

  // Titles and column names stand above the keys, and nothing in them looks like a key. A title
  // cannot be told from a first member whose key is missing, hence the warning.
  void skip_heading(std::string_view line, std::uint32_t number) {
    check_not_secret(line);
    if (mentions(line, {kKeyStart}) || !long_words(line).empty()) {
      throw_malformed("the key on this line is mistyped, cut short or behind a # sign");
    }
    if (!rows_.empty() || below_column_names_ || ++headings_ > kMaxHeadings) {
      throw_malformed("there is no key on this line; put # before it if it is a comment");
    }
    below_column_names_ = names_key_column(line);
    if (!below_column_names_) {
      warn_("line " + std::to_string(number) + " has no key and was skipped as a heading");
    }
  }

  // Whether the last word of a cell is "key", in one of its spellings.
  static bool names_key_column(std::string_view line) {
    std::string cells = " ";
    for (const char c : lower_case(line) + ",") {
      if (c == ',' || c == ';' || c == '\t') {
        cells.erase(cells.find_last_not_of(' ') + 1);
        cells += ", ";
      } else {
        cells += is_word_character(c) ? c : ' ';
      }
    }
    return mentions(cells, {" key,", " publickey,", " pubkey,"});
  }

  const Warn& warn_;
  std::vector<Row> rows_;
  std::vector<std::string> names_;
  std::size_t headings_ = 0;
  bool below_column_names_ = false;
};

// Leaves out a name that would keep the line from being read back: one that its escapes make too
// long, or that looks like a key or like armor.
std::string line_for(const ring::PublicKey& key, const std::string& name) {
  std::string bare = ring::to_text(key);
  if (name.empty() || name.find("BEGIN") != kNowhere) return bare;
  std::string line = bare + " " + name;
  if (name.find_first_of("#\"") != kNowhere || trimmed(name) != name) {
    line = bare + " \"";
    for (const char c : name) line.append(c == '"' ? 2 : 1, c);
    line += '"';
  }
  try {
    const Warn unheard = [](const std::string&) {};
    LineParser(unheard).parse(line, 1);
    return line;
  } catch (const Error&) {
    return bare;
  }
}

bool is_binary_or_secret(ByteView file) {
  return has_magic(file) || holds_secrets(file.first(std::min<std::size_t>(file.size(), 128)));
}

KeyList members_of(ByteView binary) {
  if (holds_secrets(binary)) refuse_secret();
  return decode<KeyRingFile>(binary).members;
}

}  // namespace

void check_not_secret(std::string_view text) {
  // The last two are how the base64 of our own secret keys and pens starts.
  if (mentions(text, {"oneof secret key", "secret-key-1", "private key--", "iw9uzw9maqek",
                      "iw9uzw9maqet"})) {
    refuse_secret();
  }
}

KeyList parse_ring_file(SecretBytes file, const Warn& warn, const Progress& progress) {
  if (is_binary_or_secret(file)) {
    return members_of(file);
  }
  const SecretBytes text = decode_text(std::move(file));
  if (const auto binary = binary_in_text(text_of(text))) return members_of(*binary);
  LineParser parser(warn);
  std::uint32_t number = 0;
  try {
    for (std::string_view rest = text_of(text); !rest.empty();) {
      const std::string_view row = take_row(rest);
      parser.parse(row, ++number);
      if (row.find('\n') != kNowhere)
        number += static_cast<std::uint32_t>(std::ranges::count(row, '\n'));
      if (progress) progress(text.size() - rest.size(), text.size());
    }
  } catch (const Error& error) {
    throw_at("line " + std::to_string(number), error);
  }
  return parser.finish();
}

bool is_ring_text(const SecretBytes& file) {
  if (is_binary_or_secret(file)) return false;
  const SecretBytes text = decode_text(file);
  const auto has = [&text](std::string_view part) { return text_of(text).find(part) != kNowhere; };
  return (has(kKeyStart) || has("ONEOF1")) && !binary_in_text(text_of(text));
}

std::string format_ring_file(const KeyList& members, const ring::RingId& id) {
  std::string text = "# oneof ring " + to_hex(id) + "\n";
  for (std::size_t i = 0; i < members.keys.size(); ++i) {
    text += line_for(members.keys[i], escaped(members.names[i])) + "\n";
  }
  check_readable_size(text.size());
  return text;
}

std::optional<ring::PublicKey> parse_public_key(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  if (const auto key = ring::public_key_from_text(lower)) return key;
  check_not_secret(text);
  if (lower.starts_with(kKeyStart) && lower.size() >= kKeyLikeLength) {
    throw_malformed("the public key is mistyped: its length or checksum is wrong");
  }
  return std::nullopt;
}

}  // namespace oneof::formats
