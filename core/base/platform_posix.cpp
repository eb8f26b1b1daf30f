#include <fcntl.h>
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

bool sync_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  // On macOS, fsync() leaves the data in the drive's cache. Some file systems offer no more.
  if (fcntl(descriptor, F_FULLFSYNC, 0) == 0) return true;
  if (errno != ENOTSUP && errno != ENOTTY && errno != EINVAL) return false;
#endif
  return fsync(descriptor) == 0;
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
