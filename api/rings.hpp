// Rings with their members' names, as people keep them.
#pragma once

#include "api/keys.hpp"

namespace oneof {

// Each key has a name, which may be empty.
struct NamedKeys {
  std::vector<PublicKey> keys;
  std::vector<std::string> names;
  bool has_rows_for_names = false;  // No column held names, so whole rows serve as names.
  std::optional<PublishedRing> published = {};  // If the keys are one of its rosters.
  std::optional<Group> group = {};              // If they are its newest members.

  void push_back(const PublicKey& key, std::string name) {
    keys.push_back(key);
    names.push_back(std::move(name));
  }
};

NamedKeys members_of(const PublishedRing& list, std::optional<std::uint32_t> roster = {});

// Takes a ring file as text or in any of the three forms, and gives its keys in ascending order. A
// published ring or a group file gives its newest members, and a poll its voters.
// `name_columns` are the headings of the columns that hold a table's names.
NamedKeys read_ring_file(SecretBytes file, const Warn& warn, const Progress& progress = {},
                         const std::vector<std::string>& name_columns = {});
// The same for a reader that has no use for names. There may then be none.
NamedKeys read_ring_keys(SecretBytes file, const Warn& warn, const Progress& progress = {});
// For a reader of files of any kind: warns of a key that stands beside an armored ring.
void warn_of_keys_beside_armor(const SecretBytes& file, const Warn& warn);
// As text if there is no encoding. `names` follow the ring's keys; there may be none.
SecretBytes write_ring_file(const Ring& ring, std::vector<std::string> names,
                            std::optional<Encoding> encoding);

// Both lists are in ascending order.
NamedKeys keys_only_in(const NamedKeys& first, const NamedKeys& second);
struct Renaming {
  PublicKey key;
  std::string before;
  std::string after;
};
// The keys that both lists have under different names. A key without a name is not renamed.
std::vector<Renaming> renamings(const NamedKeys& before, const NamedKeys& after);
// The names that several keys have, in any spelling. One person with two keys has two votes.
std::vector<std::string> shared_names(const NamedKeys& members);
// Ring::check_is_safe() as a warning, for a ring that is only being read.
void warn_of_zero_key(const Ring& ring, const Warn& warn);
// Throws if a key of the ring has a contact's name, and the contact's own key is not in the ring.
void check_contacts(const NamedKeys& members, std::span<const KnownKey> contacts);

// A digest of a ring's sorted keys, by which a store notices damage. Throws past the limit.
Digest checksum_of(std::span<const PublicKey> keys);

}  // namespace oneof
