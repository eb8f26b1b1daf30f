#include "cli/secret_export.hpp"

namespace oneof::cli {
namespace {

constexpr const char* kFileOption = "--export-passphrase-file";

}  // namespace

Bound<WithFilePassphrase> file_passphrase_option() {
  return {&WithFilePassphrase::passphrase_file,
          {kFileOption, "PATH", "The exported file's passphrase, if it is not the wallet's"}};
}

Bound<SecretExport> unencrypted_option() {
  return {&SecretExport::unencrypted, {"--unencrypted", "", "Do not encrypt the file"}};
}

std::optional<SecretBytes> export_passphrase(Session& session, const SecretExport& arguments) {
  const auto& file = arguments.passphrase_file;
  not_with({"--unencrypted", arguments.unencrypted}, {kFileOption, file});
  if (arguments.unencrypted) {
    session.report.warn("the file is not encrypted; guard it as you guard the wallet");
    return std::nullopt;
  }
  if (!file && session.wallet().has_passphrase()) {
    session.unlocked_wallet();  // Or a mistyped passphrase would lock the file for good.
    return session.wallet_passphrase();
  }
  return session.new_passphrase(file ? file : session.passphrase_file(),
                                std::string(kFileOption) + ", or pass --unencrypted");
}

storage::Output export_output(Session& session, const SecretExport& arguments) {
  storage::Output output = session.output(arguments.output);
  if (arguments.unencrypted && !output.is_file()) {
    throw_usage("a secret key is never printed in clear: use -o FILE");
  }
  return output;
}

PassphraseSource import_passphrase(Session& session, const WithFilePassphrase& arguments) {
  return [&session, file = arguments.passphrase_file] {
    if (!file && session.passphrase_file()) return session.wallet_passphrase();
    return session.secret_from(file, "the file's passphrase",
                               std::string("--passphrase-file or ") + kFileOption);
  };
}

std::function<Pen()> pen_in_file(Session& session, const std::string& path,
                                 const WithFilePassphrase& arguments) {
  return [path, binary = session.read_document(path),
          passphrase = import_passphrase(session, arguments)] {
    return storage::naming_file(path, [&] { return import_pen(binary, passphrase); });
  };
}

}  // namespace oneof::cli
