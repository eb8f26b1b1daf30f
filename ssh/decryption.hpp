// Takes the passphrase off a private key, with libssh. Neither libsodium nor OpenSSL has OpenSSH's
// bcrypt_pbkdf.
#pragma once

#include "core/base/callbacks.hpp"

namespace oneof::ssh {

// Ask this first: libssh 0.10 crashes on a key under AES-GCM or ChaCha20-Poly1305.
bool can_decrypt(std::string_view cipher);

// The text of the same key in clear, which stays in memory.
SecretBytes decrypted(SecretBytes text, const PassphraseSource& passphrase);

}  // namespace oneof::ssh
