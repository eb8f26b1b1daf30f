// Checking many files side by side.
#pragma once

#include "oneof/oneof.hpp"

namespace oneof {

using Result = std::variant<Verdict, Error>;

// Runs `check(number, options)` for each number below `count`, side by side, with the threads of
// `options` shared out. Keeps what it returns or throws.
std::vector<Result> check_each(std::size_t count, const Options& options,
                               const std::function<Verdict(std::size_t, const Options&)>& check);

inline bool is_valid(const Result& result) {
  const auto* verdict = std::get_if<Verdict>(&result);
  return verdict != nullptr && *verdict == Verdict::kValid;
}

}  // namespace oneof
