// Which of someone's keys signs, and how well the other keys hide it.
#pragma once

#include "api/keys.hpp"

namespace oneof {

// Those of the owner's keys that could make a signature.
struct Candidates {
  std::string place;  // Where they are, as a person would say it.
  std::vector<KnownKey> keys;
  std::size_t members = 0;  // Of the ring or roster.

  [[nodiscard]] bool has_few_members() const { return members < 8; }
};

// Both throw if there is nobody to hide among. This one does not show where in the ring they are.
Candidates candidates_in(const Ring& ring, std::vector<KnownKey> own_keys);
// `memberships` are the owner's records in the group that they call `name`, oldest first. Throws
// if they have never joined, or were revoked.
Candidates candidates_in(const Group& group, const std::string& name,
                         std::span<const MemberRecord> memberships, std::vector<KnownKey> own_keys);

using SecretSource = std::function<SecretKey(const PublicKey&)>;
// Those that give the pen's name, of which there is at most one. Throws if there is none.
Candidates owners_of(const Pen& pen, Candidates candidates, const SecretSource& secret_of);

// The one that is `wanted`, or else the only one.
PublicKey choose_key(const Candidates& candidates, const std::optional<KnownKey>& wanted);
// The public side of the tracing key that goes with a candidate of a group.
PublicKey tracing_key_of(const PublicKey& member, std::span<const MemberRecord> memberships);

}  // namespace oneof
