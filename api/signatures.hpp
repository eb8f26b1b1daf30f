// How much of a signature's file a client should read.
#pragma once

#include "core/base/bytes.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

// Far above any real signature. It is lower than the usual limit because a batch reads many files
// at once.
inline constexpr std::size_t kMaxSignatureBytes = std::size_t{16} << 20;
// Whether a file that starts like this may hold its message too, and so be larger.
bool may_be_attached(ByteView start);

}  // namespace oneof
