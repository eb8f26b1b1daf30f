// How a manager makes one roster after another (spec 8.2).
#pragma once

#include "group/history.hpp"

namespace oneof::group {

// A group with the empty roster 0.
History found_group(std::string_view name, const ring::PublicKey& manager);

// Adds a roster with these members too, and returns their tracing keys, in the same order. The
// keys are drawn after the members chose theirs, so that nobody chooses their own leaf.
std::vector<ring::SecretKey> admit(History& history, std::span<const ring::PublicKey> members,
                                   const Compute& compute);

// Adds a roster without these members.
void revoke(History& history, std::span<const ring::PublicKey> members, const Compute& compute);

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
