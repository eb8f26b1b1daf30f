/// For a program that is handed files and must work out what they are.
#pragma once

#include <optional>

#include "oneof/keys.hpp"

namespace oneof {

/// What a file claims, as a JSON object: the fields of its JSON form without proofs and lists, and
/// "description", its kind in plain words. None of it is verified. A secret has only "kind" and
/// "encrypted" beside that, and a ring in text form or an "ssh_list" only "kind". Gives nothing for
/// a file that is plainly not oneof's, and throws for one that is damaged.
[[nodiscard]] ONEOF_EXPORT std::optional<std::string> inspect(std::string_view file);

/// The name that a ring file gives each of Ring::keys(), or "". Names are no part of a ring's id.
[[nodiscard]] ONEOF_EXPORT std::vector<std::string> member_names(std::string_view ring_file);

/// One ring file in text form, with the keys and names of several, as when each member sends their
/// own. One person with two keys has two votes, so `shared_names` gets each name that several keys
/// have.
[[nodiscard]] ONEOF_EXPORT std::string join_ring_files(const std::vector<std::string>& files,
                                                       std::vector<std::string>& shared_names,
                                                       ThreadOptions options = {});

/// What a file that starts like this would have to be unpacked as: "mail", "mailbox", "zip", "tar",
/// "gzip", "bzip2", "xz", "opaque" for an office document or another archive, or else "none".
[[nodiscard]] ONEOF_EXPORT std::string_view packaging_name(std::string_view start);

}  // namespace oneof
