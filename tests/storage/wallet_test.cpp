// What the wallet says when SQLite fails, a row is missing, or a caller asks for too much.
#include <sqlite3.h>

#include "storage/files.hpp"
#include "storage/wallet/backup.hpp"
#include "storage/wallet/forgetting.hpp"
#include "storage/wallet/groups.hpp"
#include "storage/wallet/keys.hpp"
#include "storage/wallet/rings.hpp"
#include "storage/wallet/schema.hpp"
#include "tests/storage/scratch_folder.hpp"

namespace oneof::testing {
namespace {

// In memory, and still locked. It has no passphrase, and the key to its secrets is all zeros.
storage::Wallet bare_wallet() {
  storage::Database database = storage::new_wallet_database();
  database.change("INSERT INTO lock VALUES (1, NULL, ?, ?)", EncryptionKey(),
                  encrypt(EncryptionKey(), {}, bytes_of(std::string_view("oneof wallet"))));
  return storage::Wallet(std::move(database));
}

TEST_CASE("storage: each failure of SQLite has its own class") {
  storage::Database database = storage::Database::in_memory();
  database.execute("CREATE TABLE t (v UNIQUE); INSERT INTO t VALUES (1), (2)");
  CHECK_ERROR(kWalletDamaged, database.change("INSERT INTO t VALUES (1)"));
  CHECK_REFUSAL(kWalletDamaged, "row is missing", database.integer("SELECT v FROM t WHERE v = 3"));
  CHECK_REFUSAL(kSystem, "too big", database.integer("SELECT zeroblob(3000000000)"));
  {
    storage::Query reading = database.prepare("SELECT v FROM t");
    REQUIRE(reading.next());
    CHECK_REFUSAL(kWalletDamaged, "wrong size", reading.key(0));
    CHECK_ERROR(kWalletBusy, database.execute("DROP TABLE t"));
  }
  database.query("PRAGMA max_page_count = 4").run();
  CHECK_ERROR(kDiskFull, database.change("INSERT INTO t VALUES (?)", Bytes(100'000)));
  database.execute("PRAGMA query_only = ON");
  CHECK_REFUSAL(kSystem, "read-only", database.change("DELETE FROM t"));
  CHECK(database.integer("SELECT count(*) FROM t") == 2);
}

TEST_CASE("storage: SQLite's lack of memory is not taken for damage" *
          doctest::skip(sqlite3_compileoption_used("DEFAULT_MEMSTATUS=0") != 0)) {
  storage::Database database = storage::Database::in_memory();
  const Bytes image(4 << 20);
  sqlite3_hard_heap_limit64(sqlite3_memory_used() + (1 << 20));
  CHECK_THROWS_AS(database.integer("SELECT randomblob(4000000)"), std::bad_alloc);
  CHECK_THROWS_AS(storage::Database::in_memory(image), std::bad_alloc);
  sqlite3_hard_heap_limit64(0);
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: a missing wallet is told from one out of reach") {
  CHECK_ERROR(kNoWallet, storage::Wallet(make_file("file") + "/wallet.db"));
  std::filesystem::create_symlink("loop", at("loop"));
  CHECK_REFUSAL(kSystem, "cannot use the wallet", storage::Wallet(at("loop")));
  CHECK_REFUSAL(kSystem, "cannot use the wallet", storage::Database::open(at("absent")));
  CHECK(!storage::exists(at("absent")));
}

TEST_CASE("storage: a wallet gives no secret that is locked, absent or damaged") {
  storage::Wallet wallet = bare_wallet();
  const PublicKey key = SecretKey::generate().public_key();
  CHECK_ERROR(kPassphraseNeeded, wallet.secret(key));
  wallet.unlock({});
  CHECK_ERROR(kNotFound, wallet.secret(key));
  wallet.database().change("INSERT INTO secrets VALUES (?, ?)", key,
                           encrypt(EncryptionKey(), Bytes(31), key.bytes));
  CHECK_REFUSAL(kWalletDamaged, "does not decrypt", wallet.secret(key));
  wallet.database().execute("DELETE FROM lock");
  CHECK_REFUSAL(kWalletDamaged, "lock is missing", wallet.secret(key));
  wallet.database().execute("PRAGMA user_version = 0");
  CHECK_REFUSAL(kWalletDamaged, "not a oneof wallet", storage::migrate(wallet.database()));
}

TEST_CASE("storage: a name that is unknown, or is no text, finds nothing") {
  storage::Wallet wallet = bare_wallet();
  CHECK(!storage::has_ring(wallet, "\xff"));
  CHECK(!storage::has_group(wallet, "\xff"));
  CHECK_REFUSAL(kNotFound, "no ring named 'staff'", storage::load_ring(wallet, "staff"));
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: an onlooker's wallet holds a group, but no part in it") {
  const Dealt dealt = deal("board", 2);
  storage::Wallet wallet = bare_wallet();
  wallet.unlock({});
  const storage::StoredGroup stored = storage::store_group(wallet, dealt.group);
  CHECK_REFUSAL(kNotFound, "never imported", storage::checked_group(wallet, stored, {}, 0));

  const PublicKey contact = dealt.member_keys[0].public_key();
  storage::add_contacts(wallet, {{contact}, {"ana"}});
  CHECK_REFUSAL(kNotFound, "not a key of this wallet",
                storage::join_group(wallet, {dealt.group, contact, dealt.tracing_keys[0]}, {}));

  const storage::Restored restored = storage::restore(
      at("wallet.db"), storage::back_up(wallet, std::nullopt, {}).file, {}, true, {});
  CHECK(restored.inventory.groups == 1);
  CHECK(restored.managed_groups.empty());
  CHECK(std::ranges::equal(storage::entries_at(at("")), std::vector{at("wallet.db")}, {},
                           &storage::FolderEntry::path));

  using storage::Holdings;
  for (const auto count : {&Holdings::manager_keys, &Holdings::seeds, &Holdings::random_keys,
                           &Holdings::memberships, &Holdings::openings}) {
    Holdings agreed;
    agreed.*count = 1;
    CHECK_ERROR(kWalletBusy, storage::forget_group(wallet, "board", agreed));
  }
  wallet.database().execute("UPDATE rosters SET proof = NULL");
  CHECK_ERROR(kWalletDamaged, storage::load_group(wallet, "board"));
  storage::forget_group(wallet, "board", {});
  CHECK(storage::list_groups(wallet).empty());
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: a backup that is damaged or too new is not restored") {
  const auto restore_after = [&](const std::string& change) {
    storage::Wallet wallet = bare_wallet();
    wallet.database().execute(change);
    storage::restore(at("wallet.db"), wrap_backup(wallet.database().image(), std::nullopt), {},
                     false, {});
  };
  CHECK_REFUSAL(kMalformed, "inside the backup", restore_after("DELETE FROM lock"));
  CHECK_ERROR(kWalletTooNew, restore_after("PRAGMA user_version = 1000"));
  CHECK(!storage::exists(at("wallet.db")));
}

}  // namespace
}  // namespace oneof::testing
