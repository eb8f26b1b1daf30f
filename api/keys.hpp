// Keys as a keystore and its user handle them.
#pragma once

#include "core/base/callbacks.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

struct KnownKey {
  std::string name;
  PublicKey public_key;
  bool is_own = false;
};

// A public key, in any case; nothing if `text` is something else, such as a name. Throws for a
// mistyped key and for a secret key, without repeating them.
std::optional<PublicKey> public_key_in(std::string_view text);
// Throws, without repeating it, if `text` looks like a secret key of ours or of another tool.
void check_not_secret(std::string_view text);

// Many times faster than calling public_key() on each.
std::vector<PublicKey> public_keys_of(std::span<const SecretKey> keys, ThreadOptions options);

struct ExportedKey {
  SecretKey key;
  std::string name;
};

// The binary form of a key's file: in clear if there is no passphrase.
SecretBytes export_key(const ExportedKey& key, const std::optional<SecretBytes>& passphrase);
ExportedKey import_key(ByteView binary, const PassphraseSource& passphrase);
// The same for a pen.
SecretBytes export_pen(const Pen& pen, const std::optional<SecretBytes>& passphrase);
Pen import_pen(ByteView binary, const PassphraseSource& passphrase);

// A digest of `text` in hexadecimal, which nobody can recognise without the key.
std::string keyed_fingerprint(const SecretKey& key, std::string_view text);

}  // namespace oneof
