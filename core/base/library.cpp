#include "core/base/library.hpp"

#include <dlfcn.h>

#include "oneof/error.hpp"

namespace oneof {

Library::Library(const char* file, const std::string& advice)
    : handle_(dlopen(file, RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr)
    throw Error(ErrorCode::kSystem, "cannot load " + std::string(file) + "; " + advice);
}

void* Library::find(const char* name) const {
  void* function = dlsym(handle_, name);
  if (function == nullptr)
    throw Error(ErrorCode::kSystem, "an installed library is too old to have " + std::string(name));
  return function;
}

}  // namespace oneof
