// How exported keys, backups and pens get their passphrase.
#pragma once

#include "api/keys.hpp"
#include "cli/common/session.hpp"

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

Bound<WithFilePassphrase> file_passphrase_option(
    const std::string& help = "The exported file's passphrase, if it is not the wallet's");
Bound<SecretExport> unencrypted_option();

// The passphrase for an exported file: that of --export-passphrase-file, else the wallet's, else a
// new one. Returns nothing with --unencrypted.
std::optional<SecretBytes> export_passphrase(Session& session, const SecretExport& arguments);
// Refuses to send an unencrypted secret anywhere but to a file.
storage::Output export_output(Session& session, const SecretExport& arguments);

// Calls `open` with the passphrase of --export-passphrase-file, or else with the wallet's if that
// is at hand, and then with what is typed.
void with_file_passphrase(Session& session, const WithFilePassphrase& arguments,
                          const std::function<void(const PassphraseSource&)>& open);
// The same for an `open` that has a result. Its errors name `path`.
template <class Open>
auto open_secret_file(Session& session, const WithFilePassphrase& arguments,
                      const std::string& path, Open open) {
  std::optional<decltype(open(PassphraseSource()))> opened;
  with_file_passphrase(session, arguments, [&](const PassphraseSource& passphrase) {
    opened = storage::naming_file(path, [&] { return open(passphrase); });
  });
  return std::move(opened).value();
}

}  // namespace oneof::cli
