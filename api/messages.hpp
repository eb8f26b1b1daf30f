#pragma once

#include "core/base/bytes.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

// In constant memory. `read_some` fills the start of a buffer, and returns 0 at the end.
Message read_message(const std::function<std::size_t(ByteSpan)>& read_some);

}  // namespace oneof
