#include "core/base/public_encryption.hpp"

#include <sodium.h>

#include "core/base/random.hpp"

namespace oneof {

static_assert(kPublicEncryptionOverhead == crypto_box_SEALBYTES);

Recipient Recipient::from_seed(ByteView seed) {
  start_sodium();
  Recipient recipient;
  crypto_box_seed_keypair(recipient.key.data(), recipient.secret.data(),
                          seed.first(crypto_box_SEEDBYTES).data());
  return recipient;
}

std::optional<SecretBytes> Recipient::decrypt(ByteView encrypted) const {
  if (encrypted.size() <= kPublicEncryptionOverhead) return std::nullopt;
  SecretBytes plaintext(encrypted.size() - kPublicEncryptionOverhead);
  if (crypto_box_seal_open(plaintext.data(), encrypted.data(), encrypted.size(), key.data(),
                           secret.data()) != 0)
    return std::nullopt;
  return plaintext;
}

std::optional<SecretBytes> encrypt_to(const RecipientKey& key, ByteView plaintext) {
  start_sodium();
  // Never in place: libsodium 1.0.18 would garble the text, and report success.
  SecretBytes encrypted(plaintext.size() + kPublicEncryptionOverhead);
  if (crypto_box_seal(encrypted.data(), plaintext.data(), plaintext.size(), key.data()) != 0)
    return std::nullopt;
  return encrypted;
}

}  // namespace oneof
