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

struct GroupRows {
  std::string name;
  PublicKey manager;
  std::vector<RosterSummary> rosters;  // By number.
  std::vector<MemberRecord> records;   // By tracing key.
  Bytes proof;                         // The manager's signature.
};

std::string group_id_of(const PublicKey& manager);
GroupRows rows_of(const Group& group);

// These two are for rows that were checked when they were stored, so they leave the manager's
// signature to check_signature(). They throw kMalformed for damage that is cheap to see.
Group group_of(GroupRows rows);
// The group as it was when that roster was the newest, with the signature that it had then.
Group group_until(const Group& group, std::uint32_t roster, ByteView proof);
void check_signature(const Group& group, ThreadOptions options);

// The two halves of Group::decode(), for a verifier who may want another roster than the newest.
Group read_group(ByteView binary, ThreadOptions options);
void check_newest_roster(const Group& group, ThreadOptions options);

}  // namespace oneof
