// What the words KEY, RING and GROUP of the command line stand for.
#pragma once

#include "cli/session.hpp"
#include "storage/wallet_groups.hpp"
#include "storage/wallet_keys.hpp"

namespace oneof::cli {

// A public key, or the name of a key or contact.
ring::PublicKey public_key_named(Session& session, const std::string& word);
// One of the wallet's own keys, by name or public key.
storage::KnownKey own_key_named(Session& session, const std::string& word);

storage::KeyList read_key_list(Session& session, const std::string& path);
// A ring file, or the name of a ring in the wallet.
storage::KeyList ring_members_named(Session& session, const std::string& word);
ring::Ring build_ring(Session& session, std::vector<ring::PublicKey> keys);
ring::Ring ring_named(Session& session, const std::string& word);

// The wallet's keys and contacts that are in the ring, if there is a wallet. Anyone can invent keys
// and put names on them, so this also reports how many of the ring's keys are unknown.
std::map<ring::PublicKey, storage::KnownKey> report_known_keys(Session& session,
                                                               const ring::Ring& ring);

// The name of a group in the wallet, or a group file, whose signature this checks.
struct NamedGroup {
  group::History history;
  bool is_file = false;
};
NamedGroup group_named(Session& session, const std::string& word);

// The fields ring_id and members.
void report_ring(Session& session, const ring::Ring& ring);
// The fields group_id, roster and members.
Json group_fields(const group::History& history, std::uint32_t roster);

}  // namespace oneof::cli
