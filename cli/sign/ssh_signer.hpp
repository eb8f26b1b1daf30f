// Signing for a list of SSH keys, which needs no wallet.
#pragma once

#include "cli/sign/signing.hpp"

namespace oneof::cli {

// Signs with the private key at `key_path`, or else with one in ~/.ssh that is in the list.
Signer ssh_signer(Session& session, const SshRing& ring,
                  const std::optional<std::string>& key_path);

}  // namespace oneof::cli
