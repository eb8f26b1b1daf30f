// How exported keys and backups get their passphrase.
#pragma once

#include "cli/session.hpp"

namespace oneof::cli {

Option file_passphrase_option();
Option unencrypted_option();

// That of --export-passphrase-file, else the wallet's, else a new one. None with --unencrypted.
std::optional<SecretBytes> export_passphrase(Session& session);
// From -o. Secrets in clear go only to a file.
storage::Output export_output(Session& session);
storage::PassphraseSource import_passphrase(Session& session);

}  // namespace oneof::cli
