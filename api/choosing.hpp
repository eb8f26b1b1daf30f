// Chooses which of the user's keys signs.
#pragma once

#include "api/keys.hpp"

namespace oneof {

// A smaller ring draws a warning.
inline constexpr std::size_t kFewMembers = 8;

// The user's keys that could make a given signature.
struct Candidates {
  std::string place;  // For messages, such as "the ring".
  std::vector<KnownKey> keys;
  std::size_t members = 0;  // Of the ring or roster.

  [[nodiscard]] bool has_few_members() const { return members < kFewMembers; }
};

// Both functions throw if there is nobody to hide among. This one takes the same time wherever the
// user's keys are in the ring.
Candidates candidates_in(const Ring& ring, std::vector<KnownKey> own_keys);
// `memberships` are the owner's records in the group that they call `name`, oldest first. Throws
// if they have never joined, or were revoked.
Candidates candidates_in(const Group& group, const std::string& name,
                         std::span<const MemberRecord> memberships, std::vector<KnownKey> own_keys);

using SecretSource = std::function<SecretKey(const PublicKey&)>;
// The candidate that owns the pen; there is at most one. Throws if there is none.
Candidates owners_of(const Pen& pen, Candidates candidates, const SecretSource& secret_of);

// Returns the `wanted` key if it is a candidate. Without a wish, returns the only candidate.
PublicKey choose_key(const Candidates& candidates, const std::optional<KnownKey>& wanted);
// The public tracing key of a present member.
PublicKey tracing_key_of(const PublicKey& member, std::span<const MemberRecord> memberships);

}  // namespace oneof
