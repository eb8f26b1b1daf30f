// What the commands of a poll share.
#pragma once

#include "cli/common/session.hpp"
#include "oneof/bundles.hpp"

namespace oneof::cli {

struct AnyPoll {
  std::string poll;
};
Bound<AnyPoll> poll_option();

// The fields of the poll, and a line with its id.
void report_poll(Session& session, const Poll& poll);
// A line for each teller, and one for the closing time.
std::vector<std::string> teller_lines(const Poll& poll);
// "Question: ...", or "Question 2 (choose up to 3): ..." in a paper of several.
std::string question_line(const Paper& paper, std::size_t index);
// Throws if a teller has the name of a contact, and another key.
void check_tellers(Session& session, const Poll& poll);

}  // namespace oneof::cli
