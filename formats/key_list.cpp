#include "formats/key_list.hpp"

#include <utility>

#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/json.hpp"
#include "formats/key_list_rows.hpp"
#include "formats/key_text.hpp"

namespace oneof::formats {
namespace {

// Gathers the members from the numbered lines or items of a file.
class Members {
 public:
  // `unit` is what the numbers count, such as "line". Room is made for `expected` keys.
  Members(std::string unit, std::size_t expected, const Warn& warn)
      : unit_(std::move(unit)), warn_(warn) {
    entries_.reserve(std::min<std::size_t>(expected, ring::kMaxMembers));
  }

  std::uint32_t number = 1;  // Of the line or item at hand.
  [[nodiscard]] std::string place() const { return unit_ + " " + std::to_string(number); }
  [[nodiscard]] bool is_empty() const { return entries_.empty(); }
  void warn_here(const std::string& what) { warn(place() + " " + what); }

  void add(const ring::PublicKey& key, std::string name) {
    entries_.push_back({Reader(key).u32(), key, number, name.empty() ? 0 : keep(std::move(name))});
    // Repeats may bring a list back under the limit, but not from this far.
    if (entries_.size() > 2 * ring::kMaxMembers) ring::check_member_count(entries_.size());
  }

  // Each key once, in order. Throws if there are no keys, or too many.
  KeyList finish(bool keeps_names) {
    std::sort(entries_.begin(), entries_.end());
    KeyList list;
    list.keys.reserve(entries_.size());
    if (keeps_names) list.names.reserve(entries_.size());
    std::uint32_t first = 0;
    for (const Entry& entry : entries_) {
      if (list.keys.empty() || list.keys.back() != entry.key) {
        list.keys.push_back(entry.key);
        if (keeps_names) list.names.push_back(std::exchange(names_[entry.name], {}));
        first = entry.number;
      } else {
        warn(unit_ + "s " + std::to_string(first) + " and " + std::to_string(entry.number) +
             " have the same key; it counts once");
      }
    }
    if (warnings_ > kMaxWarnings) warn_("it has " + std::to_string(warnings_) + " warnings in all");
    if (list.keys.empty()) throw_malformed("it has no public key; each starts with oneof1");
    ring::check_member_count(list.keys.size());
    return list;
  }

 private:
  static constexpr std::size_t kMaxWarnings = 20;

  struct Entry {
    std::uint32_t key_start;  // Settles nearly all comparisons, and faster than the whole key.
    ring::PublicKey key;
    std::uint32_t number;
    std::uint32_t name;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  void warn(const std::string& text) {
    if (++warnings_ <= kMaxWarnings) warn_(text);
  }

  // Returns the name's place in `names_`.
  std::uint32_t keep(std::string name) {
    std::ranges::replace(name, '\n', ' ');
    // Normalizing can make a text three times as long, so it comes before the check.
    if (name.size() > kMaxNameBytes / 3) name = text_of(to_nfc(name));
    const bool is_long = name.size() > kMaxNameBytes;
    if (is_long) warn_here("has a name of more than 256 bytes, which is left out");
    if (is_long || without_margins(name).empty()) return 0;
    names_.push_back(normalized_name(name));
    return static_cast<std::uint32_t>(names_.size() - 1);
  }

  std::string unit_;
  const Warn& warn_;
  std::vector<Entry> entries_;
  std::vector<std::string> names_{""};  // All who have no name share the first.
  std::size_t warnings_ = 0;
};

KeyList members_in_rows(std::string_view text, NameReader* names, const Warn& warn,
                        const Progress& progress) {
  constexpr std::size_t kMaxHeadings = 5;
  Members members("line", text.size() / kKeyLength, warn);
  Table table(text);
  std::size_t headings = 0;
  try {
    for (std::string_view rest = text; !rest.empty();) {
      const Row row = take_row(rest, table);
      if (const auto found = only_key_in(row.content())) {
        if (names && members.is_empty()) names->choose_columns(table, row.content());
        members.add(found->key, names ? names->name_in(row, found->word) : "");
      } else if (!is_empty_or_rule(row.content())) {
        check_no_piece_of_key(row.text);
        if (!members.is_empty() || table.has_key_column || ++headings > kMaxHeadings)
          refuse_row_without_key();
        table.set_heading(row.content());
        // A title cannot be told from a first member whose key is missing.
        if (!table.has_key_column) members.warn_here("has no key and was skipped as a heading");
      }
      for (const KeyWord& word : key_words(row.comment())) {
        if (word.is_glued) throw_malformed("a key is glued to the comment; give it its own line");
        members.warn_here("has a key behind a # sign, which is not in the ring");
      }
      members.number += row.lines;
      if (progress) progress(text.size() - rest.size(), text.size());
    }
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kUsage) throw;
    if (text.starts_with("[\n")) parse_json(text);  // Throws, and says where the array is broken.
    throw_at(members.place(), error);
  }
  return members.finish(names != nullptr);
}

// An item is a row, or an object that holds one key and perhaps a "name".
KeyList members_in_array(const Json& array, NameReader* names, const Warn& warn) {
  Members members("item", array.size(), warn);
  for (const Json& item : array) {
    naming(members.place(), [&] {
      const std::string text = item.is_string() ? item.get<std::string>() : item.dump();
      check_row_size(text.size());
      const auto found = only_key_in(text);
      if (!found) throw_malformed("there is no key in it");
      if (names && item.is_string())
        return members.add(found->key, names->name_in({text}, found->word));
      const bool is_named = names && item.contains("name") && item["name"].is_string();
      members.add(found->key, is_named ? item["name"].get<std::string>() : "");
    });
    ++members.number;
  }
  return members.finish(names != nullptr);
}

// Without the comments above it and a code fence around it, unless those hold a key.
std::string_view unfenced(std::string_view text) {
  constexpr std::string_view kFence = "```";
  text = without_margins(text);
  while (text.starts_with('#') || text.starts_with(kFence)) {
    if (!key_words(take_line(text)).empty()) return {};
    text = without_margins(text);
  }
  return text.substr(0, text.size() - (text.ends_with(kFence) ? kFence.size() : 0));
}

}  // namespace

KeyList read_key_list(std::string_view text, NameReader* names, const Warn& warn,
                      const Progress& progress) {
  // A row may start with a bracket too.
  const std::string_view array = unfenced(text);
  if (array.starts_with('[') && Json::accept(array))
    return members_in_array(parse_json(array), names, warn);
  return members_in_rows(text, names, warn, progress);
}

}  // namespace oneof::formats
