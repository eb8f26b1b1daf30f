// The owner's keys and their contacts. The two share one space of names.
#pragma once

#include "storage/key_ring.hpp"
#include "storage/wallet.hpp"

namespace oneof::storage {

struct KnownKey {
  std::string name;
  ring::PublicKey public_key;
  bool is_own = false;
};

// By name.
std::vector<KnownKey> list_keys(Wallet& wallet);
std::vector<KnownKey> list_contacts(Wallet& wallet);

// By name or by public key.
std::optional<KnownKey> find_known_key(Wallet& wallet, std::string_view name);
std::optional<KnownKey> find_known_key(Wallet& wallet, const ring::PublicKey& key);

// Needs the wallet unlocked.
KnownKey add_key(Wallet& wallet, std::string_view name, const ring::SecretKey& key);
void remove_key(Wallet& wallet, const ring::PublicKey& key);

// All or none. Returns how many were new: a key already known under the same name is skipped.
std::size_t add_contacts(Wallet& wallet, const KeyList& contacts);
void remove_contact(Wallet& wallet, const ring::PublicKey& key);

}  // namespace oneof::storage
