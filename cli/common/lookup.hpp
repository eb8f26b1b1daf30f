// What the words KEY, RING and SIGNATURE of the command line stand for.
#pragma once

#include "api/rings.hpp"
#include "cli/common/session.hpp"
#include "storage/wallet/keys.hpp"

namespace oneof::cli {

// Whether `word` means a file, and not an entry of the wallet. A file that someone sent must not
// stand in for the wallet's entry of the same name in silence.
bool means_file(Session& session, const std::string& word, const std::string& what,
                bool (*is_in_wallet)(storage::Wallet&, std::string_view));

// A public key, the name of a key or contact, or a file that holds one key.
PublicKey public_key_named(Session& session, const std::string& word);
// One of the wallet's own keys, given in any of those ways.
KnownKey own_key_named(Session& session, const std::string& word);

struct WithNameColumns {
  Words name_columns;
};

Bound<WithNameColumns> name_column_option();

NamedKeys read_key_list(Session& session, const std::string& path, const WithNameColumns& names);
// A ring file, or the name of a ring in the wallet.
NamedKeys ring_members_named(Session& session, const std::string& word,
                             const WithNameColumns& names);
// The same for the few commands that take a list of SSH keys too.
using AnyMembers = std::variant<NamedKeys, SshRing>;
AnyMembers any_members_named(Session& session, const std::string& word,
                             const WithNameColumns& names);
// For showing or changing a ring, which must work even if it is unsafe.
Ring build_ring(Session& session, const std::vector<PublicKey>& keys);
// For signing, verifying or voting. These throw for a ring that is unsafe or contradicts the
// wallet.
Ring ring_to_use(Session& session, const NamedKeys& members);
Ring ring_named(Session& session, const std::string& word);
// As any_members_named(), for signing and verifying. The members may lack names.
AnyMembers members_to_use(Session& session, const std::string& word);
// Throws if the ring contradicts a contact, or what the wallet knows of a published ring or a
// group.
void check_against_wallet(Session& session, const NamedKeys& members);

// The wallet's keys and contacts that are in the ring, if there is a wallet. Anyone can invent keys
// and put names on them, so this also reports how many of the ring's keys are unknown.
std::map<PublicKey, KnownKey> report_known_keys(Session& session, std::span<const PublicKey> ring);

// The path of the signature of the message `file`: `given`, or else the one beside it.
std::string signature_path(const std::optional<std::string>& given, const std::string& file);
Option signature_option(Count count = Count::kOptional);
// With its message, if that is attached. Several threads may call it.
Signature read_signature(const std::string& path);

// Warns of each name that several keys have, or that the names cannot show this.
void warn_of_shared_names(Session& session, const NamedKeys& members);

Option id_option(const std::string& what);

// The fields list_id, roster, roster_id and date.
void report_list(Session& session, const PublishedRing& list);
// The fields ring_id and members.
void report_ring(Session& session, const Ring& ring);

}  // namespace oneof::cli
