// The rules for lists of keys that people type or export: one key a row, or a JSON array.
#pragma once

#include "core/base/callbacks.hpp"
#include "formats/member_list.hpp"

namespace oneof::formats {

KeyList members_in_text(std::string_view text, Names names, const Warn& warn,
                        const Progress& progress);

}  // namespace oneof::formats
