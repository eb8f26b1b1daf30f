// Removing a group from a wallet. It works on a locked wallet, and on a group that will not load.
#pragma once

#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

// The secrets and records that forgetting a group removes, besides its public rosters.
struct Holdings {
  std::size_t manager_keys = 0;  // One or none.
  std::size_t seeds = 0;
  std::size_t random_keys = 0;  // Members' tracing keys that follow from no seed.
  std::size_t memberships = 0;  // The owner's own tracing keys.
  std::size_t openings = 0;

  friend bool operator==(const Holdings&, const Holdings&) = default;
};

Holdings holdings_of(Wallet& wallet, std::string_view name);
// Throws if the holdings have changed since the user `agreed` to lose them.
void forget_group(Wallet& wallet, std::string_view name, const Holdings& agreed);

}  // namespace oneof::storage
