#include "api/keys.hpp"

#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/hash/transcript.hpp"
#include "formats/envelope.hpp"
#include "formats/key_text.hpp"

namespace oneof {

std::optional<PublicKey> public_key_in(std::string_view text) {
  const auto key = formats::parse_public_key(text);
  return key ? std::optional(PublicKey{key->bytes}) : std::nullopt;
}

void check_not_secret(std::string_view text) { formats::check_not_secret(text); }

PublicKey PublicKey::parse(std::string_view text) {
  const auto key = public_key_in(text);
  if (!key) throw_malformed("that is not a public key");
  return *key;
}

std::string PublicKey::to_string() const { return ring::to_text({bytes}); }

SecretKey SecretKey::generate() { return wrap_key(ring::generate_key()); }

PublicKey SecretKey::public_key() const {
  return {ring::public_key_of(Internals::of(*this).key).bytes};
}

std::vector<PublicKey> public_keys_of(std::span<const SecretKey> keys, ThreadOptions options) {
  std::vector<ring::SecretKey> unwrapped;
  unwrapped.reserve(keys.size());
  for (const SecretKey& key : keys) unwrapped.push_back(Internals::of(key).key);
  return wrap_keys(ring::public_keys_of(unwrapped, compute_of(options)));
}

SecretBytes export_key(const ExportedKey& key, const std::optional<SecretBytes>& passphrase) {
  return formats::export_key({Internals::of(key.key).key, key.name}, passphrase);
}

ExportedKey import_key(ByteView binary, const PassphraseSource& passphrase) {
  formats::NamedKey named = formats::import_key(binary, passphrase);
  return {wrap_key(named.key), std::move(named.name)};
}

std::string SecretKey::encode(std::string_view name, std::string_view passphrase) const {
  const SecretBytes checked = checked_passphrase(passphrase);
  return encoded(export_key({*this, normalized_name(name)}, checked), Encoding::kArmor);
}

SecretKey SecretKey::decode(std::string_view file, std::string_view passphrase) {
  const auto given = [passphrase] { return copy_of(passphrase); };
  return import_key(formats::to_binary(copy_of(file), formats::kSecretKeyKind), given).key;
}

SecretKey SecretKey::from_bytes(std::span<const std::uint8_t, 32> bytes) {
  return wrap_key(Reader(bytes).value<ring::SecretKey>());
}

void SecretKey::to_bytes(std::span<std::uint8_t, 32> bytes) const {
  put(bytes, Internals::of(*this).key);
}

std::string keyed_fingerprint(const SecretKey& key, std::string_view text) {
  return to_hex(Transcript("keyed fingerprint")
                    .add("key", Internals::of(key).key)
                    .add("text", bytes_of(text))
                    .finish());
}

}  // namespace oneof
