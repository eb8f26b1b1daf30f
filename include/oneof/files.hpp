/// For a program that is handed files and must work out what they are.
#pragma once

#include <optional>

#include "oneof/keys.hpp"

namespace oneof {

/// What a file claims, as a JSON object: the fields of its JSON form without proofs and lists, and
/// "description", its kind in plain words. None of it is verified. A secret has only "kind" and
/// "encrypted" beside that, and a ring in text form only "kind". Gives nothing for a file that
/// is plainly not oneof's, and throws for one that is damaged.
[[nodiscard]] ONEOF_EXPORT std::optional<std::string> inspect(std::string_view file);

/// The name that a ring file gives each of Ring::keys(), or "". Names are no part of a ring's id.
[[nodiscard]] ONEOF_EXPORT std::vector<std::string> member_names(std::string_view ring_file);

}  // namespace oneof
