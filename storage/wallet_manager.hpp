// What a group's manager does to their wallet. All but list_openings() need it unlocked.
#pragma once

#include "api/opening.hpp"
#include "storage/wallet_groups.hpp"

namespace oneof::storage {

// As load_group(), but throws unless the wallet's owner manages the group.
StoredGroup load_managed_group(Wallet& wallet, std::string_view name);

StoredGroup create_group(Wallet& wallet, std::string_view name, const Options& options);

// One new roster for all who are not members yet, or none if all are. The tracing keys are stored
// with it, so a credential can be issued at any later time.
StoredGroup admit_members(Wallet& wallet, std::string_view name,
                          std::span<const Applicant> applicants, const Options& options);
// Members are given by name or public key.
StoredGroup revoke_members(Wallet& wallet, std::string_view name,
                           std::span<const std::string> members, const Options& options);

struct OpeningRecord {
  std::string member;
  PublicKey public_key;
  std::uint32_t roster = 0;
  Message message;
  std::string time;  // UTC, as in RFC 3339.
  std::string reason;
};

// Puts an opening on record, which must happen before anyone learns its result.
OpeningRecord record_opening(Wallet& wallet, const StoredGroup& stored, const FoundSigner& signer,
                             std::uint32_t roster, const Message& message,
                             const std::string& reason);
std::vector<OpeningRecord> list_openings(Wallet& wallet, const StoredGroup& stored);

}  // namespace oneof::storage
