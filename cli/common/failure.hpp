// The exit status and the wording of each error and each refusal.
#pragma once

#include <string>

#include "oneof/error.hpp"
#include "oneof/verdict.hpp"

namespace oneof::cli {

inline constexpr int kExitInvalid = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitInput = 3;
inline constexpr int kExitSystem = 4;

struct Failure {
  std::string_view code;
  int exit_status = kExitSystem;
  std::string message;
};

// The error's message, followed by the command or option that would help.
std::string message_of(const Error& error);
Failure failure_of(const Error& error);
// `message` replaces the usual wording.
Failure failure_of(Verdict verdict, const std::string& message = "");

}  // namespace oneof::cli
