// Which part of a key list's row is the member's name. Nothing here decides who is in the ring.
#pragma once

#include "formats/key_list_rows.hpp"

namespace oneof::formats {

class NameReader {
 public:
  // `wanted` are headings in any case, or column numbers from 1. If there are none, the names are
  // under the headings that have the word "name".
  explicit NameReader(std::vector<std::string> wanted = {}) : wanted_(std::move(wanted)) {}

  // Throws a usage error if the list is a table without a wanted column.
  void choose_columns(const Table& table, std::string_view first_row);
  [[nodiscard]] bool has_columns() const { return !columns_.empty(); }

  // `key` is a part of the row. The name may be empty, and is not checked.
  std::string name_in(const Row& row, std::string_view key);
  // Whether some name was a whole row of several cells.
  [[nodiscard]] bool has_joined_cells() const { return has_joined_cells_; }

 private:
  std::vector<std::string> wanted_;
  std::vector<std::size_t> columns_;
  std::size_t width_ = 0;
  char delimiter_ = 0;
  bool has_joined_cells_ = false;
};

// In double quotes, which keep a name exactly as it is.
std::string quoted_name(std::string_view name);

}  // namespace oneof::formats
