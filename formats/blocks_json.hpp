// Finds our JSON amid other text. It only matches braces and quotes: parse_json() does the rest.
#pragma once

#include <string>

#include "formats/blocks.hpp"

namespace oneof::formats {

// Each outermost object with "format": "oneof", in order.
std::vector<Block> json_blocks(std::string_view text);

bool starts_as_json(std::string_view text);

// Without the quoting marks of a reply, and the doubled quotes of a CSV cell.
std::string unquoted_json(std::string_view block);

}  // namespace oneof::formats
