// What the public types of polls hold. For this folder only.
#pragma once

#include "api/internals.hpp"
#include "poll/bundle.hpp"
#include "poll/envelope.hpp"

namespace oneof {

struct TellerState {
  polls::Teller teller;
};
struct PollState {
  polls::Poll poll;
};
struct BallotState {
  std::variant<polls::Ballot, polls::Envelope> typed;
  std::optional<Digest> receipt;
};
struct BundleState {
  polls::Bundle bundle;
};

Ballot wrap_ballot(polls::Ballot ballot);

// Counts for any poll. The caller has called check_is_countable().
Tally tally_of(const polls::Poll& poll, std::size_t count, const Loader<Ballot>& load,
               const Counting& options);

}  // namespace oneof
