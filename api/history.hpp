// Which of a group's rosters count, and for which signatures.
#pragma once

#include "api/groups.hpp"

namespace oneof {

// The longer of two histories of one group; `first` if they are equal. Throws if they fork.
const Group& later_of(const Group& first, const Group& second);

// How many signatures it lists.
std::size_t size_of(const Seal& seal);
// Whether each of its signatures is listed by one of `others`.
bool is_covered_by(const Seal& seal, const std::vector<Seal>& others);

// How many trees of rosters this group and its copies have built.
std::size_t rosters_built(const Group& group);

}  // namespace oneof
