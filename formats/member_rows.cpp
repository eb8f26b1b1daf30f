#include "formats/member_rows.hpp"

#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "formats/json.hpp"
#include "formats/key_text.hpp"
#include "formats/member_names.hpp"

namespace oneof::formats {
namespace {

constexpr std::size_t kMaxRowBytes = 4096;
constexpr std::size_t kMaxHeadings = 5;
constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kFence = "```";

struct Row {
  std::string_view content;
  std::string_view comment;
  std::uint32_t lines;
};

// A row ends with its line, unless a cell in quotes goes on. Outside quotes, # starts a comment.
Row take_row(std::string_view& text) {
  const std::string_view all = text;
  const std::string_view line = take_line(text);
  if (line.find('"') == kNowhere && line.find('#') == kNowhere) return {line, {}, 1};
  std::uint32_t lines = 1;
  bool is_quoted = false;
  bool is_cell = false;
  std::size_t end = 0;
  for (char last = ','; end < all.size() && end <= kMaxRowBytes; last = all[end++]) {
    const char c = all[end];
    if ((c == '#' && !is_quoted) || (c == '\n' && !(is_quoted && is_cell))) break;
    if (c == '"' && !is_quoted && last != '"') is_cell = last == ',' || last == ';' || last == '\t';
    if (c == '"') is_quoted = !is_quoted;
    if (c == '\n') ++lines;
  }
  text = all.substr(end);
  return {all.substr(0, end), take_line(text), lines};
}

void check_row_size(std::size_t bytes) {
  if (bytes > kMaxRowBytes) throw Error(ErrorCode::kOverLimit, "a row has at most 4,096 bytes");
}

bool is_empty_or_rule(std::string_view row) {
  return trimmed(row).find_first_not_of("\",; \t|:-+=") == kNowhere;
}

KeyList members_in_rows(std::string_view text, Names names, const Warn& warn,
                        const Progress& progress) {
  MemberList members("line", text.size() / kKeyLength, names, warn);
  Heading heading;
  std::size_t headings = 0;
  try {
    for (std::string_view rest = text; !rest.empty();) {
      const Row row = take_row(rest);
      check_row_size(row.content.size() + row.comment.size());
      if (const auto found = only_key_in(row.content)) {
        members.add(found->key,
                    names == Names::kKept ? name_in_row(row.content, found->word, heading) : "");
      } else if (!is_empty_or_rule(row.content)) {
        check_no_piece_of_key(row.content);
        check_no_piece_of_key(row.comment);
        if (!members.is_empty() || heading.has_key_column || ++headings > kMaxHeadings)
          throw_malformed("there is no key on this line; put # before it if it is a comment");
        heading = Heading::of(row.content);
        // A title cannot be told from a first member whose key is missing.
        if (!heading.has_key_column) members.warn_here("has no key and was skipped as a heading");
      }
      for (const KeyWord& word : key_words(row.comment)) {
        if (word.is_glued) throw_malformed("a key is glued to the comment; give it its own line");
        members.warn_here("has a key behind a # sign, which is not in the ring");
      }
      members.number += row.lines;
      if (progress) progress(text.size() - rest.size(), text.size());
    }
  } catch (const Error& error) {
    throw_at(members.place(), error);
  }
  return members.finish();
}

// An item is a row, or an object that holds one key and perhaps a "name".
KeyList members_in_array(const Json& array, Names names, const Warn& warn) {
  MemberList members("item", array.size(), names, warn);
  for (const Json& item : array) {
    naming(members.place(), [&] {
      const std::string text = item.is_string() ? item.get<std::string>() : item.dump();
      check_row_size(text.size());
      const auto found = only_key_in(text);
      if (!found) throw_malformed("there is no key in it");
      if (item.is_string()) return members.add(found->key, name_in_row(text, found->word, {}));
      const bool is_named = item.contains("name") && item["name"].is_string();
      members.add(found->key, is_named ? item["name"].get<std::string>() : "");
    });
    ++members.number;
  }
  return members.finish();
}

// Without the comments above it and a code fence around it, unless those hold a key.
std::string_view unfenced(std::string_view text) {
  text = without_margins(text);
  while (text.starts_with('#') || text.starts_with(kFence)) {
    if (!key_words(take_line(text)).empty()) return {};
    text = without_margins(text);
  }
  return text.substr(0, text.size() - (text.ends_with(kFence) ? kFence.size() : 0));
}

}  // namespace

KeyList members_in_text(std::string_view text, Names names, const Warn& warn,
                        const Progress& progress) {
  // A row may start with a bracket too.
  const std::string_view array = unfenced(text);
  if (array.starts_with('[') && Json::accept(array))
    return members_in_array(parse_json(array), names, warn);
  try {
    return members_in_rows(text, names, warn, progress);
  } catch (const Error&) {
    if (text.starts_with("[\n")) parse_json(text);  // Throws, and says where the array is broken.
    throw;
  }
}

}  // namespace oneof::formats
