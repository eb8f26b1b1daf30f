// What the commands say about lists of SSH keys.
#pragma once

#include "cli/common/option.hpp"
#include "cli/common/report.hpp"
#include "oneof/signatures.hpp"

namespace oneof::cli {

// Throws if one of these options, which need oneof keys, was given.
void refuse_with_ssh_keys(std::initializer_list<Given> options);

// "2 keys (SHA256:..., SHA256:... ana@laptop)", with the names that `ring` gives them.
std::string ssh_keys_in_words(std::span<const SshPublicKey> keys, const SshRing& ring);

// Which keys came and went between a signature and the verifier's list.
std::string ssh_list_mismatch(const Facts& signature, const SshRing& ring);

// The fields ring_id, members and post_quantum.
void report_ring(Report& report, const SshRing& ring);
// The same, and each key with its name.
void show_ssh_list(Report& report, const SshRing& ring);

}  // namespace oneof::cli
