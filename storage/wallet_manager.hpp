// What a group's manager does to their wallet. Whatever changes it needs it unlocked.
#pragma once

#include "oneof/groups.hpp"
#include "storage/wallet_groups.hpp"

namespace oneof::storage {

// As load_group(), but throws unless the wallet's owner manages the group.
StoredGroup load_managed_group(Wallet& wallet, std::string_view name);
// The same, but it may have been handed over.
StoredGroup load_once_managed_group(Wallet& wallet, std::string_view name);
// Throws if the wallet was restored, and may therefore lack the newest roster.
void check_is_current(const StoredGroup& stored);

StoredGroup create_group(Wallet& wallet, std::string_view name, const Options& options);
// Draws a new tracing seed for later admissions.
StoredGroup renew_seed(Wallet& wallet, std::string_view name);

// A current member, with what their credential carries.
struct Enrolled : NamedRecord {
  SecretKey tracing_key;
};
// Throws if the wallet lacks a tracing key.
std::vector<Enrolled> with_tracing_keys(Wallet& wallet, const StoredGroup& stored,
                                        std::span<const NamedRecord> members,
                                        const Options& options);

struct Intake {
  StoredGroup stored;
  std::uint32_t previous_roster = 0;
  std::vector<Enrolled> members;  // One for each applicant.
  bool drew_seed = false;         // No backup has it yet.
};
// One new roster for all who are not members yet, or none if all are.
Intake admit_members(Wallet& wallet, std::string_view name, std::span<const Applicant> applicants,
                     const Options& options);
// Members are given by name or public key.
StoredGroup revoke_members(Wallet& wallet, std::string_view name,
                           std::span<const std::string> members, const Options& options);

// The newest seal that the wallet has made, checked.
std::optional<Seal> load_seal(Wallet& wallet, const StoredGroup& stored, const Options& options);
// As seal(), with the wallet's own seal among the earlier ones. The result takes its place.
Sealed extend_seal(Wallet& wallet, std::string_view name, std::vector<Seal> earlier,
                   std::size_t count, const std::function<SignedMessage(std::size_t)>& load,
                   const Options& options);

}  // namespace oneof::storage
