#include "core/base/system.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace oneof {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Error system_error(const std::string& action, ErrorCode code) {
  const int number = errno;
  if (number == ENOSPC || number == EDQUOT || number == EFBIG) code = ErrorCode::kDiskFull;
  return {code, action + ": " + std::generic_category().message(number)};
}

}  // namespace oneof
