#include "cli/secret_export.hpp"

namespace oneof::cli {
namespace {

constexpr const char* kFileOption = "--export-passphrase-file";

}  // namespace

Option file_passphrase_option() {
  return {kFileOption, "PATH", "The exported file's passphrase, if it is not the wallet's"};
}

Option unencrypted_option() { return {"--unencrypted", "", "Do not encrypt the file"}; }

std::optional<SecretBytes> export_passphrase(Session& session) {
  const auto file = session.arguments.optional(kFileOption);
  if (session.arguments.has("--unencrypted")) {
    if (file) throw_usage(std::string("--unencrypted does not go with ") + kFileOption);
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

storage::Output export_output(Session& session) {
  storage::Output output = session.output(session.arguments["--output"]);
  if (session.arguments.has("--unencrypted") && !output.is_file()) {
    throw_usage("a secret key is never printed in clear: use -o FILE");
  }
  return output;
}

storage::PassphraseSource import_passphrase(Session& session) {
  return [&session] {
    const auto file = session.arguments.optional(kFileOption);
    if (!file && session.passphrase_file()) return session.wallet_passphrase();
    return session.secret_from(file, "the file's passphrase",
                               std::string("--passphrase-file or ") + kFileOption);
  };
}

}  // namespace oneof::cli
