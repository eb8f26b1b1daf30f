/// What a poll asks.
#pragma once

#include <vector>

#include "oneof/error.hpp"

namespace oneof {

struct Question {
  std::string text;
  std::vector<std::string> choices;
  std::size_t choose = 1;  ///< A voter marks up to this many choices.

  friend bool operator==(const Question&, const Question&) = default;
};

/// 1 to 100 questions, with at most 1,000 choices in all.
using Paper = std::vector<Question>;

/// From JSON like {"questions": [{"text": "...", "choices": ["...", "..."], "choose": 1}]}.
[[nodiscard]] ONEOF_EXPORT Paper parse_paper(std::string_view file);

/// For each question in turn, the choices that a voter marks. A question without any is blank.
using Answers = std::vector<std::vector<std::string>>;

}  // namespace oneof
