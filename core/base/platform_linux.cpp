#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "core/base/platform.hpp"

namespace oneof::platform {

const char* environment_variable(const char* name) { return secure_getenv(name); }

ssize_t read_random(ByteSpan out) { return getrandom(out.data(), out.size(), 0); }

// musl has no wrapper for this call, and no name for its flag.
bool rename_without_replacing(const char* from, const char* to) {
  constexpr long kNoReplace = 1;
  return syscall(SYS_renameat2, long{AT_FDCWD}, from, long{AT_FDCWD}, to, kNoReplace) == 0;
}

bool sync_to_disk(int descriptor) { return fsync(descriptor) == 0; }

bool forbid_debuggers() { return prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0; }

unsigned allowed_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 0;
  return static_cast<unsigned>(CPU_COUNT(&allowed));
}

#ifdef __AARCH64EL__
ArmFeatures arm_features() {
  const unsigned long has = getauxval(AT_HWCAP);
  return {(has & HWCAP_AES) != 0, (has & HWCAP_SHA2) != 0, (has & HWCAP_PMULL) != 0};
}
#endif

// Linux often queues a new thread behind its creator, and takes milliseconds to notice an idle
// core.
void move_off_this_core(pthread_t thread) {
  cpu_set_t allowed;
  const int core = sched_getcpu();
  if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(static_cast<std::size_t>(core), &others);
  pthread_setaffinity_np(thread, sizeof others, &others);
  pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

// A signature would otherwise take thousands of page faults, which cost as much as all the rest
// that the command adds to the library's time.
void prepare_heap() {
#ifdef __GLIBC__
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  constexpr std::size_t kExpectedUse = 6 * kHugePage;
  // One heap for all threads and workspaces, which keeps the pages that it has touched.
  // NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, kExpectedUse + 2 * kHugePage);
  mallopt(M_TRIM_THRESHOLD, 2 * kExpectedUse);
  // NOLINTEND(concurrency-mt-unsafe)
  // The stretch before the first huge page stays allocated, so that nothing lands in it.
  static void* unused = std::malloc(kExpectedUse + kHugePage);
  if (unused == nullptr) return;
  const std::size_t distance = kHugePage - reinterpret_cast<std::uintptr_t>(unused) % kHugePage;
  madvise(static_cast<char*>(unused) + distance, kExpectedUse, MADV_HUGEPAGE);
  if (void* const shrunk = std::realloc(unused, distance)) unused = shrunk;
#endif
}

}  // namespace oneof::platform
