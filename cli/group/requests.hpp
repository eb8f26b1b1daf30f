// The join requests that `group admit` is given. They may lie in a folder that strangers write to.
#pragma once

#include "cli/common/session.hpp"

namespace oneof::cli {

struct Request {
  std::string path;
  std::string place;      // The absolute path. Only links that the manager named are followed.
  bool is_named = false;  // On the command line, as opposed to found in a folder.
  std::optional<Error> error = {};
  Applicant applicant = {};  // If there is no error.
};

// Each request once, with who asks or why it is not genuine.
std::vector<Request> read_requests(Session& session, const Words& paths, const Group& group,
                                   bool readmit);

// Lists those with an error, which are left out. Throws if one of them was named on the command
// line, or if no other is left.
void report_rejected(Session& session, std::span<const Request> requests);

}  // namespace oneof::cli
