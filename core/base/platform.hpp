// All that Linux does in a way of its own. platform_linux.cpp or platform_posix.cpp supplies it, as
// the CMake option ONEOF_POSIX says.
#pragma once

#include <pthread.h>
#include <sys/types.h>

#include "core/base/bytes.hpp"

namespace oneof::platform {

// Null if it is not set, or if the program runs with more rights than whoever started it.
const char* environment_variable(const char* name);

// As read(), from the system's generator.
ssize_t read_random(ByteSpan out);

// As rename(), but fails with EEXIST if `to` exists. A system or a disk that cannot do this fails
// with another errno.
bool rename_without_replacing(const char* from, const char* to);

// As fsync(), but what was written then survives a power cut on every system. False if it fails.
bool sync_to_disk(int descriptor);

// Keeps out debuggers of the same user, if the system has a way. False if that way fails.
bool forbid_debuggers();

// The cores that this process may run on, or 0 if unknown.
unsigned allowed_cores();

#ifdef __AARCH64EL__
struct ArmFeatures {
  bool aes = false;
  bool sha256 = false;
  bool pmull = false;
};
ArmFeatures arm_features();
#endif

// These two are hints, for speed alone. The second is for a program's start, before any thread.
void move_off_this_core(pthread_t thread);
void prepare_heap();

}  // namespace oneof::platform
