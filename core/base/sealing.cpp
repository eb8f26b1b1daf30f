#include "core/base/sealing.hpp"

#include <sodium.h>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "oneof/error.hpp"

namespace oneof {
namespace {

constexpr std::size_t kNonceBytes = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
static_assert(kSealingOverhead == kNonceBytes + crypto_aead_xchacha20poly1305_ietf_ABYTES);
static_assert(sizeof(PassphraseHash::salt) == crypto_pwhash_SALTBYTES);

}  // namespace

Bytes seal(const SealingKey& key, ByteView plaintext, ByteView context) {
  start_sodium();
  Bytes sealed(plaintext.size() + kSealingOverhead);
  fill_random(ByteSpan(sealed).first(kNonceBytes));
  if (crypto_aead_xchacha20poly1305_ietf_encrypt(&sealed[kNonceBytes], nullptr, plaintext.data(),
                                                 plaintext.size(), context.data(), context.size(),
                                                 nullptr, sealed.data(), key.data()) != 0) {
    throw Error(ErrorCode::kSystem, "encryption failed");
  }
  return sealed;
}

std::optional<SecretBytes> unseal(const SealingKey& key, ByteView sealed, ByteView context) {
  start_sodium();
  if (sealed.size() < kSealingOverhead) return std::nullopt;
  SecretBytes plaintext(sealed.size() - kSealingOverhead);
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(
          plaintext.data(), nullptr, nullptr, &sealed[kNonceBytes], sealed.size() - kNonceBytes,
          context.data(), context.size(), sealed.data(), key.data()) != 0) {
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

SealingKey PassphraseHash::derive(ByteView passphrase) const {
  start_sodium();
  SecretBytes normal = to_nfc(text_of(passphrase));
  normal.reserve(1);  // libsodium takes no null pointer, even for no bytes.
  SealingKey key;
  if (crypto_pwhash(key.data(), key.size(), text_of(normal).data(), normal.size(), salt.data(),
                    passes, std::size_t{memory_kib} * 1024, crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw Error(ErrorCode::kSystem, "there is not enough memory to hash the passphrase");
  }
  return key;
}

}  // namespace oneof
