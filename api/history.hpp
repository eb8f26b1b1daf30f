// Which of a group's rosters count, and for which signatures.
#pragma once

#include "api/groups.hpp"

namespace oneof {

// The longer of two histories of one group; `first` if they are equal. Throws if they fork.
const Group& later_of(const Group& first, const Group& second);

// What to verify against, for someone who was handed `file` and already knows `known`.
struct Trusted {
  Group group;
  Options options;
};
// A file that is out of date must not bring back a member whose revocation is known. Only
// Options::roster does that. Throws if the two histories fork.
Trusted reconcile(const Group& file, const Group& known, Options options);

// How many signatures it lists.
std::size_t size_of(const Seal& seal);
// Whether each of its signatures is listed by one of `others`.
bool is_covered_by(const Seal& seal, const std::vector<Seal>& others);

// How many trees of rosters this group and its copies have built.
std::size_t rosters_built(const Group& group);

}  // namespace oneof
