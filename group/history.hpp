// The history of a group (spec 8.2).
#pragma once

#include "group/roster.hpp"

namespace oneof::group {

using Record = ring::Record<Entry>;
using History = ring::History<Entry>;

// These two throw for a number that the history has not reached.
RosterHeader header_of(const History& history, std::uint32_t number);
// Also throws if the records do not give the roster's summary.
Roster roster_of(const History& history, std::uint32_t number, const Compute& compute);

// Null if no record has that public tracing key.
const Record* find_record_var(const History& history, const ring::PublicKey& tracing);
// In ascending order, the keys that have been members and are none now.
std::vector<ring::PublicKey> revoked_members(const History& history);

}  // namespace oneof::group
