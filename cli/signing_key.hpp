// Which of the wallet's keys signs, and how well the others hide it.
#pragma once

#include "cli/session.hpp"
#include "storage/wallet_keys.hpp"

namespace oneof::cli {

// The one of `candidates` that --key names, or the only one.
ring::PublicKey choose_key(Session& session, const std::vector<storage::KnownKey>& candidates,
                           const std::string& place);

void warn_of_weak_cover(Session& session, std::size_t members, std::size_t own_keys);

// Both of the above, for a ring.
ring::PublicKey own_key_in_ring(Session& session, const ring::Ring& ring);

}  // namespace oneof::cli
