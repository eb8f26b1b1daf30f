// The groups that a wallet knows, and its owner's memberships in them.
#pragma once

#include "api/admission.hpp"
#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

struct StoredGroup {
  std::int64_t row = 0;
  std::string name;  // In this wallet.
  bool is_managed = false;
  bool is_handed_over = false;  // The wallet has the manager's secrets, but must not use them.
  bool is_restored = false;     // Restored from a backup, so the wallet may lack newer rosters.
  Group group;
};

std::vector<std::string> list_groups(Wallet& wallet);
bool has_group(Wallet& wallet, std::string_view name);
// Throws if there is no such group.
std::int64_t group_row(Wallet& wallet, std::string_view name);
// The group with this id, if the wallet knows it.
std::optional<StoredGroup> find_group(Wallet& wallet, const std::string& id);
StoredGroup load_group(Wallet& wallet, std::string_view name);
// All of the group's records. Only the manager knows their names.
std::vector<NamedRecord> load_records(Wallet& wallet, const StoredGroup& stored);
// Gives those of these members who have no name yet their names.
void name_members(Wallet& wallet, const StoredGroup& stored, std::span<const NamedRecord> members);
// The stored group, or what it was at an earlier roster. Its manager's signature is checked again,
// so that damage is not passed on.
Group checked_group(Wallet& wallet, const StoredGroup& stored, ThreadOptions options,
                    std::optional<std::uint32_t> roster = {});

// Adds a group, or the rosters and seals by which `group` continues a known one. `name` is for a
// new group, and defaults to the one that its manager gave it.
StoredGroup store_group(Wallet& wallet, const Group& group,
                        const std::optional<std::string>& name = {});

// Throws if the wallet manages the group and `offered` has a roster or a seal that it never signed.
// Only a wallet that was just restored can have missed one of its own.
void check_can_follow(const StoredGroup& known, const Group& offered);
// As store_group(), for a group that comes from outside. It ends StoredGroup::is_restored.
StoredGroup import_group(Wallet& wallet, const Group& group,
                         const std::optional<std::string>& name);
// The same, but it is no error if the wallet already has newer rosters.
StoredGroup import_unless_newer_is_known(Wallet& wallet, const Group& group,
                                         const std::optional<std::string>& name);

// Stores the group, unless a newer roster is known, and the tracing key. Needs the wallet unlocked.
StoredGroup join_group(Wallet& wallet, const Membership& membership,
                       const std::optional<std::string>& name);
// The owner's records in the group, oldest first, revoked ones too.
std::vector<MemberRecord> memberships(Wallet& wallet, const StoredGroup& stored);

}  // namespace oneof::storage
