#include "storage/wallet/rings.hpp"

#include "core/base/text.hpp"
#include "storage/wallet/published.hpp"

namespace oneof::storage {
namespace {

std::int64_t ring_row(Wallet& wallet, std::string_view name) {
  Query row = wallet.database().query("SELECT id FROM rings WHERE name = ?", normalized_name(name));
  if (!row.next()) {
    if (has_ring(wallet, name))
      throw_usage("'" + std::string(name) +
                  "' is a published ring, which changes only by a new roster");
    throw MendableError(ErrorCode::kNotFound, Trouble::kNoSuchRing,
                        "the wallet has no ring named '" + std::string(name) + "'");
  }
  return row.integer(0);
}

NamedKeys stored_members(Database& database, std::int64_t ring) {
  NamedKeys members;
  Query rows = database.query(
      "SELECT public_key, name FROM ring_members WHERE ring = ? ORDER BY public_key", ring);
  while (rows.next()) members.push_back(rows.key(0), rows.text(1));
  return members;
}

// SQLite has no checksums, and a flipped bit in a key would make another ring in silence.
NamedKeys checked_members(Database& database, std::int64_t ring) {
  NamedKeys members = stored_members(database, ring);
  if (!database
           .query("SELECT 1 FROM rings WHERE id = ? AND contents = ?", ring,
                  checksum_of(members.keys))
           .next()) {
    throw_damaged("a ring's keys have changed");
  }
  return members;
}

void update_checksum(Database& database, std::int64_t ring) {
  const std::vector<PublicKey> keys = stored_members(database, ring).keys;
  database.change("UPDATE rings SET contents = ? WHERE id = ?", checksum_of(keys), ring);
}

void change_members(Wallet& wallet, std::string_view name,
                    const std::function<void(std::int64_t)>& change) {
  wallet.write([&] {
    const std::int64_t ring = ring_row(wallet, name);
    checked_members(wallet.database(), ring);
    change(ring);
    update_checksum(wallet.database(), ring);
  });
}

}  // namespace

std::vector<RingListing> list_rings(Wallet& wallet) {
  std::vector<RingListing> rings;
  Query rows = wallet.database().prepare(
      "SELECT name, (SELECT count(*) FROM ring_members WHERE ring = id) FROM rings "
      "UNION SELECT name, members FROM published ORDER BY name");
  while (rows.next()) rings.push_back({rows.text(0), static_cast<std::size_t>(rows.integer(1))});
  return rings;
}

bool has_ring(Wallet& wallet, std::string_view name) {
  return is_utf8(name) && wallet.database()
                              .query(
                                  "SELECT 1 FROM rings WHERE name = ?1 UNION SELECT 1 FROM "
                                  "published WHERE name = ?1",
                                  text_of(to_nfc(name)))
                              .next();
}

NamedKeys load_ring(Wallet& wallet, std::string_view name, ThreadOptions options) {
  const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
  if (const auto stored = find_list(wallet, name, options)) return members_of(stored->list);
  return checked_members(wallet.database(), ring_row(wallet, name));
}

void check_ring_name_is_free(Wallet& wallet, std::string_view name) {
  if (!has_ring(wallet, name)) return;
  throw Error(ErrorCode::kAlreadyExists, "the wallet already has a ring named '" +
                                             std::string(name) + "'; choose another name");
}

void create_ring(Wallet& wallet, std::string_view name, const NamedKeys& members) {
  wallet.write([&] {
    check_ring_name_is_free(wallet, name);
    wallet.database().change("INSERT INTO rings (name, contents) VALUES (?, ?)",
                             normalized_name(name), checksum_of({}));
    add_to_ring(wallet, name, members);
  });
}

std::size_t add_to_ring(Wallet& wallet, std::string_view name, const NamedKeys& members) {
  std::size_t added = 0;
  change_members(wallet, name, [&](std::int64_t ring) {
    Query insert = wallet.database().prepare("INSERT OR IGNORE INTO ring_members VALUES (?, ?, ?)");
    for (std::size_t i = 0; i < members.keys.size(); ++i) {
      insert.bind(ring, members.keys[i], members.names[i]).run();
      added += wallet.database().changes();
    }
  });
  return added;
}

void remove_from_ring(Wallet& wallet, std::string_view name, std::span<const PublicKey> keys) {
  change_members(wallet, name, [&](std::int64_t ring) {
    for (const PublicKey& key : keys) {
      if (wallet.database().change("DELETE FROM ring_members WHERE ring = ? AND public_key = ?",
                                   ring, key) == 0) {
        throw Error(ErrorCode::kNotFound, key.to_string() + " is not in the ring");
      }
    }
  });
}

void delete_ring(Wallet& wallet, std::string_view name) {
  wallet.write([&] {
    if (wallet.database().change("DELETE FROM published WHERE name = ?", normalized_name(name)) ==
        0)
      wallet.database().change("DELETE FROM rings WHERE id = ?", ring_row(wallet, name));
  });
}

}  // namespace oneof::storage
