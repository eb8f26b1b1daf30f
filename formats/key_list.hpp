// Reads the lists of keys that people type or export: one key a row, or a JSON array.
#pragma once

#include "core/base/callbacks.hpp"
#include "formats/key_list_names.hpp"
#include "formats/key_ring.hpp"

namespace oneof::formats {

// `names` may be null, which saves a third of the memory that a large list takes.
KeyList read_key_list(std::string_view text, NameReader* names, const Warn& warn,
                      const Progress& progress);

}  // namespace oneof::formats
