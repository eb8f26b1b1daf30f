// Checking, backing up and restoring a whole wallet.
#pragma once

#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

struct Inventory {
  std::size_t keys = 0;
  std::size_t contacts = 0;
  std::size_t rings = 0;
  std::size_t groups = 0;
};

// Throws if anything is damaged. Secrets under a passphrase are checked if it is unlocked.
Inventory check_wallet(Wallet& wallet, ThreadOptions options);

struct Backup {
  SecretBytes file;
  std::vector<PublicKey>
      new_keys;  // In no earlier backup. Pass them to mark_saved() once it is written.
};

// A consistent copy, checked first: a backup of a damaged wallet would give false comfort.
Backup back_up(Wallet& wallet, const std::optional<SecretBytes>& passphrase, ThreadOptions options);

// What was restored. It is read from the backup beforehand, so that nothing can fail after the
// wallet is replaced.
struct Restored {
  Inventory inventory;
  bool has_passphrase = false;
  std::vector<std::string> managed_groups;
  std::optional<std::string> previous_wallet;  // Where the wallet that stood at the path is now.
};

Restored restore(const std::string& path, ByteView backup, const PassphraseSource& passphrase,
                 bool replace, ThreadOptions options);

}  // namespace oneof::storage
