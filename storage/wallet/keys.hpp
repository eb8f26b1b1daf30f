// The owner's keys and their contacts. The two share one space of names.
#pragma once

#include "api/keys.hpp"
#include "api/rings.hpp"
#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

// Both lists are sorted by name.
std::vector<KnownKey> list_keys(Wallet& wallet);
std::vector<KnownKey> list_contacts(Wallet& wallet);

// By name or by public key.
std::optional<KnownKey> find_known_key(Wallet& wallet, std::string_view name);
std::optional<KnownKey> find_known_key(Wallet& wallet, const PublicKey& key);

// Needs the wallet unlocked.
KnownKey add_key(Wallet& wallet, std::string_view name, const SecretKey& key);
KnownKey make_key(Wallet& wallet, std::string_view name);
// False for a key that was imported, restored, or made by an earlier release. Another copy of such
// a key may have been used without this wallet's knowledge.
bool was_made_here(Wallet& wallet, const PublicKey& key);
void remove_key(Wallet& wallet, const PublicKey& key);

// All or none. Returns how many were new: a key already known under the same name is skipped.
std::size_t add_contacts(Wallet& wallet, const NamedKeys& contacts);
void remove_contact(Wallet& wallet, const PublicKey& key);

}  // namespace oneof::storage
