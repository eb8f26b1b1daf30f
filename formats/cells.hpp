// The cells of a table's row, through libcsv.
#pragma once

#include <string>
#include <vector>

namespace oneof::formats {

// Without their quotes, or the spaces around them.
std::vector<std::string> cells_of(std::string_view row, char delimiter);

std::string quoted_cell(std::string_view text);
// Undoes quoted_cell(), and leaves any other text as it is.
std::string unquoted_cell(std::string_view text);

}  // namespace oneof::formats
