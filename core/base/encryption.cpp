#include "core/base/encryption.hpp"

#include <sodium.h>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "oneof/error.hpp"

namespace oneof {
namespace {

constexpr std::size_t kNonceBytes = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
static_assert(kEncryptionOverhead == kNonceBytes + crypto_aead_xchacha20poly1305_ietf_ABYTES);
static_assert(sizeof(PassphraseHash::salt) == crypto_pwhash_SALTBYTES);

}  // namespace

Bytes encrypt(const EncryptionKey& key, ByteView plaintext, ByteView context) {
  start_sodium();
  Bytes encrypted(plaintext.size() + kEncryptionOverhead);
  fill_random(ByteSpan(encrypted).first(kNonceBytes));
  if (crypto_aead_xchacha20poly1305_ietf_encrypt(&encrypted[kNonceBytes], nullptr, plaintext.data(),
                                                 plaintext.size(), context.data(), context.size(),
                                                 nullptr, encrypted.data(), key.data()) != 0) {
    throw Error(ErrorCode::kSystem, "encryption failed");
  }
  return encrypted;
}

std::optional<SecretBytes> decrypt(const EncryptionKey& key, ByteView encrypted, ByteView context) {
  start_sodium();
  if (encrypted.size() < kEncryptionOverhead) return std::nullopt;
  SecretBytes plaintext(encrypted.size() - kEncryptionOverhead);
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(
          plaintext.data(), nullptr, nullptr, &encrypted[kNonceBytes],
          encrypted.size() - kNonceBytes, context.data(), context.size(), encrypted.data(),
          key.data()) != 0) {
    return std::nullopt;
  }
  return plaintext;
}

PassphraseHash PassphraseHash::with_fresh_salt() {
  PassphraseHash hash;
  fill_random(hash.salt);
  return hash;
}

void PassphraseHash::fields(Fields& list) {
  list.u32("passes", passes);
  list.u32("memory_kib", memory_kib);
  list.base64("salt", salt);
  list.on_reading([&] {
    if (passes > kMaxPasses || memory_kib > kMaxMemoryKiB) {
      throw Error(ErrorCode::kOverLimit,
                  "it asks for a passphrase hash that costs more than 10 passes over 1 GiB");
    }
    if (passes < crypto_pwhash_OPSLIMIT_MIN || memory_kib < crypto_pwhash_MEMLIMIT_MIN / 1024) {
      throw_malformed("its passphrase hash has an impossible cost");
    }
  });
}

EncryptionKey PassphraseHash::derive(ByteView passphrase) const {
  start_sodium();
  SecretBytes normal = to_nfc(text_of(passphrase));
  normal.reserve(1);  // libsodium takes no null pointer, even for no bytes.
  EncryptionKey key;
  if (crypto_pwhash(key.data(), key.size(), text_of(normal).data(), normal.size(), salt.data(),
                    passes, std::size_t{memory_kib} * 1024, crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw Error(ErrorCode::kSystem, "there is not enough memory to hash the passphrase");
  }
  return key;
}

}  // namespace oneof
