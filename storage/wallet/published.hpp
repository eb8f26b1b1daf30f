// The published rings that a wallet knows or publishes. They share their names with its other
// rings.
#pragma once

#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

struct StoredList {
  std::string name;          // In this wallet.
  bool is_own = false;       // This wallet has published it.
  bool is_restored = false;  // Restored from a backup, so the wallet may lack newer rosters.
  PublishedRing list;
};

std::optional<StoredList> find_list(Wallet& wallet, std::string_view name, ThreadOptions options);

// Throws if the wallet knows the list, and `offered` is older or forks it, or if it knows another
// list of that name. A publisher's wallet also refuses a roster that it never signed, unless it was
// just restored.
void check_is_news(Wallet& wallet, const PublishedRing& offered, ThreadOptions options);
// `name` is for a new list, and defaults to the one that its publisher gave it.
StoredList import_list(Wallet& wallet, const PublishedRing& list,
                       const std::optional<std::string>& name, ThreadOptions options);

struct Publication {
  std::optional<PublishedRing> before;  // Nothing if the list is new.
  StoredList stored;
};

// Founds the list `name` under `key`, or adds a roster to it. Needs the wallet unlocked. Write the
// file only afterwards, so that no published roster is unknown to the wallet.
Publication publish_list(Wallet& wallet, std::string_view name, const std::vector<Member>& members,
                         const PublicKey& key, const std::optional<PublicKey>& new_key,
                         ThreadOptions options);

}  // namespace oneof::storage
