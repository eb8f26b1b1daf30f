// Several checks may throw one code, so their words tell them apart.
#pragma once

#include "tests/testing.hpp"

namespace oneof::testing {

struct Refusal {
  std::optional<ErrorCode> code;
  std::string words;
};

inline Refusal refusal_of(const std::function<void()>& action) {
  try {
    action();
    return {};
  } catch (const Error& error) {
    return {error.code(), error.what()};
  }
}

inline void check_refusal(ErrorCode code, const std::string& words,
                          const std::function<void()>& action) {
  const Refusal refusal = refusal_of(action);
  INFO("expected '", words, "', and got '", refusal.words, "'");
  CHECK(refusal.code == code);
  CHECK(refusal.words.find(words) != std::string::npos);
}

}  // namespace oneof::testing

#define CHECK_REFUSAL(code, words, ...)                        \
  oneof::testing::check_refusal(oneof::ErrorCode::code, words, \
                                [&] { static_cast<void>(__VA_ARGS__); })
