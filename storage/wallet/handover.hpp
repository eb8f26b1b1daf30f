// How a group leaves a wallet, and enters that of its next manager.
#pragma once

#include "api/handover.hpp"
#include "storage/wallet/groups.hpp"

namespace oneof::storage {

// The wallet stops managing the group once `prepare` has returned. Write the handover file only
// after that, so that there are never two managers. If writing fails, the wallet can make the
// handover again. Both functions need the wallet unlocked.
void hand_over(Wallet& wallet, std::string_view name,
               const std::function<void(const Handover&)>& prepare, ThreadOptions options);

// Adds to what the wallet knows of the group, and renews it. Throws if the group is known to have
// been renewed since the handover, unless by this wallet.
StoredGroup take_over(Wallet& wallet, const Handover& handover,
                      const std::optional<std::string>& name, ThreadOptions options);

}  // namespace oneof::storage
