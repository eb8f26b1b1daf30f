// The wallet's tables, and how an older wallet gets them.
#pragma once

#include "storage/wallet/database.hpp"

namespace oneof::storage {

// Script i takes a wallet from schema version i to i + 1. A released script never changes.
using Migrations = std::span<const std::string_view>;
Migrations wallet_migrations();

Database new_wallet_database(Migrations migrations = wallet_migrations());

// Brings a wallet up to date, wholly or not at all. Throws, without writing, for a database that
// is no wallet, is damaged or is from a newer release.
void migrate(Database& database, Migrations migrations = wallet_migrations());

// Migrates a copy in memory, without checking for damage.
Database migrated_copy(Database& database);

// Throws if a page, an index or a reference is broken, or the tables are not those of `migrations`.
void check_structure(Database& database, Migrations migrations = wallet_migrations());

}  // namespace oneof::storage
