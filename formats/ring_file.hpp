// Lists of keys as people keep them: one key a line, a table, or a JSON array.
#pragma once

#include "core/base/callbacks.hpp"
#include "formats/key_ring.hpp"

namespace oneof::formats {

// A ring's members, and how far their names can be trusted.
struct NamedList : KeyList {
  // Some name is a whole row of several cells, so comparing the names may not show one person with
  // two keys.
  bool has_rows_for_names = false;
  // The binary form of a published ring, a group file or a poll. The list is then empty, because
  // such a file must be checked before its keys are taken out.
  SecretBytes carrier = {};
};

// Takes a ring file as text or in any of the three forms. It never drops a key in silence.
// `name_columns` are headings in any case, or column numbers from 1. An unknown one is a usage
// error.
NamedList parse_ring_file(SecretBytes file, const Warn& warn, const Progress& progress = {},
                          const std::vector<std::string>& name_columns = {});
// The same without the work and the memory that names take.
NamedList keys_in_ring_file(SecretBytes file, const Warn& warn, const Progress& progress);
// The warning that those two give of a key beside an armored ring. Any other file gets none.
void warn_of_keys_beside_armor(const SecretBytes& file, const Warn& warn);

// Whether it is text with a public key in it, and not a file in one of the three forms.
bool is_ring_text(const SecretBytes& file);

std::string format_ring_file(const KeyList& members, const ring::RingId& id);

}  // namespace oneof::formats
