// What a group's manager does to their wallet. All but list_openings() need it unlocked.
#pragma once

#include "group/opening.hpp"
#include "storage/wallet_groups.hpp"

namespace oneof::storage {

// As load_group(), but throws unless the wallet's owner manages the group.
StoredGroup load_managed_group(Wallet& wallet, std::string_view name);

StoredGroup create_group(Wallet& wallet, std::string_view name, const Compute& compute);

// One new roster for all who are not members yet, or none if all are. The caller has checked the
// requests. The tracing keys are stored with it, so a credential can be issued at any later time.
StoredGroup admit_members(Wallet& wallet, std::string_view name,
                          std::span<const group::JoinRequest> requests, const Compute& compute);
// Members are given by name or public key.
StoredGroup revoke_members(Wallet& wallet, std::string_view name,
                           std::span<const std::string> members, const Compute& compute);

// The place in the group's records of the current member with this name or public key.
std::size_t find_member(const StoredGroup& group, std::string_view member);
group::Admission admission_of(Wallet& wallet, const group::Entry& entry);

struct OpeningRecord {
  std::string member;
  group::Entry entry;
  std::uint32_t roster = 0;
  Digest message;
  std::string time;  // UTC, as in RFC 3339.
  std::string reason;
};

inline constexpr std::size_t kMaxReasonBytes = 1024;

// Finds the signer of a verified signature. The opening is on record before anyone learns it.
OpeningRecord open_signature(Wallet& wallet, const StoredGroup& group, const group::Roster& roster,
                             const group::Signature& signature, const std::string& reason,
                             const Compute& compute);
std::vector<OpeningRecord> list_openings(Wallet& wallet, const StoredGroup& group);

}  // namespace oneof::storage
