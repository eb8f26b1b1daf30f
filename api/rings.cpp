#include "api/rings.hpp"

#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "formats/ring_file.hpp"

namespace oneof {

Ring::Ring(const std::vector<PublicKey>& keys, const Options& options)
    : Ring(Internals::wrap<Ring>(
          RingState{std::make_shared<const ring::Ring>(unwrap_keys(keys), compute_of(options))})) {}

NamedKeys read_ring_file(SecretBytes file, const Warn& warn, const Progress& progress) {
  formats::KeyList list = formats::parse_ring_file(std::move(file), warn, progress);
  return {wrap_keys(list.keys), std::move(list.names)};
}

std::vector<PublicKey> read_ring_keys(SecretBytes file, const Warn& warn,
                                      const Progress& progress) {
  return wrap_keys(formats::keys_in_ring_file(std::move(file), warn, progress));
}

void warn_of_keys_beside_armor(const SecretBytes& file, const Warn& warn) {
  formats::warn_of_keys_beside_armor(file, warn);
}

Ring Ring::decode(std::string_view file, std::vector<std::string>* warnings,
                  const Options& options) {
  const auto warn = [warnings](const std::string& line) {
    if (warnings != nullptr) warnings->push_back(line);
  };
  const std::vector<PublicKey> keys = read_ring_keys(copy_of(file), warn);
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

std::size_t size_of(const Ring& ring) { return ring_of(ring).keys().size(); }

bool contains_var(const Ring& ring, const PublicKey& key) {
  return std::ranges::binary_search(ring_of(ring).keys(), ring::PublicKey{key.bytes});
}

void check_is_safe(const Ring& ring) { ring_of(ring).refuse_zero_key(); }

void warn_of_zero_key(const Ring& ring, const Warn& warn) {
  try {
    check_is_safe(ring);
  } catch (const Error& refusal) {
    warn(refusal.what());
  }
}

void check_contacts(const NamedKeys& members, std::span<const KnownKey> contacts) {
  std::map<std::string, const KnownKey*> absent;
  for (const KnownKey& contact : contacts) {
    if (!std::ranges::binary_search(members.keys, contact.public_key))
      absent.emplace(folded(contact.name), &contact);
  }
  if (absent.empty()) return;
  for (std::size_t i = 0; i < members.names.size(); ++i) {
    const auto found = absent.find(folded(members.names[i]));
    if (found == absent.end()) continue;
    throw MendableError(ErrorCode::kContactConflict, Trouble::kContactConflict,
                        "the ring gives the name of your contact '" + found->second->name +
                            "' to the key " + members.keys[i].to_string() +
                            ", and lacks their key " + found->second->public_key.to_string());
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

std::vector<std::string> shared_names(const NamedKeys& members) {
  std::vector<std::pair<std::string, std::size_t>> names;
  for (std::size_t i = 0; i < members.names.size(); ++i) {
    if (!members.names[i].empty()) names.emplace_back(folded(members.names[i]), i);
  }
  std::ranges::sort(names);
  std::vector<std::string> shared;
  for (std::size_t i = 1; i < names.size(); ++i) {
    const bool is_second =
        names[i].first == names[i - 1].first && (i == 1 || names[i].first != names[i - 2].first);
    if (is_second) shared.push_back(members.names[names[i].second]);
  }
  return shared;
}

RingId RingId::parse(std::string_view hex) {
  RingIdState state;
  if (!from_hex(hex, state.id)) throw_malformed("a ring id has 64 hexadecimal digits");
  return Internals::wrap<RingId>(state);
}

}  // namespace oneof
