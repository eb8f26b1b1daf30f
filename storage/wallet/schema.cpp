#include "storage/wallet/schema.hpp"

#include "core/base/header.hpp"

namespace oneof::storage {
namespace {

constexpr std::string_view kVersion1 = R"sql(
CREATE TABLE lock (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  passphrase_hash BLOB,
  bare_key BLOB,
  verifier BLOB NOT NULL,
  CHECK ((passphrase_hash IS NULL) <> (bare_key IS NULL))
) STRICT;
CREATE TABLE secrets (public_key BLOB PRIMARY KEY, sealed BLOB NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE keys (
  name TEXT PRIMARY KEY,
  public_key BLOB NOT NULL UNIQUE REFERENCES secrets
) STRICT, WITHOUT ROWID;
CREATE TABLE contacts (name TEXT PRIMARY KEY, public_key BLOB NOT NULL UNIQUE) STRICT, WITHOUT ROWID;
CREATE TABLE rings (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, contents BLOB) STRICT;
CREATE TABLE ring_members (
  ring INTEGER NOT NULL REFERENCES rings ON DELETE CASCADE,
  public_key BLOB NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (ring, public_key)
) STRICT, WITHOUT ROWID;
CREATE TABLE groups (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  signed_name TEXT NOT NULL,
  manager BLOB NOT NULL UNIQUE
) STRICT;
CREATE TABLE rosters (
  grp INTEGER NOT NULL REFERENCES groups,
  number INTEGER NOT NULL,
  members INTEGER NOT NULL,
  root BLOB NOT NULL,
  contents BLOB NOT NULL,
  proof BLOB,
  PRIMARY KEY (grp, number)
) STRICT;
CREATE TABLE records (
  grp INTEGER NOT NULL REFERENCES groups,
  tracing BLOB NOT NULL,
  member BLOB NOT NULL,
  joined INTEGER NOT NULL,
  revoked INTEGER NOT NULL,
  name TEXT NOT NULL DEFAULT '',
  PRIMARY KEY (grp, tracing)
) STRICT, WITHOUT ROWID;
CREATE TABLE memberships (
  grp INTEGER NOT NULL,
  tracing BLOB NOT NULL REFERENCES secrets,
  PRIMARY KEY (grp, tracing),
  FOREIGN KEY (grp, tracing) REFERENCES records
) STRICT, WITHOUT ROWID;
CREATE TABLE openings (
  id INTEGER PRIMARY KEY,
  grp INTEGER NOT NULL,
  tracing BLOB NOT NULL,
  roster INTEGER NOT NULL,
  message BLOB NOT NULL,
  time TEXT NOT NULL,
  reason TEXT NOT NULL,
  FOREIGN KEY (grp, tracing) REFERENCES records
) STRICT;
)sql";

// A seed is filed among the secrets as a key is, under a public key that never leaves the wallet.
// A record had a name only if this wallet admitted it, and so drew its tracing key.
constexpr std::string_view kVersion2 = R"sql(
CREATE TABLE seeds (
  id INTEGER PRIMARY KEY,
  grp INTEGER NOT NULL REFERENCES groups,
  seed BLOB NOT NULL REFERENCES secrets,
  UNIQUE (seed, grp)
) STRICT;
CREATE TABLE random_keys (
  tracing BLOB NOT NULL REFERENCES secrets,
  grp INTEGER NOT NULL,
  PRIMARY KEY (tracing, grp),
  FOREIGN KEY (grp, tracing) REFERENCES records
) STRICT, WITHOUT ROWID;
INSERT INTO random_keys SELECT tracing, grp FROM records
  WHERE name <> '' AND tracing IN (SELECT public_key FROM secrets);
CREATE TABLE seals (grp INTEGER PRIMARY KEY REFERENCES groups, file BLOB NOT NULL) STRICT;
CREATE TABLE handed_over (grp INTEGER PRIMARY KEY REFERENCES groups) STRICT;
CREATE TABLE restored (grp INTEGER PRIMARY KEY REFERENCES groups) STRICT;
CREATE TABLE unfinished (
  grp INTEGER NOT NULL REFERENCES groups,
  path BLOB NOT NULL,
  member BLOB NOT NULL,
  PRIMARY KEY (grp, path)
) STRICT, WITHOUT ROWID;
)sql";

// The notes are one encrypted value, so that the file shows neither the polls nor their number.
// From here on, `groups.manager` is the newest key. `unsaved` lists the secrets that no backup has.
// `made_here` lists the keys that this very wallet made, so that its notes know all that they did.
constexpr std::string_view kVersion3 = R"sql(
CREATE TABLE notes (id INTEGER PRIMARY KEY CHECK (id = 1), encrypted BLOB NOT NULL) STRICT;
ALTER TABLE groups ADD founder BLOB;
UPDATE groups SET founder = manager;
ALTER TABLE rosters ADD day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rosters ADD key_change BLOB;
CREATE TABLE group_seals (
  id INTEGER PRIMARY KEY,
  grp INTEGER NOT NULL REFERENCES groups,
  file BLOB NOT NULL
) STRICT;
INSERT INTO group_seals (grp, file) SELECT grp, file FROM seals;
DROP TABLE seals;
CREATE TABLE published (
  name TEXT PRIMARY KEY,
  list_id TEXT NOT NULL UNIQUE,
  members INTEGER NOT NULL,
  is_own INTEGER NOT NULL,
  is_restored INTEGER NOT NULL,
  file BLOB NOT NULL
) STRICT;
CREATE TABLE unsaved (
  public_key BLOB PRIMARY KEY REFERENCES secrets ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO unsaved SELECT public_key FROM keys;
CREATE TABLE made_here (
  public_key BLOB PRIMARY KEY REFERENCES secrets ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
)sql";

void apply(Database& database, Migrations migrations, std::size_t from) {
  for (const std::string_view script : migrations.subspan(from))
    database.execute(std::string(script));
  database.execute("PRAGMA user_version = " + std::to_string(migrations.size()));
}

std::size_t checked_version(Database& database, Migrations migrations) {
  const std::int64_t version = database.integer("PRAGMA user_version");
  if (database.integer("PRAGMA application_id") != kWalletMark || version < 1) {
    throw_damaged("it is not a oneof wallet");
  }
  if (version > std::ssize(migrations)) {
    throw Error(ErrorCode::kWalletTooNew,
                "the wallet is from a newer release and was left as it is; upgrade oneof");
  }
  return static_cast<std::size_t>(version);
}

std::vector<std::string> definitions(Database& database) {
  std::vector<std::string> found;
  // ANALYZE leaves tables of statistics, which change no result.
  Query rows = database.prepare(
      "SELECT sql FROM sqlite_schema WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat[1-4]') "
      "ORDER BY name");
  while (rows.next()) found.push_back(rows.text(0));
  return found;
}

}  // namespace

Migrations wallet_migrations() {
  static constexpr std::array kMigrations{kVersion1, kVersion2, kVersion3};
  return kMigrations;
}

Database new_wallet_database(Migrations migrations) {
  Database database = Database::in_memory();
  database.execute("PRAGMA application_id = " + std::to_string(kWalletMark));
  apply(database, migrations, 0);
  return database;
}

void migrate(Database& database, Migrations migrations) {
  if (checked_version(database, migrations) == migrations.size()) return;
  Transaction transaction(database, Transaction::Mode::kWrite);
  const std::size_t version =
      checked_version(database, migrations);  // Another program may have migrated it meanwhile.
  check_structure(database, migrations.first(version));
  apply(database, migrations, version);
  transaction.commit();
}

Database migrated_copy(Database& database) {
  checked_version(database, wallet_migrations());  // Refuses a file that is not a wallet.
  Database copy = Database::in_memory(database.image());
  apply(copy, wallet_migrations(), checked_version(copy, wallet_migrations()));
  return copy;
}

void check_structure(Database& database, Migrations migrations) {
  checked_version(database, migrations);
  Database fresh = new_wallet_database(migrations);
  if (definitions(database) != definitions(fresh)) throw_damaged("its tables are not ours");
  Query integrity = database.prepare("PRAGMA integrity_check(1)");
  if (!integrity.next() || integrity.text(0) != "ok") throw_damaged("its pages are inconsistent");
  if (database.prepare("PRAGMA foreign_key_check").next()) throw_damaged("a row is missing");
}

}  // namespace oneof::storage
