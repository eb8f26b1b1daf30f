#include <set>

#include "api/internals.hpp"
#include "storage/wallet/schema.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("storage: a migration keeps the rows, and happens wholly or not at all") {
  std::vector<std::string_view> scripts(storage::wallet_migrations().begin(),
                                        storage::wallet_migrations().end());
  const auto released = static_cast<std::int64_t>(scripts.size());
  storage::Database database = storage::new_wallet_database();
  database.execute("INSERT INTO contacts VALUES ('ana', x'01')");

  scripts.insert(scripts.end(), {"ALTER TABLE contacts ADD note TEXT DEFAULT 'kept'", "NOT SQL"});
  CHECK_ERROR(kWalletDamaged, storage::migrate(database, scripts));
  CHECK(database.integer("PRAGMA user_version") == released);
  CHECK_NOTHROW(storage::check_structure(database));

  scripts.back() = "CREATE TABLE later (id INTEGER)";
  storage::migrate(database, scripts);
  CHECK(database.integer("PRAGMA user_version") == released + 2);
  CHECK(database.integer("SELECT count(*) FROM contacts WHERE name = 'ana' AND note = 'kept'") ==
        1);
  CHECK_NOTHROW(storage::check_structure(database, scripts));
  CHECK_ERROR(kWalletTooNew, storage::migrate(database));
}

TEST_CASE("storage: a wallet with a table or trigger of someone else's is damaged") {
  storage::Database database = storage::new_wallet_database();
  database.execute("CREATE TRIGGER planted AFTER INSERT ON keys BEGIN DELETE FROM contacts; END");
  CHECK_ERROR(kWalletDamaged, storage::check_structure(database));
}

TEST_CASE("storage: secret keys share their locked pages, and are wiped there") {
  std::vector<SecretKey> keys;
  std::set<std::uintptr_t> pages;
  for (int i = 0; i < 50'000; ++i) {
    keys.push_back(SecretKey::generate());
    pages.insert(reinterpret_cast<std::uintptr_t>(&Internals::of(keys.back())) / 4096);
  }
  CHECK(pages.size() * 4096 < 4'000'000);  // Half of the usual cap.

  // The pool keeps its pages, so a place may be read after its key is gone.
  const ByteView place = Internals::of(keys.front()).key;
  const Bytes zeros(place.size());
  CHECK_FALSE(std::ranges::equal(place, zeros));
  keys.clear();
  CHECK(std::ranges::equal(place, zeros));
}

}  // namespace
}  // namespace oneof::testing
