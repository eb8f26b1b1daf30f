#include "cli/common/secret_export.hpp"
#include "storage/wallet/backup.hpp"
#include "storage/wallet/file.hpp"
#include "storage/wallet/unsaved.hpp"

namespace oneof::cli {
namespace {

struct Init {
  bool no_passphrase = false;
};

struct Passwd : Init {
  std::optional<std::string> new_passphrase_file;
};

std::optional<SecretBytes> chosen_passphrase(Session& session, const Init& arguments,
                                             const std::optional<std::string>& file,
                                             const std::string& option) {
  if (!arguments.no_passphrase) {
    return session.new_passphrase(file, option + ", or pass --no-passphrase");
  }
  session.report.warn("with no passphrase, anyone who can read the wallet's file can sign as you");
  return std::nullopt;
}

void report_inventory(Session& session, const std::string& lead,
                      const storage::Inventory& inventory) {
  session.report["wallet"] = session.wallet_path();
  session.report["keys"] = inventory.keys;
  session.report["contacts"] = inventory.contacts;
  session.report["rings"] = inventory.rings;
  session.report["groups"] = inventory.groups;
  session.report.say(fmt::format("{}: {}, {}, {}, {}.", lead, counted(inventory.keys, "key"),
                                 counted(inventory.contacts, "contact"),
                                 counted(inventory.rings, "ring"),
                                 counted(inventory.groups, "group")));
}

// Returns whether there was anything to warn of.
bool warn_of_exposure(Session& session) {
  const std::vector<std::string> exposures = storage::exposures_of(session.wallet_path());
  for (const std::string& exposure : exposures) session.report.warn(exposure);
  return !exposures.empty();
}

void init(Session& session, const Init& arguments) {
  not_with({"--no-passphrase", arguments.no_passphrase},
           {"--passphrase-file", session.globals.passphrase_file});
  const std::string path = session.wallet_path();
  if (storage::exists(path)) {
    throw Error(ErrorCode::kAlreadyExists, path +
                                               " exists. If it is your wallet, you need no other; "
                                               "to make another, give --wallet PATH");
  }
  storage::Wallet::create(
      path, chosen_passphrase(session, arguments, session.passphrase_file(), "--passphrase-file"));
  session.note_new_wallet();
  warn_of_exposure(session);
  session.report["wallet"] = path;
  session.report.say("Made the wallet " + path + ". Next: `oneof key new NAME`.");
}

// Unlocks the wallet if it can, so that the check covers the secrets too.
void unlock_if_possible(Session& session) {
  try {
    session.unlocked_wallet();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kPassphraseNeeded) throw;
    session.report.warn("the secret keys were not checked; that takes --passphrase-file");
  }
}

void wallet_check(Session& session) {
  unlock_if_possible(session);
  session.terminal.working_on("Checking the wallet");
  const storage::Inventory inventory = storage::check_wallet(session.wallet(), session.options);
  report_inventory(session,
                   warn_of_exposure(session) ? "The wallet is undamaged, but open to other users"
                                             : "The wallet is undamaged",
                   inventory);
  session.report["secrets_checked"] = session.wallet().is_unlocked();
}

void wallet_passwd(Session& session, const Passwd& arguments) {
  const auto& file = arguments.new_passphrase_file;
  not_with({"--no-passphrase", arguments.no_passphrase}, {"--new-passphrase-file", file});
  storage::Wallet& wallet = session.unlocked_wallet();
  const auto passphrase = chosen_passphrase(session, arguments, file, "--new-passphrase-file");
  if (passphrase && !wallet.has_passphrase()) {
    session.report.warn(
        "your keys were stored on this disk without a passphrase, so traces of them may remain "
        "there");
  }
  session.terminal.working_on("Changing the passphrase");
  wallet.change_passphrase(passphrase);
  session.report.say(
      "Changed the passphrase. Backups, key files, pens and replaced wallets keep the old "
      "one.");
}

void wallet_backup(Session& session, const SecretExport& arguments) {
  const auto passphrase = export_passphrase(session, arguments);
  const storage::Output output = export_output(session, arguments);
  unlock_if_possible(session);
  session.terminal.working_on("Backing up");
  const storage::Backup backup = storage::back_up(session.wallet(), passphrase, session.options);
  session.write(output, backup.file, storage::Output::Readers::kOwner);
  try {
    storage::mark_saved(session.wallet(), backup.new_keys);
  } catch (const Error& error) {
    // A wallet that cannot be written to must still be backed up.
    session.report.note(std::string("The wallet could not note this backup: ") + error.what());
  }
  session.report["path"] = output.path();
  session.report["encrypted"] = passphrase.has_value();
  session.report.say("Wrote the backup " + output.path() + ".");
}

void wallet_restore(Session& session, const SecretImport& arguments) {
  const std::string& path = arguments.file;
  const SecretBytes backup = session.read_document(path, "backup", kBulkyFileLimit);
  session.terminal.working_on("Restoring");
  const storage::Restored restored =
      open_secret_file(session, arguments, path, [&](const auto& passphrase) {
        return storage::restore(session.wallet_path(), backup, passphrase, session.globals.force,
                                session.options);
      });
  session.note_new_wallet();
  warn_of_exposure(session);
  report_inventory(session, "Restored", restored.inventory);
  if (!restored.has_passphrase)
    session.report.warn(
        "the restored wallet has no passphrase; set one with `oneof wallet passwd`");
  for (const std::string& name : restored.managed_groups) {
    session.report.note(
        "To manage '" + name +
        "' again, import its newest published file. If the group was renewed since this backup, "
        "only a later backup can manage it.");
  }
  if (restored.previous_wallet) {
    session.report["previous_wallet"] = *restored.previous_wallet;
    session.report.say("The wallet that was there is kept as " + *restored.previous_wallet + ".");
  }
}

}  // namespace

Commands wallet_commands() {
  const Bound<Init> no_passphrase{&Init::no_passphrase,
                                  {"--no-passphrase", "", "Leave the wallet without a passphrase"}};
  return {
      command("init", "Make a new wallet", "oneof init", {no_passphrase}, init),
      {"wallet",
       "Check, back up and restore the wallet",
       "oneof wallet backup -o wallet.backup",
       {}},
      command("wallet check", "Check the whole wallet for damage", "oneof wallet check",
              wallet_check),
      command("wallet passwd", "Change the wallet's passphrase", "oneof wallet passwd",
              {{&Passwd::new_passphrase_file,
                {"--new-passphrase-file", "PATH", "Take the new passphrase from its first line"}},
               no_passphrase},
              wallet_passwd),
      command("wallet backup", "Write an encrypted copy of everything in the wallet",
              "oneof wallet backup -o wallet.backup",
              {{&SecretExport::output, output_option("The backup")},
               file_passphrase_option(),
               unencrypted_option()},
              wallet_backup),
      command("wallet restore", "Restore a backup; with --force, set the present wallet aside",
              "oneof wallet restore wallet.backup",
              {{&SecretImport::file, {"FILE", "", "The backup"}}, file_passphrase_option()},
              wallet_restore),
  };
}

}  // namespace oneof::cli
