#include "core/base/secret.hpp"

#include <sodium.h>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#define ONEOF_VALGRIND_HOOKS
#endif

namespace oneof {

// This one function of libsodium works before start_sodium().
void wipe(void* memory, std::size_t size) noexcept {
  if (size != 0) sodium_memzero(memory, size);
}

[[gnu::noinline]] void wipe_stack() noexcept {
  // Twice the deepest kernel frame.
  std::array<std::uint8_t, std::size_t{64} * 1024> stack;
  wipe(stack.data(), stack.size());
}

void classify([[maybe_unused]] ByteView bytes) noexcept {
#ifdef ONEOF_VALGRIND_HOOKS
  static_cast<void>(VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size()));
#endif
}

void declassify([[maybe_unused]] ByteView bytes) noexcept {
#ifdef ONEOF_VALGRIND_HOOKS
  static_cast<void>(VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size()));
#endif
}

}  // namespace oneof
