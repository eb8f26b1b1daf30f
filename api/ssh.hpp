// What the command needs beyond the installed interface to sign with an SSH key.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/base/callbacks.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

// Every verdict on a signature by SSH keys says this.
inline constexpr std::string_view kNotPostQuantum =
    "SSH keys are not post-quantum: a quantum computer could forge this signature, though not find "
    "its signer";

// Adds the fields post_quantum and caution to the JSON object that describes such a signature.
void add_quantum_caution(nlohmann::json& fields);

extern const std::size_t kSshKeyFileLimit;

bool is_ssh_list(const SecretBytes& file);
SshRing read_ssh_list(SecretBytes file, const Warn& warn, ThreadOptions options);
// Throws if there is nobody to hide among.
void check_can_hide(const SshRing& ring);

// Whether the ring has the key in the file of a private key. It needs no passphrase, and takes the
// same time wherever the key is. Throws for any other file.
bool has_private_key(const SshRing& ring, const SecretBytes& file);
// The same for the file of a public key.
bool has_public_key(const SshRing& ring, SecretBytes file);

SshKey import_ssh_key(SecretBytes file, const PassphraseSource& passphrase);

// Both lists are in ascending order.
std::vector<SshPublicKey> keys_only_in(std::span<const SshPublicKey> first,
                                       std::span<const SshPublicKey> second);

}  // namespace oneof
