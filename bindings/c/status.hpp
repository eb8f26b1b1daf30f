// Turns exceptions and verdicts into a status, so that none can cross into C.
#pragma once

#include <type_traits>

#include "oneof/oneof.h"
#include "oneof/oneof.hpp"

namespace oneof::c {

[[noreturn]] void misuse(const std::string& message);

// Throws unless the verdict is kValid.
void expect_valid(Verdict verdict);
// The same, and gives what was shown as JSON.
std::string shown_by(const Verified& verified);
// The same for one of the results of a batch or a tally.
void expect_valid(const std::vector<Result>& results, std::size_t index);

// Only within a catch block. Also sets the last error.
oneof_status status_of_exception() noexcept;

template <class Job>
oneof_status guarded(const Job& job) noexcept {
  static_assert(std::is_void_v<decltype(job())>, "a dropped verdict would pass for valid");
  try {
    job();
    return ONEOF_OK;
  } catch (...) {
    return status_of_exception();
  }
}

}  // namespace oneof::c
