// Encryption to a public key that hides the sender: libsodium's sealed boxes, over X25519. It is
// not post-quantum.
#pragma once

#include <optional>

#include "core/base/secret.hpp"

namespace oneof {

using RecipientKey = Bytes32<struct RecipientKeyTag>;

inline constexpr std::size_t kPublicEncryptionOverhead = 32 + 16;

struct Recipient {
  // `seed` has 32 bytes.
  static Recipient from_seed(ByteView seed);

  // Gives nothing unless `encrypted` is for this recipient, and unchanged.
  [[nodiscard]] std::optional<SecretBytes> decrypt(ByteView encrypted) const;

  RecipientKey key;
  Secret<Bytes32<struct RecipientSecretTag>> secret;
};

// Gives nothing for a key of small order, which anyone could decrypt for.
std::optional<SecretBytes> encrypt_to(const RecipientKey& key, ByteView plaintext);

}  // namespace oneof
