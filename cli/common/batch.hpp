// Work on many files, which the library takes side by side.
#pragma once

#include "cli/common/session.hpp"

namespace oneof::cli {

// `work`, whose first argument is a file's number, with progress shown and advice in its errors. A
// batch keeps only an error's code and message.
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
