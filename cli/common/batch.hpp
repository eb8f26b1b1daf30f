// Helps to pass many files to a library function that works on them in parallel.
#pragma once

#include "cli/common/session.hpp"

namespace oneof::cli {

// Wraps `work`, whose first argument is a file's number, so that it shows progress. It also adds
// our advice to each error now, because a batch keeps only an error's code and message.
template <class Work>
auto for_batch(const Progress& progress, std::size_t count, Work work) {
  return [=](std::size_t number, const auto&... rest) {
    if (progress && count > 1) progress(number, count);
    try {
      return work(number, rest...);
    } catch (const Error& error) {
      throw Error(error.code(), message_of(error));
    }
  };
}

}  // namespace oneof::cli
