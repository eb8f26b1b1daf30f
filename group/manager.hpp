// How a manager makes one roster after another (spec 8.2).
#pragma once

#include "group/group_file.hpp"

namespace oneof::group {

// A group with the empty roster 0.
History found_group(std::string_view name, const ring::PublicKey& manager);

using TracingSeed = ring::SecretKey;

// The tracing key of a member who joins in the roster `joined` (spec 8.7).
ring::SecretKey tracing_key_of(const TracingSeed& seed, const GroupId& group,
                               const ring::PublicKey& member, std::uint32_t joined);

// Adds a roster with these members too, and returns their tracing keys, in the same order. No
// member can foresee theirs, so nobody chooses their own leaf.
std::vector<ring::SecretKey> admit(History& history, std::span<const ring::PublicKey> members,
                                   const Compute& compute,
                                   const TracingSeed& seed = ring::generate_key());

// The tracing keys of the records that these seeds give, each checked against its record.
std::vector<ring::SecretKey> recover_tracing_keys(const History& history,
                                                  std::span<const TracingSeed> seeds,
                                                  const Compute& compute);

// Adds a roster without these members.
void revoke(History& history, std::span<const ring::PublicKey> members, const Compute& compute);

// Adds a roster in which `next_key` manages and each member has a new tracing key from `seed`.
void renew(History& history, const ring::SecretKey& manager, const ring::PublicKey& next_key,
           const TracingSeed& seed, const Compute& compute);

// A whole group from one trusted dealer, as in the paper. The dealer can sign as any member.
struct DealtGroup {
  ring::SecretKey manager;
  GroupFile file;
  // Both in the order of roster 1's entries.
  std::vector<ring::SecretKey> tracing_keys;
  std::vector<ring::SecretKey> member_keys;
};

DealtGroup deal_group(std::string_view name, std::size_t size, const Compute& compute);

}  // namespace oneof::group
