#pragma once

#include "oneof/polls.hpp"

namespace oneof {

// The choice as the poll spells it. Throws as vote() would, but needs no key.
std::string choice_meant_by(const Poll& poll, std::string_view text);

}  // namespace oneof
