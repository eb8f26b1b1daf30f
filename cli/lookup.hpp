// What the words KEY, RING, GROUP and SIGNATURE of the command line stand for.
#pragma once

#include "api/rings.hpp"
#include "cli/session.hpp"
#include "storage/wallet_groups.hpp"
#include "storage/wallet_keys.hpp"

namespace oneof::cli {

// A public key, or the name of a key or contact.
PublicKey public_key_named(Session& session, const std::string& word);
// One of the wallet's own keys, by name or public key.
KnownKey own_key_named(Session& session, const std::string& word);

NamedKeys read_key_list(Session& session, const std::string& path);
// A ring file, or the name of a ring in the wallet.
NamedKeys ring_members_named(Session& session, const std::string& word);
Ring build_ring(Session& session, const std::vector<PublicKey>& keys);
Ring ring_named(Session& session, const std::string& word);

// The wallet's keys and contacts that are in the ring, if there is a wallet. Anyone can invent keys
// and put names on them, so this also reports how many of the ring's keys are unknown.
std::map<PublicKey, KnownKey> report_known_keys(Session& session, const Ring& ring);

// Checks the manager's signature.
Group read_group_file(Session& session, const std::string& path);

// The name of a group in the wallet, or a group file.
struct NamedGroup {
  Group group;
  bool is_file = false;
};
NamedGroup group_named(Session& session, const std::string& word);

// The path of the signature of the message `file`: `given`, or else the one beside it.
std::string signature_path(const std::optional<std::string>& given, const std::string& file);
Option signature_option(Count count = Count::kOptional);
// With its message, if that is attached. Several threads may call it.
Signature read_signature(const std::string& path);

// Warns of each name that several keys have.
void warn_of_shared_names(Session& session, const NamedKeys& members);

// The fields ring_id and members.
void report_ring(Session& session, const Ring& ring);
// The fields group_id, roster and members.
Json group_fields(const Group& group, std::uint32_t roster);

}  // namespace oneof::cli
