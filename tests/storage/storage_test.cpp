#include "storage/schema.hpp"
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

}  // namespace
}  // namespace oneof::testing
