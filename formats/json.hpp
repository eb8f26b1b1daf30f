// nlohmann/json without its traps.
#pragma once

#include <nlohmann/json.hpp>

#include "core/base/bytes.hpp"

namespace oneof::formats {

using Json = nlohmann::json;

// Refuses duplicate keys, NUL bytes, deep nesting, and numbers other than unsigned integers.
// It also refuses, before building anything, text that would take many times its size in memory.
Json parse_json(std::string_view text);

// In ASCII, so that no terminal acts on it. Bytes that are not UTF-8 become U+FFFD.
std::string dump_json(const Json& value, int indent = -1);

}  // namespace oneof::formats
