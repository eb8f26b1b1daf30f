// Authenticated encryption and passphrase hashing, from libsodium.
#pragma once

#include <optional>

#include "core/base/fields.hpp"
#include "core/base/secret.hpp"

namespace oneof {

using EncryptionKey = Secret<Bytes32<struct EncryptionKeyTag>>;

inline constexpr std::size_t kEncryptionOverhead = 24 + 16;

// XChaCha20-Poly1305: a random nonce, the ciphertext, the tag. `context` is authenticated too.
Bytes encrypt(const EncryptionKey& key, ByteView plaintext, ByteView context);
std::optional<SecretBytes> decrypt(const EncryptionKey& key, ByteView encrypted, ByteView context);

// The cost and salt of Argon2id.
struct PassphraseHash {
  // A file cannot ask for more than this.
  static constexpr std::uint32_t kMaxPasses = 10;
  static constexpr std::uint32_t kMaxMemoryKiB = 1024 * 1024;

  std::uint32_t passes = 3;
  std::uint32_t memory_kib = 256 * 1024;
  std::array<std::uint8_t, 16> salt{};

  static PassphraseHash with_fresh_salt();
  void fields(Fields& list);

  // Hashes normal form C, so that it does not matter how a keyboard spells an accent.
  [[nodiscard]] EncryptionKey derive(ByteView passphrase) const;
};

}  // namespace oneof
