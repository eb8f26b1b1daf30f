// What the commands of a poll share.
#pragma once

#include "cli/common/session.hpp"
#include "oneof/polls.hpp"

namespace oneof::cli {

struct AnyPoll {
  std::string poll;
};
Bound<AnyPoll> poll_option();

// Its id, question, choices and ring.
void report_poll(Session& session, const Poll& poll);

}  // namespace oneof::cli
