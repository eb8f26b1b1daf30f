#include "tests/core/fixed_randomness.hpp"

#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <optional>

#include "core/base/random.hpp"

namespace oneof::testing {
namespace {

thread_local std::optional<std::uint8_t> next_fixed_byte;

}  // namespace

FixedRandomness::FixedRandomness(std::uint8_t first) {
  start_sodium();  // It draws some bytes, the first time only.
  next_fixed_byte = first;
}

FixedRandomness::~FixedRandomness() { next_fixed_byte.reset(); }

}  // namespace oneof::testing

extern "C" ssize_t getrandom(void* buffer, size_t length, unsigned flags) {
  auto& next = oneof::testing::next_fixed_byte;
  if (!next) return syscall(SYS_getrandom, buffer, length, flags);
  for (std::uint8_t& byte : std::span(static_cast<std::uint8_t*>(buffer), length)) byte = (*next)++;
  return static_cast<ssize_t>(length);
}
