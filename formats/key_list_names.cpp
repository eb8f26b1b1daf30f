#include "formats/key_list_names.hpp"

#include <csv.h>

#include "core/base/failure.hpp"
#include "core/base/similar_text.hpp"
#include "core/base/text.hpp"
#include "formats/key_text.hpp"

namespace oneof::formats {
namespace {

// The two halves of each have the same length.
constexpr auto kBrackets = std::to_array<std::string_view>(
    {"``", "''", "\"\"", "\u2018\u2019", "\u201C\u201D", "\u00AB\u00BB", "<>", "()", "[]", "{}"});

void append_part(std::string& whole, std::string_view separator, std::string_view part) {
  if (!part.empty()) whole.append(whole.empty() ? "" : separator).append(part);
}

// Undoes quoted_name(), and leaves any other text as it is.
std::string unquoted(std::string_view text) {
  if (!text.starts_with('"')) return std::string(text);
  const std::vector<std::string> cells = cells_of(text, ',');
  return cells.size() == 1 && quoted_name(cells[0]) == text ? cells[0] : std::string(text);
}

// Without the key, the brackets around it, and the separators at the ends of what is left.
std::string without_key(std::string_view cell, std::string_view key) {
  if (cell.find(key) == std::string_view::npos) return std::string(trimmed(cell));
  std::string_view before = cell.substr(0, cell.find(key));
  std::string_view after = cell.substr(before.size() + key.size());
  for (const std::string_view pair : kBrackets) {
    const std::size_t half = pair.size() / 2;
    if (!before.ends_with(pair.substr(0, half)) || !after.starts_with(pair.substr(half))) continue;
    before.remove_suffix(half);
    after.remove_prefix(half);
  }
  std::string rest = unquoted(trimmed(before));
  append_part(rest, " ", unquoted(trimmed(after)));
  return rest;
}

// A long remark in a row must not cost its member the name.
std::string shortened(std::string name) {
  if (name.size() <= kMaxNameBytes) return name;
  constexpr std::string_view kEllipsis = "\u2026";
  name.resize(kMaxNameBytes - kEllipsis.size());
  while (!is_utf8(name)) name.pop_back();
  return name.append(kEllipsis);
}

std::size_t column_named(const std::string& wanted, const Table& table, std::size_t width) {
  std::string headings;
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    if (read_the_same(table.headings[i], wanted)) return i;
    append_part(headings, ", ", "'" + table.headings[i] + "'");
  }
  for (std::size_t i = 0; i < width; ++i) {
    if (wanted == std::to_string(i + 1)) return i;
  }
  throw_usage("it has no column '" + wanted + "'; give a number from 1 to " +
              std::to_string(width) + (headings.empty() ? "" : ", or one of " + headings));
}

}  // namespace

void NameReader::choose_columns(const Table& table, std::string_view first_row) {
  if (table.delimiter == 0) return;
  delimiter_ = table.delimiter;
  width_ = std::max(table.headings.size(), cells_of(first_row, delimiter_).size());
  for (const std::string& wanted : wanted_) columns_.push_back(column_named(wanted, table, width_));
  // A line of one cell is a title, and heads no column.
  if (!wanted_.empty() || table.headings.size() < 2) return;
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    if (words_of(table.headings[i]).find(" name ") != std::string::npos) columns_.push_back(i);
  }
}

std::string NameReader::name_in(const Row& row, std::string_view key) {
  const std::string_view content = row.content();
  if (content.size() == key.size()) return {};
  std::string name;
  if (!columns_.empty() && content.find(delimiter_) != std::string_view::npos) {
    std::vector<std::string> cells = cells_of(content, delimiter_);
    // What looked like a comment is in a cell, as in "Flat # 2", if the row is too short without
    // it.
    if (cells.size() < width_ && cells_of(row.text, delimiter_).size() == width_)
      cells = cells_of(row.text, delimiter_);
    for (const std::size_t column : columns_) {
      if (column < cells.size()) append_part(name, " ", without_key(cells[column], key));
    }
    return name;
  }
  const char delimiter = delimiter_beside(content, key);
  if (delimiter == 0) return without_key(unquoted(trimmed(content)), key);
  std::size_t parts = 0;
  for (const std::string& cell : cells_of(content, delimiter)) {
    const std::string part = without_key(cell, key);
    if (!part.empty()) ++parts;
    append_part(name, ", ", part);
  }
  has_joined_cells_ |= parts > 1;
  return parts > 1 ? shortened(std::move(name)) : name;
}

std::string quoted_name(std::string_view name) {
  std::string cell(2 * name.size() + 2, '\0');
  cell.resize(csv_write(cell.data(), cell.size(), name.data(), name.size()));
  return cell;
}

}  // namespace oneof::formats
