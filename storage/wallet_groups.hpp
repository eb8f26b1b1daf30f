// The groups that a wallet knows, and its owner's memberships in them.
#pragma once

#include "group/joining.hpp"
#include "group/signature.hpp"
#include "storage/wallet.hpp"

namespace oneof::storage {

struct StoredGroup {
  std::int64_t row = 0;
  std::string name;  // In this wallet.
  bool is_managed = false;
  group::History history;
  std::vector<std::string> member_names;  // One for each record. Only the manager knows them.
};

std::vector<std::string> list_groups(Wallet& wallet);
bool has_group(Wallet& wallet, std::string_view name);
// The wallet's name for the group with this manager.
std::optional<std::string> name_of_group(Wallet& wallet, const ring::PublicKey& manager);
StoredGroup load_group(Wallet& wallet, std::string_view name);
// The file that the manager signed when that roster was the newest. Its signature is checked.
group::GroupFile load_group_file(Wallet& wallet, const StoredGroup& group, std::uint32_t roster,
                                 const Compute& compute);

// Throws unless the stored group is still as its manager signed it.
void check_group(Wallet& wallet, const StoredGroup& group, const Compute& compute);

// Adds a group, or the rosters by which `file` continues a known one. The caller has checked its
// signature. `name` is for a new group, and defaults to the name in the file.
StoredGroup store_group(Wallet& wallet, const group::GroupFile& file,
                        const std::optional<std::string>& name = {});

// Stores the credential's group, unless a newer roster is known, and the tracing key. Needs the
// wallet unlocked.
StoredGroup join_group(Wallet& wallet, const group::GroupFile& file,
                       const group::Admission& admission, const std::optional<std::string>& name);
// The owner's records in the group, revoked ones too.
std::vector<group::Record> memberships(Wallet& wallet, const StoredGroup& group);

}  // namespace oneof::storage
