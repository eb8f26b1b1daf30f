#include "storage/wallet_backup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "storage/output.hpp"
#include "storage/schema.hpp"
#include "storage/wallet_groups.hpp"
#include "storage/wallet_keys.hpp"
#include "storage/wallet_manager.hpp"
#include "storage/wallet_rings.hpp"

namespace oneof::storage {
namespace {

// Keeps the wallet at `path` under a second name while `image` takes its place, so that at every
// moment a whole wallet stands there. Returns that name.
std::string replace_wallet(const std::string& path, ByteView image) {
  std::optional<Database> old;
  try {
    // This recovers from a crash, and keeps other writers out until the end.
    old = Database::open(path);
    old->execute("BEGIN IMMEDIATE");
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kWalletDamaged) throw;
  }
  std::string aside;
  for (int number = 1; aside.empty() || exists(aside); ++number) {
    aside = path + ".replaced-" + std::to_string(number);
  }
  // Reading the file would drop the lock, so copy it only where there are no hard links.
  if (linkat(AT_FDCWD, path.c_str(), AT_FDCWD, aside.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    Output::unguarded(aside, false)
        .write(read_file(path, 4 * kBulkyFileLimit), Output::Readers::kOwner);
  }
  try {
    Wallet::install(path, image, true, aside + "-journal");
  } catch (const Error&) {
    // Only if the old wallet still stands at `path` too.
    std::error_code ignored;
    if (std::filesystem::equivalent(path, aside, ignored)) std::filesystem::remove(aside, ignored);
    throw;
  }
  return aside;
}

}  // namespace

Inventory check_wallet(Wallet& wallet, const Options& options) {
  const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
  check_structure(wallet.database());
  if (!wallet.has_passphrase()) wallet.unlock({});
  if (wallet.is_unlocked()) wallet.check_secrets();
  const std::vector<RingListing> rings = list_rings(wallet);
  for (const RingListing& ring : rings) load_ring(wallet, ring.name);
  const std::vector<std::string> groups = list_groups(wallet);
  for (const std::string& name : groups) {
    const StoredGroup stored = load_group(wallet, name);
    check_group(wallet, stored, options);
    load_seal(wallet, stored, options);
  }
  return {list_keys(wallet).size(), list_contacts(wallet).size(), rings.size(), groups.size()};
}

SecretBytes back_up(Wallet& wallet, const std::optional<SecretBytes>& passphrase,
                    const Options& options) {
  SecretBytes image;
  {
    const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
    check_wallet(wallet, options);
    image = wallet.database().image();
  }
  return wrap_backup(image, passphrase);
}

Restored restore(const std::string& path, ByteView backup, const PassphraseSource& passphrase,
                 bool replace, const Options& options) {
  if (exists(path) && !replace) {
    throw MendableError(ErrorCode::kAlreadyExists, Trouble::kWalletInTheWay,
                        "there is a wallet at " + path);
  }
  SecretBytes image = unwrap_backup(backup, passphrase);
  Restored restored;
  try {
    Wallet wallet(Database::in_memory(image));
    restored.inventory = check_wallet(wallet, options);
    mark_groups_restored(wallet);
    image = wallet.database().image();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kWalletDamaged) throw;
    throw_malformed("the wallet inside the backup is damaged");
  }
  if (replace && exists(path)) {
    restored.previous_wallet = replace_wallet(path, image);
  } else {
    Wallet::install(path, image, false, path + ".replaced-journal");
  }
  return restored;
}

}  // namespace oneof::storage
