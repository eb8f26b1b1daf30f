#include "formats/member_names.hpp"

#include <functional>

#include "core/base/text_file.hpp"
#include "formats/cells.hpp"
#include "formats/key_text.hpp"

namespace oneof::formats {
namespace {

constexpr std::string_view kDelimiters = "\t;,|";
// The two halves of each have the same length.
constexpr auto kBrackets = std::to_array<std::string_view>(
    {"``", "''", "\"\"", "\u2018\u2019", "\u201C\u201D", "\u00AB\u00BB", "<>", "()", "[]", "{}"});

// The text before and after the key, without quotes or brackets around the key.
std::array<std::string_view, 2> sides_of(std::string_view text, std::string_view key) {
  std::string_view before = text.substr(0, text.find(key));
  std::string_view after = text.substr(std::min(before.size() + key.size(), text.size()));
  for (const std::string_view pair : kBrackets) {
    const std::size_t half = pair.size() / 2;
    if (!before.ends_with(pair.substr(0, half)) || !after.starts_with(pair.substr(half))) continue;
    before.remove_suffix(half);
    after.remove_prefix(half);
  }
  return {trimmed(before), trimmed(after)};
}

// Without the "12." or ">" that starts a line of a numbered list or a quotation.
std::string_view without_list_mark(std::string_view text) {
  const std::string_view mark = text.substr(0, text.find(' '));
  const std::size_t digits = std::min(mark.find_first_not_of("0123456789"), mark.size());
  const std::string_view sign = mark.substr(digits);
  return sign == "." || sign == ")" || sign == ">" ? trimmed(text.substr(mark.size())) : text;
}

// Text that starts with a digit is more likely a date or a row's number than a name.
std::string likeliest_name(std::span<const std::string> texts) {
  const auto rank = [](const std::string& text) {
    return text.empty() ? 2 : int{text[0] >= '0' && text[0] <= '9'};
  };
  return texts.empty() ? "" : *std::ranges::min_element(texts, {}, rank);
}

}  // namespace

Heading Heading::of(std::string_view row) {
  Heading heading;
  heading.delimiter =
      std::ranges::max(kDelimiters, {}, [row](char c) { return cells_of(row, c).size(); });
  std::vector<std::string> titles = cells_of(lower_case(row), heading.delimiter);
  for (std::string& title : titles) {
    std::ranges::replace_if(title, std::not_fn(is_in_word), ' ');
    title = trimmed(title);
    const std::string last_word = title.substr(title.rfind(' ') + 1);
    heading.has_key_column |=
        last_word == "key" || last_word == "pubkey" || last_word == "publickey";
    std::erase(title, ' ');
  }
  const auto add_first_of = [&](std::initializer_list<std::string_view> wanted) {
    const auto found = std::ranges::find_first_of(wanted, titles);
    if (found == wanted.end()) return;
    heading.name_columns.push_back(
        static_cast<std::size_t>(std::ranges::find(titles, *found) - titles.begin()));
  };
  add_first_of({"firstname", "givenname", "fullname", "name", "yourname", "displayname", "member"});
  add_first_of({"lastname", "familyname", "surname"});
  return heading;
}

std::string name_in_row(std::string_view row, std::string_view key, const Heading& heading) {
  if (row.size() == key.size()) return {};
  const auto has_key = [key](std::string_view text) { return text.find(key) != std::string::npos; };
  const auto is_key_alone = [&](std::string_view cell) {
    return has_key(cell) && sides_of(cell, key) == std::array<std::string_view, 2>{};
  };

  // Under a heading, the name is in its columns.
  if (!heading.name_columns.empty()) {
    const std::vector<std::string> cells = cells_of(row, heading.delimiter);
    std::string name;
    for (const std::size_t column : heading.name_columns) {
      if (column < cells.size()) name.append(" ").append(trimmed(cells[column]));
    }
    if (!name.empty() && !has_key(name)) return std::string(trimmed(name));
  }

  // In any other table, where the key has a cell to itself, it is one of the other cells.
  for (const char delimiter : kDelimiters) {
    if (row.find(delimiter) == std::string_view::npos) continue;
    std::vector<std::string> cells = cells_of(row, delimiter);
    if (std::erase_if(cells, is_key_alone) == 0) continue;
    for (std::string& cell : cells) cell = trimmed(cell);
    return likeliest_name(cells);
  }

  // Amid text, it stands before the key or after it, perhaps in quotes or parentheses.
  const std::string text = unquoted_cell(trimmed(row));
  auto [before, after] = sides_of(text, key);
  if (after.starts_with('(') && after.find(')') == after.size() - 1)
    after = after.substr(1, after.size() - 2);
  return likeliest_name(std::array{unquoted_cell(without_list_mark(before)), unquoted_cell(after)});
}

}  // namespace oneof::formats
