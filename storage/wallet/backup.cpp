#include "storage/wallet/backup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "storage/disk.hpp"
#include "storage/output.hpp"
#include "storage/wallet/file.hpp"
#include "storage/wallet/groups.hpp"
#include "storage/wallet/keys.hpp"
#include "storage/wallet/rings.hpp"
#include "storage/wallet/schema.hpp"
#include "storage/wallet/unsaved.hpp"

namespace oneof::storage {
namespace {

// Opens the wallet, which recovers it from any crash, merges its side files into it, and locks out
// other writers. Returns nothing if it is too damaged for that.
std::optional<Database> held_for_replacing(const std::string& path) try {
  Database database = Database::open(path);
  // If another program has put it in WAL mode and still has it open, the wallet is busy.
  database.execute("PRAGMA journal_mode = DELETE; BEGIN IMMEDIATE");
  return database;
} catch (const Error& error) {
  if (error.code() != ErrorCode::kWalletDamaged) throw;
  return std::nullopt;
}

// Keeps the wallet at `path` under a second name while `image` takes its place, so that at every
// moment a whole wallet stands there. Returns that name.
std::string replace_wallet(const std::string& path, ByteView image) {
  std::optional<Database> old = held_for_replacing(path);
  std::string aside = name_for_replaced(path);
  if (linkat(AT_FDCWD, path.c_str(), AT_FDCWD, aside.c_str(), AT_SYMLINK_FOLLOW) == 0) {
    sync_folder_of(aside);
  } else {
    const SecretBytes copy = old ? old->file_contents() : read_file(path, 4 * kBulkyFileLimit);
    Output::unguarded(aside, false).write(copy, Output::Readers::kOwner);
  }
  const std::optional<Inode> old_file = inode_of(path);
  try {
    Wallet::install(path, image, true, aside);
  } catch (const Error&) {
    // A network disk may report a failure although the rename happened. So remove the second name
    // only if the old wallet is still in place.
    if (inode_of(path) == old_file) unlink(aside.c_str());
    throw;
  }
  return aside;
}

}  // namespace

Inventory check_wallet(Wallet& wallet, ThreadOptions options) {
  const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
  check_structure(wallet.database());
  if (!wallet.has_passphrase()) wallet.unlock({});
  if (wallet.is_unlocked()) wallet.check_secrets();
  const std::vector<RingListing> rings = list_rings(wallet);
  for (const RingListing& ring : rings) load_ring(wallet, ring.name, options);
  const std::vector<std::string> groups = list_groups(wallet);
  for (const std::string& name : groups) checked_group(wallet, load_group(wallet, name), options);
  return {list_keys(wallet).size(), list_contacts(wallet).size(), rings.size(), groups.size()};
}

Backup back_up(Wallet& wallet, const std::optional<SecretBytes>& passphrase,
               ThreadOptions options) {
  SecretBytes image;
  std::vector<PublicKey> new_keys;
  {
    const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
    check_wallet(wallet, options);
    image = wallet.database().image();
    new_keys = list_unsaved(wallet);
  }
  return {wrap_backup(image, passphrase), std::move(new_keys)};
}

Restored restore(const std::string& path, ByteView backup, const PassphraseSource& passphrase,
                 bool replace, ThreadOptions options) {
  if (exists(path) && !replace) {
    throw MendableError(ErrorCode::kAlreadyExists, Trouble::kWalletInTheWay,
                        "there is a wallet at " + path);
  }
  SecretBytes image = unwrap_backup(backup, passphrase);
  Restored restored;
  try {
    Wallet wallet(Database::in_memory(image));
    restored.inventory = check_wallet(wallet, options);
    wallet.write([&] {
      wallet.database().execute(
          "REPLACE INTO restored SELECT id FROM groups; UPDATE published SET is_restored = 1;"
          "DELETE FROM unsaved; DELETE FROM made_here");
    });
    image = wallet.database().image();
    restored.has_passphrase = wallet.has_passphrase();
    for (const std::string& name : list_groups(wallet)) {
      if (load_group(wallet, name).is_managed) restored.managed_groups.push_back(name);
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kWalletDamaged) throw;
    throw_malformed("the wallet inside the backup is damaged");
  }
  if (replace && exists(path)) {
    restored.previous_wallet = replace_wallet(path, image);
  } else {
    Wallet::install(path, image, false, path + ".replaced");
  }
  return restored;
}

}  // namespace oneof::storage
