// The groups that a wallet knows, and its owner's memberships in them.
#pragma once

#include "api/admission.hpp"
#include "storage/wallet.hpp"

namespace oneof::storage {

struct StoredGroup {
  std::int64_t row = 0;
  std::string name;  // In this wallet.
  bool is_managed = false;
  Group group;  // It may lack the manager's signature: see load_signed_group().
};

std::vector<std::string> list_groups(Wallet& wallet);
bool has_group(Wallet& wallet, std::string_view name);
// The wallet's name for the group, whichever of its rosters it knows.
std::optional<std::string> name_in_wallet(Wallet& wallet, const Group& group);
StoredGroup load_group(Wallet& wallet, std::string_view name);
// All of the group's records. Only the manager knows their names.
std::vector<NamedRecord> load_records(Wallet& wallet, const StoredGroup& stored);
// The group as the manager signed it when that roster was the newest. The signature is checked.
Group load_signed_group(Wallet& wallet, const StoredGroup& stored, std::uint32_t roster,
                        const Options& options);

// Throws unless the stored group is still as its manager signed it.
void check_group(Wallet& wallet, const StoredGroup& stored, const Options& options);

// Adds a group, or the rosters by which `group` continues a known one. `name` is for a new group,
// and defaults to the one that its manager gave it.
StoredGroup store_group(Wallet& wallet, const Group& group,
                        const std::optional<std::string>& name = {});

// Stores the group, unless a newer roster is known, and the tracing key. Needs the wallet unlocked.
StoredGroup join_group(Wallet& wallet, const Membership& membership,
                       const std::optional<std::string>& name);
// The owner's records in the group, oldest first, revoked ones too.
std::vector<MemberRecord> memberships(Wallet& wallet, const StoredGroup& stored);

}  // namespace oneof::storage
