// Cuts a key list into rows, comments and cells.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace oneof::formats {

// Without their quotes, the spaces around them, or the outer bars of a Markdown row.
std::vector<std::string> cells_of(std::string_view row, char delimiter);
// The delimiter next to `key`, which is a part of `row`. It is 0 if the row is not a table's.
char delimiter_beside(std::string_view row, std::string_view key);

// What the heading and the first rows with keys say of a list's columns.
struct Table {
  explicit Table(std::string_view text);
  void set_heading(std::string_view row);

  char delimiter = 0;      // 0 if the list is not a table.
  bool is_spaced = false;  // Whether a space follows each delimiter, as in prose.
  std::vector<std::string> headings;
  bool has_key_column = false;
};

struct Row {
  std::string_view text;
  std::size_t comment_start = text.size();
  std::uint32_t lines = 1;

  [[nodiscard]] std::string_view content() const { return text.substr(0, comment_start); }
  [[nodiscard]] std::string_view comment() const { return text.substr(comment_start); }
};

// Cuts the first row off `text`. A row ends with its line, unless a cell in quotes goes on.
Row take_row(std::string_view& text, const Table& table);

bool is_empty_or_rule(std::string_view row);
void check_row_size(std::size_t bytes);
[[noreturn]] void refuse_row_without_key();

}  // namespace oneof::formats
