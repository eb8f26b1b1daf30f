// What a client needs of a group beyond the public interface.
#pragma once

#include "core/base/bytes.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

inline constexpr std::uint32_t kMaxRosterNumber = 65'535;

// The two steps of Group::decode(). A verifier who wants an older roster skips the second, which
// builds the newest roster's tree.
Group read_group(ByteView binary, ThreadOptions options);
void check_newest_roster(const Group& group, ThreadOptions options);

// One of Group::records(), by its public tracing key.
std::optional<MemberRecord> record_with(const Group& group, const PublicKey& tracing);

}  // namespace oneof
