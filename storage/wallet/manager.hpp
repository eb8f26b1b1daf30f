// The manager's operations on a group. Those that change it need the wallet unlocked.
#pragma once

#include "storage/wallet/groups.hpp"

namespace oneof::storage {

// As load_group(), but throws unless the wallet's owner manages the group.
StoredGroup load_managed_group(Wallet& wallet, std::string_view name);
// The same, but it may have been handed over.
StoredGroup load_once_managed_group(Wallet& wallet, std::string_view name);
// Throws if the wallet was restored, and may therefore lack the newest roster.
void check_is_current(const StoredGroup& stored);

StoredGroup create_group(Wallet& wallet, std::string_view name, ThreadOptions options);
// As renew(). The wallet keeps the old tracing seeds, and drops the old manager's key.
StoredGroup renew_group(Wallet& wallet, std::string_view name, ThreadOptions options);
// Throws if the group has a new key that no backup holds. Call it before its file or a credential
// leaves the wallet.
void check_can_publish(Wallet& wallet, const StoredGroup& stored);

struct StoredIntake {
  StoredGroup stored;
  std::uint32_t previous_roster = 0;
  std::vector<Enrolled> members;  // One for each applicant.
  bool drew_seed = false;         // No backup has it yet.
};
// One new roster for all who are not members yet, or none if all are.
StoredIntake admit_members(Wallet& wallet, std::string_view name,
                           std::span<const Applicant> applicants, ThreadOptions options);
// Members are given by name or public key.
StoredGroup revoke_members(Wallet& wallet, std::string_view name,
                           std::span<const std::string> members, ThreadOptions options);

// As seal(). The group then carries the result.
Sealed extend_seal(Wallet& wallet, std::string_view name, const std::vector<Seal>& earlier,
                   std::size_t count, const Loader<SignedMessage>& load, const Sealing& options);

}  // namespace oneof::storage
