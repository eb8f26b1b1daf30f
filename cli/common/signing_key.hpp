// Asks the library which of the wallet's keys signs, and warns if the others hide it badly.
#pragma once

#include "api/choosing.hpp"
#include "cli/common/session.hpp"

namespace oneof::cli {

struct WithKey {
  std::optional<std::string> key;
};

Bound<WithKey> key_option();

PublicKey chosen_key(Session& session, const Candidates& candidates, const WithKey& arguments);
void warn_of_weak_cover(Session& session, const Candidates& candidates);

// Both of the above, for a ring.
PublicKey own_key_in_ring(Session& session, const Ring& ring, const WithKey& arguments);

void warn_of_own_keys(Session& session, std::size_t own_keys, std::size_t members);

}  // namespace oneof::cli
