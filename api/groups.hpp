// A group taken apart into rows and put together again, as a keystore needs it.
#pragma once

#include "core/base/bytes.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

inline constexpr std::uint32_t kMaxRosterNumber = 65'535;

struct RosterSummary {
  std::uint32_t members = 0;
  Digest root;
  Digest contents;
};

// One stay of one member.
struct MemberRecord {
  PublicKey tracing;
  PublicKey member;
  std::uint32_t joined = 0;   // The first roster with the two keys.
  std::uint32_t revoked = 0;  // The first one without them again, or 0.
};

struct GroupRows {
  std::string name;
  PublicKey manager;
  std::vector<RosterSummary> rosters;  // By number.
  std::vector<MemberRecord> records;   // By tracing key.
};

std::string group_id_of(const PublicKey& manager);
std::string name_of(const Group& group);
PublicKey manager_of(const Group& group);
RosterSummary summary_of(const Group& group, std::uint32_t roster);
std::vector<MemberRecord> records_of(const Group& group);
// The binary form of the manager's signature.
Bytes proof_of(const Group& group);

// For rows that were checked when they were stored. Nothing if the newest roster's members have
// changed since. The group lacks its manager's signature, and so cannot be encoded.
std::optional<Group> group_of(GroupRows rows);
// The group as it was when that roster was the newest, also without a signature.
Group group_until(const Group& group, std::uint32_t roster);
// Throws unless `proof` is the manager's signature of the group.
Group with_proof(const Group& group, ByteView proof, const Options& options);

// As Group::decode(), but a roster is checked against its members only when it is used.
Group read_group(ByteView binary, const Options& options);

}  // namespace oneof
