#include "cli/common/secret_export.hpp"

namespace oneof::cli {
namespace {

constexpr const char* kFileOption = "--export-passphrase-file";

}  // namespace

Bound<WithFilePassphrase> file_passphrase_option(const std::string& help) {
  return {&WithFilePassphrase::passphrase_file, {kFileOption, "PATH", help}};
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
    session.unlocked_wallet();  // Checks the passphrase. A typo would lock the file for good.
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

void with_file_passphrase(Session& session, const WithFilePassphrase& arguments,
                          const std::function<void(const PassphraseSource&)>& open) {
  const auto& file = arguments.passphrase_file;
  if (!file && session.has_wallet_passphrase()) {
    try {
      return open([&] { return session.wallet_passphrase(); });
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kWrongPassphrase) throw;
      if (session.passphrase_file())
        throw MendableError(error.code(), Trouble::kFilePassphrase, error.what());
      session.report.note(
          "The wallet's passphrase does not open the file, which keeps the one that it was written "
          "with.");
    }
  }
  session.with_more_tries(file, [&] {
    open([&] {
      return session.secret_from(file, "the file's passphrase",
                                 std::string("--passphrase-file or ") + kFileOption);
    });
  });
}

}  // namespace oneof::cli
