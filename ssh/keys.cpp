#include "ssh/keys.hpp"

#include <sodium.h>

#include "core/base/encoding.hpp"
#include "core/base/random.hpp"
#include "core/hash/transcript.hpp"

namespace oneof::ssh {

SecretKey SecretKey::from_seed(ByteView seed) {
  start_sodium();
  SecretKey key;
  SecretBytes pair(crypto_sign_ed25519_SECRETKEYBYTES);
  crypto_sign_ed25519_seed_keypair(key.public_key.data(), pair.data(),
                                   seed.first(crypto_sign_ed25519_SEEDBYTES).data());
  // An X25519 secret is the same clamped half of the seed's hash that Ed25519 multiplies by.
  SecretBytes wide(crypto_core_ed25519_NONREDUCEDSCALARBYTES);
  crypto_sign_ed25519_sk_to_curve25519(wide.data(), pair.data());
  crypto_core_ed25519_scalar_reduce(key.scalar.data(), wide.data());
  wipe_stack();
  return key;
}

bool is_usable(const PublicKey& key) {
  start_sodium();
  return crypto_core_ed25519_is_valid_point(key.data()) == 1;
}

std::string fingerprint_of(const PublicKey& key) {
  Writer blob;
  for (const ByteView part : {bytes_of(kKeyType), ByteView(key)}) {
    blob.u32(part.size());
    blob.bytes(part);
  }
  std::string digest(text_of(to_base64_var(sha256(blob.written()))));
  std::erase(digest, '=');
  return "SHA256:" + digest;
}

Digest ring_id(std::span<const PublicKey> keys) {
  return Transcript("ssh ring id").add("keys", bytes_of(keys)).finish();
}

PublicKey take_public_key(Reader& in) {
  Reader point(take_string(in));
  const auto key = point.value<PublicKey>();
  point.expect_end();
  return key;
}

}  // namespace oneof::ssh
