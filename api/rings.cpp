#include "api/rings.hpp"

#include <set>
#include <sstream>

#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "core/base/similar_text.hpp"
#include "core/base/text_file.hpp"
#include "formats/ring_file.hpp"

namespace oneof {
namespace {

NamedKeys members_in(formats::NamedList list) {
  if (list.carrier.empty())
    return {wrap_keys(list.keys), std::move(list.names), list.has_rows_for_names};
  const formats::KindOfFile& kind = formats::kind_of(list.carrier);
  const std::string_view file = text_of(list.carrier);
  if (formats::holds<ring::PublishedRing>(kind)) return members_of(PublishedRing::decode(file));
  NamedKeys members;
  if (formats::holds<group::GroupFile>(kind)) members.group = Group::decode(file);
  members.keys = members.group ? members.group->members() : Poll::decode(file).ring().keys();
  std::ranges::sort(members.keys);
  members.names.resize(members.keys.size());
  return members;
}

}  // namespace

NamedKeys members_of(const PublishedRing& list, std::optional<std::uint32_t> roster) {
  NamedKeys members{.keys = {}, .names = {}, .published = list};
  for (Member& member : list.members(roster)) members.push_back(member.key, std::move(member.name));
  return members;
}

Ring::Ring(const std::vector<PublicKey>& keys, ThreadOptions options)
    : Ring(Internals::wrap<Ring>(
          RingState{std::make_shared<const ring::Ring>(unwrap_keys(keys), compute_of(options))})) {}

NamedKeys read_ring_file(SecretBytes file, const Warn& warn, const Progress& progress,
                         const std::vector<std::string>& name_columns) {
  return members_in(formats::parse_ring_file(std::move(file), warn, progress, name_columns));
}

NamedKeys read_ring_keys(SecretBytes file, const Warn& warn, const Progress& progress) {
  return members_in(formats::keys_in_ring_file(std::move(file), warn, progress));
}

void warn_of_keys_beside_armor(const SecretBytes& file, const Warn& warn) {
  formats::warn_of_keys_beside_armor(file, warn);
}

Ring Ring::decode(std::string_view file, std::vector<std::string>* warnings,
                  ThreadOptions options) {
  const Warn warn = warn_into(warnings);
  // The caller may go on to show the names, and only reading them tells if they may be garbled.
  const std::vector<PublicKey> keys = is_read_as_windows_1252(bytes_of(file))
                                          ? read_ring_file(copy_of(file), warn).keys
                                          : read_ring_keys(copy_of(file), warn).keys;
  Ring ring(keys, options);
  warn_of_zero_key(ring, warn);
  return ring;
}

SecretBytes write_ring_file(const Ring& ring, std::vector<std::string> names,
                            std::optional<Encoding> encoding) {
  const ring::Ring& built = ring_of(ring);
  names.resize(built.keys().size());
  formats::KeyList members{{built.keys().begin(), built.keys().end()}, std::move(names)};
  if (!encoding) return copy_of(formats::format_ring_file(members, built.id()));
  const Bytes binary = formats::KeyRingFile{built.summary(), std::move(members)}.encode();
  return formats::to_encoding(binary, *encoding);
}

std::string Ring::encode(Encoding encoding) const {
  return std::string(text_of(write_ring_file(*this, {}, encoding)));
}

std::string Ring::id() const { return to_hex(ring_of(*this).id()); }

std::vector<PublicKey> Ring::keys() const { return wrap_keys(ring_of(*this).keys()); }

std::size_t Ring::size() const { return ring_of(*this).keys().size(); }

bool Ring::contains_var(const PublicKey& key) const {
  return std::ranges::binary_search(ring_of(*this).keys(), ring::PublicKey{key.bytes});
}

void Ring::check_is_safe() const { ring_of(*this).refuse_zero_key(); }

void warn_of_zero_key(const Ring& ring, const Warn& warn) {
  try {
    ring.check_is_safe();
  } catch (const Error& refusal) {
    warn(refusal.what());
  }
}

void check_contacts(const NamedKeys& members, std::span<const KnownKey> contacts) {
  if (contacts.empty()) return;
  SimilarTexts absent;
  SimilarTexts present;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const bool is_member = std::ranges::binary_search(members.keys, contacts[i].public_key);
    (is_member ? present : absent).add(contacts[i].name, i);
  }
  const auto check = [&](const PublicKey& key, std::string_view name) {
    const auto found = absent.find(name);
    if (!found || present.find(name)) return;
    throw MendableError(ErrorCode::kContactConflict, Trouble::kContactConflict,
                        "the name of your contact '" + contacts[*found].name +
                            "' is given to the key " + key.to_string() + ", and their own key " +
                            contacts[*found].public_key.to_string() + " is missing");
  };
  for (std::size_t i = 0; i < members.names.size(); ++i) {
    check(members.keys[i], members.names[i]);
    if (!members.has_rows_for_names) continue;
    // We do not know which cell of the row is the name, so each is compared.
    std::istringstream row(members.names[i]);
    for (std::string cell; std::getline(row, cell, ',');) check(members.keys[i], cell);
  }
}

Digest checksum_of(std::span<const PublicKey> keys) {
  ring::check_member_count(keys.size());
  return sha256(bytes_of(keys));
}

NamedKeys keys_only_in(const NamedKeys& first, const NamedKeys& second) {
  NamedKeys only;
  for (std::size_t i = 0; i < first.keys.size(); ++i) {
    if (!std::ranges::binary_search(second.keys, first.keys[i]))
      only.push_back(first.keys[i], first.names[i]);
  }
  return only;
}

std::vector<Renaming> renamings(const NamedKeys& before, const NamedKeys& after) {
  std::vector<Renaming> found;
  for (std::size_t i = 0; i < before.keys.size(); ++i) {
    const auto place = std::ranges::lower_bound(after.keys, before.keys[i]);
    if (place == after.keys.end() || *place != before.keys[i]) continue;
    const std::string& name = after.names[static_cast<std::size_t>(place - after.keys.begin())];
    if (!name.empty() && !before.names[i].empty() && name != before.names[i])
      found.push_back({*place, before.names[i], name});
  }
  return found;
}

std::vector<std::string> shared_names(const NamedKeys& members) {
  SimilarTexts names;
  std::set<std::size_t> firsts;
  std::vector<std::string> shared;
  for (std::size_t i = 0; i < members.names.size(); ++i) {
    const auto first = names.add(members.names[i], i);
    if (first && firsts.insert(*first).second) shared.push_back(members.names[i]);
  }
  return shared;
}

std::string RingId::id() const { return to_hex(Internals::of(*this).id); }

RingId RingId::parse(std::string_view hex) {
  return Internals::wrap<RingId>(RingIdState{ring::RingId::from(pasted_digest(hex, "a ring id"))});
}

}  // namespace oneof
