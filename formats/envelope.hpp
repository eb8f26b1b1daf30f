// The files that carry secrets: exported keys, backups, pens and handovers (spec 10).
#pragma once

#include <optional>

#include "core/base/callbacks.hpp"
#include "core/base/header.hpp"
#include "ring/pen.hpp"

namespace oneof::formats {

inline constexpr Kind kSecretKeyKind{10};
inline constexpr Kind kBackupKind{11};
inline constexpr Kind kHandoverKind{22};

// Encrypted, or with no passphrase in clear with a checksum.
SecretBytes close_envelope(Kind kind, ByteView contents,
                           const std::optional<SecretBytes>& passphrase);
SecretBytes open_envelope(Kind kind, ByteView file, const PassphraseSource& passphrase);
bool is_encrypted(ByteView envelope);

struct NamedKey {
  ring::SecretKey key;
  std::string name;
};

SecretBytes export_key(const NamedKey& key, const std::optional<SecretBytes>& passphrase);
NamedKey import_key(ByteView file, const PassphraseSource& passphrase);

SecretBytes export_pen(const ring::Pen& pen, const std::optional<SecretBytes>& passphrase);
ring::Pen import_pen(ByteView file, const PassphraseSource& passphrase);

}  // namespace oneof::formats
