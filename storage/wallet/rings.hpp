// Named rings. Their members' names are those that came with the keys, never the owner's nicknames.
#pragma once

#include "api/rings.hpp"
#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

struct RingListing {
  std::string name;
  std::size_t members = 0;
};

// These three and delete_ring() take in the published rings too.
std::vector<RingListing> list_rings(Wallet& wallet);
bool has_ring(Wallet& wallet, std::string_view name);
NamedKeys load_ring(Wallet& wallet, std::string_view name, ThreadOptions options = {});
void check_ring_name_is_free(Wallet& wallet, std::string_view name);

void create_ring(Wallet& wallet, std::string_view name, const NamedKeys& members);
// Returns how many were new.
std::size_t add_to_ring(Wallet& wallet, std::string_view name, const NamedKeys& members);
void remove_from_ring(Wallet& wallet, std::string_view name, std::span<const PublicKey> keys);
void delete_ring(Wallet& wallet, std::string_view name);

}  // namespace oneof::storage
