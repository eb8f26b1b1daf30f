// A group taken apart into rows and put together again, as a keystore needs it.
#pragma once

#include "core/base/bytes.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

struct RosterRow {
  std::uint32_t members = 0;
  Digest root;
  Digest contents;
  std::uint32_t day = 0;  // 0 if it has none.
  Bytes key_change;       // Empty unless the manager's key changes in this roster.
};

struct GroupRows {
  std::string name;
  PublicKey founder;
  std::vector<RosterRow> rosters;     // By number.
  std::vector<MemberRecord> records;  // By tracing key.
  Bytes proof;                        // The manager's signature.
  std::vector<Bytes> seals;
};

std::string group_id_of(const PublicKey& founder);
GroupRows rows_of(const Group& group);

// The rows were checked when they were stored, so these two functions skip the manager's signature;
// check_signature() checks it. They throw kMalformed for damage that is cheap to detect.
Group group_of(GroupRows rows);
// The group as it was when that roster was the newest, with the signature that it had then.
Group group_until(const Group& group, std::uint32_t roster, ByteView proof);
void check_signature(const Group& group, ThreadOptions options);

}  // namespace oneof
