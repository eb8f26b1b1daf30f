#include "storage/wallet_backup.hpp"

#include <cstdio>

#include "storage/output.hpp"
#include "storage/schema.hpp"
#include "storage/wallet_groups.hpp"
#include "storage/wallet_keys.hpp"
#include "storage/wallet_rings.hpp"

namespace oneof::storage {
namespace {

void check_group(Wallet& wallet, const std::string& name, const Compute& compute) {
  const StoredGroup group = load_group(wallet, name);
  try {
    load_group_file(wallet, group, group.history.newest()).check_signature(compute);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kSystem) throw;
    throw_damaged("the group '" + name + "' is not as its manager signed it");
  }
}

// Copies rather than moves, so that at every moment a whole wallet stands at `path`.
std::string set_aside(const std::string& path) {
  std::string aside;
  for (int number = 1; aside.empty() || exists(aside); ++number) {
    aside = path + ".replaced-" + std::to_string(number);
  }
  try {
    // Opening a wallet finishes the recovery from a crash, if it needs one and can.
    Database::open(path).integer("PRAGMA user_version");
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kWalletDamaged) throw;
  }
  Output::unguarded(aside, false)
      .write(read_file(path, 4 * kMaxBackupBytes), Output::Readers::kOwner);
  return aside;
}

}  // namespace

Inventory check_wallet(Wallet& wallet, const Compute& compute) {
  const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
  check_structure(wallet.database());
  wallet.has_passphrase();
  const std::vector<RingListing> rings = list_rings(wallet);
  for (const RingListing& ring : rings) load_ring(wallet, ring.name);
  const std::vector<std::string> groups = list_groups(wallet);
  for (const std::string& group : groups) check_group(wallet, group, compute);
  return {list_keys(wallet).size(), list_contacts(wallet).size(), rings.size(), groups.size()};
}

SecretBytes back_up(Wallet& wallet, const std::optional<SecretBytes>& passphrase,
                    const Compute& compute) {
  SecretBytes image;
  {
    const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
    check_wallet(wallet, compute);
    image = wallet.database().image();
  }
  SecretBytes backup = close_envelope(Kind::kBackup, image, passphrase);
  if (backup.size() > kMaxBackupBytes)
    throw Error(ErrorCode::kOverLimit, "a backup has at most 1 GiB");
  return backup;
}

Restored restore(const std::string& path, ByteView backup, const PassphraseSource& passphrase,
                 bool replace, const Compute& compute) {
  if (exists(path) && !replace) {
    throw Error(
        ErrorCode::kAlreadyExists,
        "there is a wallet at " + path + "; restore to another with --wallet, or add --force");
  }
  const SecretBytes image = open_envelope(Kind::kBackup, backup, passphrase);
  Restored restored;
  try {
    Wallet wallet(Database::in_memory(image));
    restored.inventory = check_wallet(wallet, compute);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kWalletDamaged) throw;
    throw_malformed("the wallet inside the backup is damaged");
  }
  make_parent_folders(path);
  if (exists(path)) restored.previous_wallet = set_aside(path);
  // SQLite would play an old journal back into the new wallet.
  const std::string journal = path + "-journal";
  const std::string parked = restored.previous_wallet.value_or(path + ".replaced") + "-journal";
  if (exists(journal) && std::rename(journal.c_str(), parked.c_str()) != 0) {
    throw system_error("cannot move " + journal);
  }
  Output::unguarded(path, replace).write(image, Output::Readers::kOwner);
  return restored;
}

}  // namespace oneof::storage
