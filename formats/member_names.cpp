#include "formats/member_names.hpp"

#include "core/base/text_file.hpp"
#include "formats/cells.hpp"
#include "formats/key_text.hpp"

namespace oneof::formats {
namespace {

constexpr std::string_view kDelimiters = "\t;,|";
constexpr std::string_view kDigits = "0123456789";

constexpr auto kBrackets =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"<", ">"},
                                                                  {"(", ")"},
                                                                  {"[", "]"},
                                                                  {"{", "}"},
                                                                  {"`", "`"},
                                                                  {"**", "**"},
                                                                  {"'", "'"},
                                                                  {"\"", "\""},
                                                                  {"\u201C", "\u201D"},
                                                                  {"\u2018", "\u2019"},
                                                                  {"\u00AB", "\u00BB"}});
// As words of their own, these mark an item of a list or join a name to its key.
constexpr auto kMarkers = std::to_array<std::string_view>(
    {"-", "--", "->", "=", "=>", "*", "+", ">", ".", "\u2013", "\u2014", "\u2022"});

// A column's title in lower case, with a space before each word and no punctuation.
std::string words_of_title(std::string_view title) {
  std::string words = " ";
  for (const char c : lower_case(title)) {
    const bool is_kept = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    if (is_kept || words.back() != ' ') words += is_kept ? c : ' ';
  }
  return words.substr(0, words.find_last_not_of(' ') + 1);
}

// The earlier of `wanted` is preferred.
std::optional<std::size_t> column_titled(const std::vector<std::string>& titles,
                                         std::initializer_list<std::string_view> wanted) {
  for (const std::string_view title : wanted) {
    const auto found = std::ranges::find(titles, title);
    if (found != titles.end()) return found - titles.begin();
  }
  return std::nullopt;
}

// What stands before and after the key, less the brackets around the key.
std::array<std::string_view, 2> sides_of(std::string_view text, std::string_view key) {
  std::string_view before = text.substr(0, text.find(key));
  std::string_view after = text.substr(std::min(before.size() + key.size(), text.size()));
  for (bool is_enclosed = true; is_enclosed && !before.empty() && !after.empty();) {
    is_enclosed = false;
    for (const auto& [open, close] : kBrackets) {
      if (!before.ends_with(open) || !after.starts_with(close)) continue;
      before.remove_suffix(open.size());
      after.remove_prefix(close.size());
      is_enclosed = true;
    }
  }
  return {before, after};
}

// Without markers at its ends, or brackets around all of it.
std::string_view undecorated(std::string_view text) {
  text = trimmed(text);
  const auto is_marker = [](std::string_view word) {
    return word.size() <= 3 && std::ranges::find(kMarkers, word) != kMarkers.end();
  };
  const std::string_view first = text.substr(0, text.find(' '));
  if (is_marker(first)) return undecorated(text.substr(first.size()));
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  if (is_marker(last)) return undecorated(text.substr(0, text.size() - last.size()));
  for (const auto& [open, close] : kBrackets) {
    if (open != "\"" && text.starts_with(open) &&
        text.find(close, open.size()) == text.size() - close.size() && text.ends_with(close))
      return text.substr(open.size(), text.size() - open.size() - close.size());
  }
  return text;
}

// Without the "1." or "1)" of a numbered list.
std::string_view unnumbered(std::string_view text) {
  const std::string_view rest = text.substr(std::min(text.find_first_not_of(kDigits), text.size()));
  const bool is_numbered =
      rest.size() < text.size() && (rest.starts_with(". ") || rest.starts_with(") "));
  return is_numbered ? rest.substr(2) : text;
}

// Text that starts with a digit is more likely a date or a row's number than a name.
std::string likeliest_name(std::span<std::string> candidates) {
  const auto rank = [](const std::string& text) {
    return text.empty() ? 2 : int{text[0] >= '0' && text[0] <= '9'};
  };
  return std::move(*std::ranges::min_element(candidates, {}, rank));
}

// Nothing if the row is no table's row with this delimiter.
std::optional<std::string> name_in_cells(std::string_view row, std::string_view key, char delimiter,
                                         const Heading& heading) {
  std::vector<std::string> cells = cells_of(row, delimiter);
  const auto key_cell = std::ranges::find_if(
      cells, [key](const std::string& cell) { return cell.find(key) != std::string::npos; });
  if (key_cell == cells.end()) return std::nullopt;
  const auto [before, after] = sides_of(*key_cell, key);
  const bool is_alone = trimmed(before).empty() && trimmed(after).empty();
  const bool fits_heading = delimiter == heading.delimiter;
  const auto key_column = static_cast<std::size_t>(key_cell - cells.begin());
  const bool has_name_column =
      fits_heading && heading.name_column.has_value() && heading.name_column != key_column;
  if (!is_alone && !(has_name_column && cells.size() == heading.columns)) return std::nullopt;
  key_cell->clear();
  if (!has_name_column) {
    for (std::string& cell : cells) cell = undecorated(cell);
    return likeliest_name(cells);
  }
  cells.resize(heading.columns);
  std::string name(undecorated(cells[*heading.name_column]));
  if (heading.surname_column) (name += ' ') += undecorated(cells[*heading.surname_column]);
  return std::string(trimmed(name));
}

}  // namespace

Heading Heading::of(std::string_view row) {
  Heading heading;
  std::vector<std::string> titles;
  for (const char delimiter : kDelimiters) {
    std::vector<std::string> cells = cells_of(row, delimiter);
    if (cells.size() <= titles.size()) continue;
    titles = std::move(cells);
    heading.delimiter = delimiter;
  }
  heading.columns = titles.size();
  for (std::string& title : titles) {
    title = words_of_title(title);
    for (const std::string_view word : {" key", " publickey", " pubkey"})
      heading.has_key_column |= title.ends_with(word);
    std::erase(title, ' ');
  }
  heading.name_column = column_titled(
      titles, {"firstname", "givenname", "fullname", "name", "yourname", "displayname", "member"});
  heading.surname_column = column_titled(titles, {"lastname", "familyname", "surname"});
  return heading;
}

std::string name_in_row(std::string_view row, std::string_view key, const Heading& heading) {
  for (const char delimiter : kDelimiters) {
    if (row.find(delimiter) == std::string_view::npos) continue;
    if (auto name = name_in_cells(row, key, delimiter, heading)) return std::move(*name);
  }
  const std::string text = unquoted_cell(trimmed(row));
  const auto [before, after] = sides_of(text, key);
  std::array sides{unquoted_cell(undecorated(unnumbered(before))),
                   unquoted_cell(undecorated(after))};
  return likeliest_name(sides);
}

}  // namespace oneof::formats
