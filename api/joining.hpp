// What a keystore needs to know of a credential.
#pragma once

#include "oneof/groups.hpp"

namespace oneof {

// The id of the group that a slim credential needs. Nothing for one that carries its group.
std::optional<std::string> group_needed_by(const Credential& credential);

}  // namespace oneof
