#include "api/ssh.hpp"

#include "api/internals.hpp"
#include "core/base/constant_time.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text_file.hpp"
#include "formats/json.hpp"
#include "formats/ssh_list.hpp"
#include "ssh/private_key.hpp"

namespace oneof {
namespace {

bool has_key(const SshRing& ring, const ssh::PublicKey& key) {
  return ct::find(std::span(Internals::of(ring).list.keys), key).found != 0;
}

}  // namespace

const std::size_t kSshKeyFileLimit = ssh::kMaxPrivateKeyBytes;

void add_quantum_caution(nlohmann::json& fields) {
  fields["post_quantum"] = false;
  fields["caution"] = kNotPostQuantum;
}

std::string SshPublicKey::fingerprint() const { return ssh::fingerprint_of({bytes}); }

SshKey import_ssh_key(SecretBytes file, const PassphraseSource& passphrase) {
  return Internals::wrap<SshKey>(
      SshKeyState{ssh::read_private_key(text_of(decode_text(std::move(file))), passphrase)});
}

SshKey SshKey::decode(std::string_view file, std::string_view passphrase) {
  if (file.size() > kSshKeyFileLimit)
    throw Error(ErrorCode::kOverLimit, "an SSH private key has at most 64 KiB");
  return import_ssh_key(copy_of(file), [passphrase] {
    if (passphrase.empty())
      throw Error(ErrorCode::kPassphraseNeeded, "this SSH key has a passphrase");
    return copy_of(passphrase);
  });
}

SshPublicKey SshKey::public_key() const { return {Internals::of(*this).key.public_key.bytes}; }

SshRing read_ssh_list(SecretBytes file, const Warn& warn, ThreadOptions options) {
  return Internals::wrap<SshRing>(
      SshRingState{formats::parse_ssh_list(std::move(file), warn, compute_of(options).threads)});
}

SshRing SshRing::decode(std::string_view file, std::vector<std::string>* warnings,
                        ThreadOptions options) {
  return read_ssh_list(copy_of(file), warn_into(warnings), options);
}

std::string SshRing::id() const { return to_hex(ssh::ring_id(Internals::of(*this).list.keys)); }

std::size_t SshRing::size() const { return Internals::of(*this).list.keys.size(); }

std::vector<SshPublicKey> SshRing::keys() const {
  return wrap_keys(Internals::of(*this).list.keys);
}

std::string SshRing::name_of(const SshPublicKey& key) const {
  const ssh::KeyList& list = Internals::of(*this).list;
  const auto found = std::ranges::lower_bound(list.keys, ssh::PublicKey{key.bytes});
  if (found == list.keys.end() || found->bytes != key.bytes) return "";
  return list.names[static_cast<std::size_t>(found - list.keys.begin())];
}

bool is_ssh_list(const SecretBytes& file) { return formats::is_ssh_list(file); }

bool is_ssh_list(std::string_view file) { return is_ssh_list(copy_of(file)); }

void check_can_hide(const SshRing& ring) { ssh::check_ring_size(ring.size()); }

bool has_private_key(const SshRing& ring, const SecretBytes& file) {
  return has_key(ring, ssh::public_half_of(text_of(decode_text(file))));
}

bool has_public_key(const SshRing& ring, SecretBytes file) {
  const ssh::KeyList own = formats::parse_ssh_list(std::move(file), warn_into(nullptr), 1);
  return has_key(ring, own.keys.front());
}

std::vector<SshPublicKey> keys_only_in(std::span<const SshPublicKey> first,
                                       std::span<const SshPublicKey> second) {
  std::vector<SshPublicKey> only;
  std::ranges::set_difference(first, second, std::back_inserter(only));
  return only;
}

Signature sign(const SshKey& key, const SshRing& ring, const Message& message,
               ThreadOptions options) {
  return wrap_signature({ssh::sign(Internals::of(key).key, Internals::of(ring).list.keys,
                                   {message.sha256}, compute_of(options).threads)});
}

}  // namespace oneof
