#if __has_include(<sys/random.h>)
#include <sys/random.h>  // Some systems declare getentropy() here.
#endif
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "core/base/platform.hpp"

namespace oneof::platform {

const char* environment_variable(const char* name) {
  if (getuid() != geteuid() || getgid() != getegid()) return nullptr;
  return std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets a variable.
}

ssize_t read_random(ByteSpan out) {
  constexpr std::size_t kMostAtOnce = 256;
  const std::size_t size = std::min(out.size(), kMostAtOnce);
  return getentropy(out.data(), size) == 0 ? static_cast<ssize_t>(size) : -1;
}

bool rename_without_replacing(const char* /*from*/, const char* /*to*/) {
  errno = ENOSYS;
  return false;
}

bool forbid_debuggers() { return true; }

unsigned allowed_cores() { return 0; }

#ifdef __AARCH64EL__
// POSIX has no way to ask, so this is what the compiler was told of every such machine.
ArmFeatures arm_features() {
#ifdef __ARM_FEATURE_CRYPTO
  return {true, true, true};
#else
  return {};
#endif
}
#endif

void move_off_this_core(pthread_t /*thread*/) {}

void prepare_heap() {}

}  // namespace oneof::platform
