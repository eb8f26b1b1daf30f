// Which keys no backup holds yet. A history that is published under such a key ends for good if the
// wallet is lost.
#pragma once

#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

void mark_unsaved(Wallet& wallet, const PublicKey& key);
std::vector<PublicKey> list_unsaved(Wallet& wallet);
void mark_saved(Wallet& wallet, std::span<const PublicKey> keys);

// Throws if no backup holds `key`, the new key of the group or published ring `name`.
void check_is_saved(Wallet& wallet, const PublicKey& key, const std::string& name);

}  // namespace oneof::storage
