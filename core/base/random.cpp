#include "core/base/random.hpp"

#include <sodium.h>

#include <cerrno>
#include <system_error>

#include "core/base/platform.hpp"
#include "oneof/error.hpp"

namespace oneof {

// Not libsodium's randombytes_buf(): that aborts on failure, and a library must not.
void fill_random(ByteSpan out) {
  while (!out.empty()) {
    const ssize_t got = platform::read_random(out);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) {
      throw Error(ErrorCode::kSystem,
                  "the system's random source failed: " + std::generic_category().message(errno));
    }
    out = out.subspan(static_cast<std::size_t>(got));
  }
}

void start_sodium() {
  static const bool started = [] {
    // sodium_init() aborts if the random source fails, so try that first, where it throws.
    random_value<Entropy>();
    return sodium_init() >= 0;
  }();
  if (!started) throw Error(ErrorCode::kSystem, "libsodium could not start");
}

}  // namespace oneof
