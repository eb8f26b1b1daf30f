/// Rings of the Ed25519 keys that people already use for SSH.
///
/// Their signatures are NOT post-quantum: a quantum computer could forge one, though not find its
/// signer. They have no scopes, pen names, co-signing, polls or groups.
#pragma once

#include "oneof/keys.hpp"

namespace oneof {

struct ONEOF_EXPORT SshPublicKey {
  std::array<std::uint8_t, 32> bytes{};

  /// "SHA256:...", as `ssh-keygen -l` prints it.
  [[nodiscard]] std::string fingerprint() const;
  friend auto operator<=>(const SshPublicKey&, const SshPublicKey&) = default;
};

/// Wiped when its last copy goes.
class ONEOF_EXPORT SshKey {
 public:
  /// From the file of a private key, such as ~/.ssh/id_ed25519. The passphrase is used byte for
  /// byte. A key that has one needs libssh to be installed.
  static SshKey decode(std::string_view file, std::string_view passphrase = {});
  [[nodiscard]] SshPublicKey public_key() const;

 private:
  friend struct Internals;
  SshKey() = default;
  std::shared_ptr<const struct SshKeyState> state_;
};

/// A set of 1 to 65,536 keys. Order and repeats make no difference.
class ONEOF_EXPORT SshRing {
 public:
  /// From authorized_keys, allowed_signers, a code host's list, or several of these joined. Keys
  /// that cannot sign here are left out, which `warnings` then says.
  static SshRing decode(std::string_view file, std::vector<std::string>* warnings = nullptr,
                        ThreadOptions options = {});

  [[nodiscard]] std::string id() const;  ///< In hexadecimal.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<SshPublicKey> keys() const;  ///< In ascending order.
  /// The comment or principal that the list gives a key, or "". Names are no part of the id.
  [[nodiscard]] std::string name_of(const SshPublicKey& key) const;

 private:
  friend struct Internals;
  SshRing() = default;
  std::shared_ptr<const struct SshRingState> state_;
};

/// Whether a file is for SshRing::decode(), and not for Ring::decode().
[[nodiscard]] ONEOF_EXPORT bool is_ssh_list(std::string_view file);

}  // namespace oneof
