// The keystore: one SQLite file. Secrets are encrypted before SQLite sees them. The other files of
// this folder work on it, and each of their functions is atomic.
#pragma once

#include "core/base/callbacks.hpp"
#include "core/base/encryption.hpp"
#include "storage/wallet/database.hpp"

namespace oneof::storage {

class Wallet {
 public:
  // Fails if `path` exists. With no passphrase, the key to the secrets is kept beside them.
  static void create(const std::string& path, const std::optional<SecretBytes>& passphrase);

  // Puts a database file at `path`, or throws and changes nothing. Old side files at `path` are
  // renamed to belong to `aside`.
  static void install(const std::string& path, ByteView image, bool replace,
                      const std::string& aside);

  explicit Wallet(const std::string& path);
  explicit Wallet(Database database);

  Database& database() { return database_; }

  // One transaction: all of `work` or none of it. A damaged wallet is never written to.
  void write(const std::function<void()>& work);
  template <class Work>
  auto write_and_return(Work work) {
    std::optional<decltype(work())> result;
    write([&] { result = work(); });
    return std::move(*result);
  }

  // Whether a write() has been committed.
  [[nodiscard]] bool was_changed() const { return was_changed_; }

  bool has_passphrase();
  [[nodiscard]] bool is_unlocked() const { return key_ != nullptr; }
  // Asks `passphrase` only if the wallet has one. The functions below need this first.
  void unlock(const PassphraseSource& passphrase);
  // Encrypts every secret anew, so that the old passphrase opens nothing that is added later.
  void change_passphrase(const std::optional<SecretBytes>& passphrase);

  // Secret keys are filed by their public keys.
  void put_secrets(std::span<const PublicKey> public_keys, std::span<const SecretKey> keys);
  // Nothing for a key that is not there.
  std::vector<std::optional<SecretKey>> find_secrets(std::span<const PublicKey> keys);
  SecretKey secret(const PublicKey& public_key);
  // An encrypted text for private facts, such as the polls that the user voted in.
  std::string private_notes();
  void set_private_notes(std::string_view text);

  // Decrypts every secret.
  void check_secrets();

 private:
  // Throws if another program has changed the passphrase since unlock().
  const EncryptionKey& current_key();

  Database database_;
  std::exception_ptr cannot_write_;  // Why `database_` is only a copy, if it is.
  bool was_changed_ = false;
  std::shared_ptr<const EncryptionKey> key_;  // In locked memory.
};

}  // namespace oneof::storage
