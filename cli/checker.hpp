// Checks signatures against the ring, group or key that the user named, and words the result.
#pragma once

#include "cli/session.hpp"

namespace oneof::cli {

struct Outcome {
  Json fields = Json::object();  // Only of a valid signature.
  std::string summary;
  std::optional<Failure> failure;
};

// Safe to call from several threads. It throws for a malformed signature.
using Checker = std::function<Outcome(ByteView signature, const Digest& message, const Compute&)>;

Checker ring_checker(Session& session);
Checker group_checker(Session& session);
Checker plain_checker(Session& session);

// The signature's path for the message `file`.
std::string signature_path(const Session& session, const std::string& file);
Option signature_option();

}  // namespace oneof::cli
