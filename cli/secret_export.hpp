// How exported keys, backups and pens get their passphrase.
#pragma once

#include "api/letters.hpp"
#include "cli/session.hpp"

namespace oneof::cli {

struct WithFilePassphrase {
  std::optional<std::string> passphrase_file;
};

struct SecretExport : WithFilePassphrase {
  std::string output;
  bool unencrypted = false;
};

struct SecretImport : WithFilePassphrase {
  std::string file;
};

Bound<WithFilePassphrase> file_passphrase_option();
Bound<SecretExport> unencrypted_option();

// That of --export-passphrase-file, else the wallet's, else a new one. None with --unencrypted.
std::optional<SecretBytes> export_passphrase(Session& session, const SecretExport& arguments);
// Secrets in clear go only to a file.
storage::Output export_output(Session& session, const SecretExport& arguments);
PassphraseSource import_passphrase(Session& session, const WithFilePassphrase& arguments);

// Reads the file now. The function that it returns opens it, which may take a passphrase.
std::function<Pen()> pen_in_file(Session& session, const std::string& path,
                                 const WithFilePassphrase& arguments);

}  // namespace oneof::cli
