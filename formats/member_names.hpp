// Which part of a ring file's row is the member's name. Nothing here decides who is in the ring.
#pragma once

#include <optional>
#include <string>

namespace oneof::formats {

// What a line above the keys says of the columns.
struct Heading {
  char delimiter = 0;
  std::size_t columns = 0;
  bool has_key_column = false;
  std::optional<std::size_t> name_column;
  std::optional<std::size_t> surname_column;

  static Heading of(std::string_view row);
};

// `key` is the key as `row` spells it. The name may be empty, and is not checked.
std::string name_in_row(std::string_view row, std::string_view key, const Heading& heading);

}  // namespace oneof::formats
