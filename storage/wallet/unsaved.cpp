#include "storage/wallet/unsaved.hpp"

#include "core/base/failure.hpp"

namespace oneof::storage {

void mark_unsaved(Wallet& wallet, const PublicKey& key) {
  wallet.write([&] { wallet.database().change("REPLACE INTO unsaved VALUES (?)", key); });
}

std::vector<PublicKey> list_unsaved(Wallet& wallet) {
  std::vector<PublicKey> keys;
  for (Query rows = wallet.database().prepare("SELECT public_key FROM unsaved"); rows.next();)
    keys.push_back(rows.key(0));
  return keys;
}

void mark_saved(Wallet& wallet, std::span<const PublicKey> keys) {
  if (keys.empty()) return;
  wallet.write([&] {
    Query removal = wallet.database().prepare("DELETE FROM unsaved WHERE public_key = ?");
    for (const PublicKey& key : keys) removal.bind(key).run();
  });
}

void check_is_saved(Wallet& wallet, const PublicKey& key, const std::string& name) {
  if (!wallet.database().query("SELECT 1 FROM unsaved WHERE public_key = ?", key).next()) return;
  throw MendableError(ErrorCode::kBackupNeeded, Trouble::kBackupNeeded,
                      "no backup has the new key of '" + name +
                          "', and nobody could continue it if this wallet were lost");
}

}  // namespace oneof::storage
