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

// The rows were checked when they were stored, so these two functions skip the manager's signature;
// check_signature() checks it. They throw kMalformed for damage that is cheap to detect.
Group group_of(GroupRows rows);
// The group as it was when that roster was the newest, with the signature that it had then.
Group group_until(const Group& group, std::uint32_t roster, ByteView proof);
void check_signature(const Group& group, ThreadOptions options);

// The two steps of Group::decode(). A verifier who wants an older roster skips the second, which
// builds the newest roster's tree.
Group read_group(ByteView binary, ThreadOptions options);
void check_newest_roster(const Group& group, ThreadOptions options);

}  // namespace oneof
