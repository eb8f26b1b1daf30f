// The file of a private key, as OpenSSH's PROTOCOL.key describes it.
#pragma once

#include "core/base/callbacks.hpp"
#include "ssh/keys.hpp"

namespace oneof::ssh {

inline constexpr std::size_t kMaxPrivateKeyBytes = std::size_t{64} * 1024;

// Both take text from decode_text(). For any file but that of an Ed25519 private key, they throw
// an error that says what it is.

// The public half, which is never encrypted.
PublicKey public_half_of(std::string_view text);
// The passphrase is used byte for byte, and is asked for only after all other checks.
SecretKey read_private_key(std::string_view text, const PassphraseSource& passphrase);

}  // namespace oneof::ssh
