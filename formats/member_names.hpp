// Which part of a ring file's row is the member's name. Nothing here decides who is in the ring.
#pragma once

#include <string>
#include <vector>

namespace oneof::formats {

// What a line above the keys says of the columns.
struct Heading {
  char delimiter = 0;
  bool has_key_column = false;
  std::vector<std::size_t> name_columns;

  static Heading of(std::string_view row);
};

// `key` is the key as `row` spells it. The name may be empty, and is not checked.
std::string name_in_row(std::string_view row, std::string_view key, const Heading& heading);

}  // namespace oneof::formats
