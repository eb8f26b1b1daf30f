#include "storage/wallet/wallet.hpp"

#include <cerrno>

#include "core/base/binary_fields.hpp"
#include "core/base/locked.hpp"
#include "core/base/random.hpp"
#include "storage/disk.hpp"
#include "storage/output.hpp"
#include "storage/wallet/file.hpp"
#include "storage/wallet/schema.hpp"

namespace oneof::storage {
namespace {

ByteView verifier_context() { return bytes_of(std::string_view("oneof wallet")); }

ByteView notes_context() { return bytes_of(std::string_view("oneof notes")); }

struct Lock {
  Bytes passphrase_hash;  // Empty if there is no passphrase.
  EncryptionKey key;

  static Lock fresh(const std::optional<SecretBytes>& passphrase) {
    if (!passphrase) return {{}, random_value<EncryptionKey>()};
    const PassphraseHash hash = PassphraseHash::with_fresh_salt();
    Writer out;
    write_fields(out, hash);
    return {out.finish(), hash.derive(*passphrase)};
  }

  void store(Database& database) const {
    database.change("REPLACE INTO lock VALUES (1, ?, ?, ?)", passphrase_hash,
                    passphrase_hash.empty() ? ByteView(key) : ByteView(),
                    encrypt(key, {}, verifier_context()));
  }
};

Query lock_row(Database& database) {
  Query row = database.prepare("SELECT passphrase_hash, bare_key, verifier FROM lock");
  if (!row.next()) throw_damaged("its lock is missing");
  return row;
}

bool fits_lock(Database& database, const EncryptionKey& key) {
  return decrypt(key, lock_row(database).bytes(2), verifier_context()).has_value();
}

std::optional<PassphraseHash> stored_hash(Database& database) {
  const Query row = lock_row(database);
  if (row.bytes(0).empty()) return std::nullopt;
  try {
    Reader in(row.bytes(0));
    const auto hash = read_fields<PassphraseHash>(in);
    in.expect_end();
    return hash;
  } catch (const Error& error) {
    throw_damaged(error.what());
  }
}

using KeyBytes = Secret<Bytes32<struct KeyBytesTag>>;

Bytes encrypt_secret(const EncryptionKey& key, const PublicKey& public_key,
                     const SecretKey& secret) {
  KeyBytes bytes;
  secret.to_bytes(bytes.bytes);
  return encrypt(key, bytes, public_key.bytes);
}

SecretKey decrypt_secret(const EncryptionKey& key, ByteView public_key, ByteView encrypted) {
  const auto bytes = decrypt(key, encrypted, public_key);
  if (!bytes || bytes->size() != KeyBytes::kSize) throw_damaged("a secret does not decrypt");
  return SecretKey::from_bytes(ByteView(*bytes).first<KeyBytes::kSize>());
}

// Padded with zeros, so that the length says little about the text.
void store_notes(Database& database, const EncryptionKey& key, std::string_view text) {
  constexpr std::size_t kPadding = std::size_t{16} << 10;
  SecretBytes padded(round_up(text.size(), kPadding));
  put(padded, bytes_of(text));
  database.change("REPLACE INTO notes VALUES (1, ?)", encrypt(key, padded, notes_context()));
}

Database open_existing(const std::string& path) {
  if (exists(path)) return Database::open(path);
  if (errno != ENOENT && errno != ENOTDIR) throw system_error("cannot use the wallet " + path);
  throw MendableError(ErrorCode::kNoWallet, Trouble::kNoWallet, "there is no wallet at " + path);
}

}  // namespace

void Wallet::create(const std::string& path, const std::optional<SecretBytes>& passphrase) {
  Database database = new_wallet_database();
  Lock::fresh(passphrase).store(database);
  install(path, database.image(), false, path + ".replaced");
}

void Wallet::install(const std::string& path, ByteView image, bool replace,
                     const std::string& aside) {
  Database::check_name(path);
  make_parent_folders(path);
  const std::string target = resolved(path);
  const PendingFile file(path, target, contents_of(image), 0600);
  Database::check_locks(file.temporary_path(), path);
  MovedSideFiles side_files;
  if (replace || !exists(path)) side_files.move(target, aside);
  file.put_in_place(replace);
  side_files.keep();
}

Wallet::Wallet(const std::string& path) : Wallet(open_existing(path)) {}

Wallet::Wallet(Database database) : database_(std::move(database)) {
  try {
    migrate(database_);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kWalletTooNew || error.code() == ErrorCode::kWalletBusy) throw;
    // If an older wallet cannot be migrated, because it is read-only, damaged or on a full disk, we
    // work on a migrated copy so that its keys stay usable.
    cannot_write_ = std::current_exception();
    database_ = migrated_copy(database_);
  }
}

void Wallet::write(const std::function<void()>& work) {
  if (cannot_write_) std::rethrow_exception(cannot_write_);
  Transaction transaction(database_, Transaction::Mode::kWrite);
  if (transaction.is_outermost()) check_structure(database_);
  work();
  transaction.commit();
  if (transaction.is_outermost()) was_changed_ = true;
}

bool Wallet::has_passphrase() { return stored_hash(database_).has_value(); }

void Wallet::unlock(const PassphraseSource& passphrase) {
  if (key_) return;
  const std::optional<PassphraseHash> hash = stored_hash(database_);
  const EncryptionKey key =
      hash ? hash->derive(passphrase()) : lock_row(database_).value<EncryptionKey>(1);
  if (!fits_lock(database_, key)) {
    if (!hash) throw_damaged("its lock is broken");
    throw Error(ErrorCode::kWrongPassphrase, "wrong passphrase");
  }
  key_ = locked_copy(key);
}

void Wallet::change_passphrase(const std::optional<SecretBytes>& passphrase) {
  const Lock lock = Lock::fresh(passphrase);
  // Allocated first, so that nothing can fail after the commit.
  const auto new_key = locked_copy(lock.key);
  write([&] {
    const EncryptionKey& old_key = current_key();
    std::vector<std::pair<PublicKey, Bytes>> reencrypted;
    for (Query rows = database_.prepare("SELECT public_key, sealed FROM secrets"); rows.next();) {
      const SecretKey secret = decrypt_secret(old_key, rows.bytes(0), rows.bytes(1));
      reencrypted.emplace_back(rows.key(0), encrypt_secret(lock.key, rows.key(0), secret));
    }
    Query update = database_.prepare("UPDATE secrets SET sealed = ? WHERE public_key = ?");
    for (const auto& [public_key, encrypted] : reencrypted)
      update.bind(encrypted, public_key).run();
    if (const std::string notes = private_notes(); !notes.empty())
      store_notes(database_, lock.key, notes);
    lock.store(database_);
  });
  key_ = new_key;
}

void Wallet::put_secrets(std::span<const PublicKey> public_keys, std::span<const SecretKey> keys) {
  write([&] {
    const EncryptionKey& key = current_key();
    Query insert = database_.prepare("INSERT OR IGNORE INTO secrets VALUES (?, ?)");
    for (std::size_t i = 0; i < keys.size(); ++i) {
      insert.bind(public_keys[i], encrypt_secret(key, public_keys[i], keys[i])).run();
    }
  });
}

std::vector<std::optional<SecretKey>> Wallet::find_secrets(std::span<const PublicKey> keys) {
  const Transaction snapshot(database_, Transaction::Mode::kRead);
  const EncryptionKey& key = current_key();
  std::vector<std::optional<SecretKey>> found(keys.size());
  Query row = database_.prepare("SELECT sealed FROM secrets WHERE public_key = ?");
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (row.bind(keys[i]).next()) found[i] = decrypt_secret(key, keys[i].bytes, row.bytes(0));
  }
  return found;
}

SecretKey Wallet::secret(const PublicKey& public_key) {
  const auto found = find_secrets({&public_key, 1}).front();
  if (!found) {
    throw Error(ErrorCode::kNotFound, "the wallet has no secret key for " + public_key.to_string());
  }
  return *found;
}

std::string Wallet::private_notes() {
  const Transaction snapshot(database_, Transaction::Mode::kRead);
  const EncryptionKey& key = current_key();
  Query row = database_.prepare("SELECT encrypted FROM notes");
  if (!row.next()) return "";
  const auto padded = decrypt(key, row.bytes(0), notes_context());
  if (!padded) throw_damaged("its private notes do not decrypt");
  return {padded->begin(), std::ranges::find(*padded, 0)};
}

void Wallet::set_private_notes(std::string_view text) {
  write([&] { store_notes(database_, current_key(), text); });
}

void Wallet::check_secrets() {
  const Transaction snapshot(database_, Transaction::Mode::kRead);
  const EncryptionKey& key = current_key();
  for (Query rows = database_.prepare("SELECT public_key, sealed FROM secrets"); rows.next();) {
    decrypt_secret(key, rows.bytes(0), rows.bytes(1));
  }
  private_notes();
}

const EncryptionKey& Wallet::current_key() {
  if (!key_) throw Error(ErrorCode::kPassphraseNeeded, "the wallet is locked");
  if (!fits_lock(database_, *key_)) {
    throw Error(ErrorCode::kWalletBusy,
                "another program has just changed the passphrase; try again");
  }
  return *key_;
}

}  // namespace oneof::storage
