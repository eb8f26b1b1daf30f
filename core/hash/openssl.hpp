#pragma once

#include "oneof/error.hpp"

namespace oneof {

// Takes a status or a pointer from OpenSSL: zero and null mean failure.
template <class Result>
Result checked_openssl(Result result) {
  if (!result) throw Error(ErrorCode::kSystem, "OpenSSL failed: no memory, or no usable provider");
  return result;
}

}  // namespace oneof
