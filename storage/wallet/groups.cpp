#include "storage/wallet/groups.hpp"

#include "api/group_rows.hpp"
#include "api/groups.hpp"
#include "core/base/text.hpp"
#include "storage/wallet/keys.hpp"

namespace oneof::storage {
namespace {

MemberRecord record_in(const Query& row) {
  return {row.key(0), row.key(1), static_cast<std::uint32_t>(row.integer(2)),
          static_cast<std::uint32_t>(row.integer(3))};
}

Bytes copied(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

// Empty unless the wallet has seen the file in which that roster was the newest.
Bytes proof_of_roster(Database& database, std::int64_t group, std::int64_t roster) {
  Query row =
      database.query("SELECT proof FROM rosters WHERE grp = ? AND number = ?", group, roster);
  return row.next() ? copied(row.bytes(0)) : Bytes();
}

// A group was checked when it was stored, so any error in reading it means that the wallet is
// damaged.
template <class Read>
auto blaming_damage(const std::string& name, Read read) try {
  return read();
} catch (const Error& error) {
  if (error.code() == ErrorCode::kSystem) throw;
  throw_damaged("the group '" + name + "' is not as its manager signed it");
}

// Returns its row.
std::int64_t insert_group(Wallet& wallet, const Group& group, const std::string& name) {
  if (has_group(wallet, name)) {
    throw MendableError(ErrorCode::kRosterConflict, Trouble::kGroupNameTaken,
                        "the wallet knows another manager's group as '" + name + "'");
  }
  wallet.database().change("INSERT INTO groups (name, signed_name, manager) VALUES (?, ?, ?)", name,
                           group.name(), group.manager());
  return wallet.database().integer("SELECT last_insert_rowid()");
}

void store_rosters(Database& database, std::int64_t row, const Group& group,
                   std::uint32_t first_new) {
  const GroupRows rows = rows_of(group);
  database.change("UPDATE groups SET founder = ?, manager = ? WHERE id = ?", rows.founder,
                  group.manager(), row);
  database.change("DELETE FROM group_seals WHERE grp = ?", row);
  for (const Bytes& seal : rows.seals)
    database.change("INSERT INTO group_seals (grp, file) VALUES (?, ?)", row, seal);
  Query roster = database.prepare("INSERT INTO rosters VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  for (std::uint32_t number = first_new; number <= group.roster(); ++number) {
    const auto& [members, root, contents, day, key_change] = rows.rosters[number];
    const ByteView proof = number == group.roster() ? rows.proof : ByteView();
    roster.bind(row, number, members, root, contents, proof, day, key_change).run();
  }
  Query record = database.prepare(
      "INSERT INTO records (grp, tracing, member, joined, revoked) VALUES (?, ?, ?, ?, ?) "
      "ON CONFLICT DO UPDATE SET revoked = excluded.revoked");
  for (const auto& [tracing, member, joined, revoked, removed] : rows.records) {
    if (std::max(joined, revoked) < first_new) continue;
    record.bind(row, tracing, member, joined, revoked).run();
  }
}

}  // namespace

std::vector<std::string> list_groups(Wallet& wallet) {
  std::vector<std::string> names;
  Query rows = wallet.database().prepare("SELECT name FROM groups ORDER BY name");
  while (rows.next()) names.push_back(rows.text(0));
  return names;
}

bool has_group(Wallet& wallet, std::string_view name) {
  return is_utf8(name) && wallet.database()
                              .query("SELECT 1 FROM groups WHERE name = ?", text_of(to_nfc(name)))
                              .next();
}

std::int64_t group_row(Wallet& wallet, std::string_view name) {
  Query row =
      wallet.database().query("SELECT id FROM groups WHERE name = ?", normalized_name(name));
  if (!row.next()) {
    throw MendableError(ErrorCode::kNotFound, Trouble::kNoSuchGroup,
                        "the wallet has no group named '" + std::string(name) + "'");
  }
  return row.integer(0);
}

std::optional<StoredGroup> find_group(Wallet& wallet, const std::string& id) {
  for (Query rows = wallet.database().prepare("SELECT name, founder FROM groups"); rows.next();) {
    if (group_id_of(rows.key(1)) == id) return load_group(wallet, rows.text(0));
  }
  return std::nullopt;
}

StoredGroup load_group(Wallet& wallet, std::string_view name) {
  Database& database = wallet.database();
  const Transaction snapshot(database, Transaction::Mode::kRead);
  const std::int64_t id = group_row(wallet, name);
  Query row = database.query(
      "SELECT name, signed_name, founder, manager IN (SELECT public_key FROM secrets), "
      "id IN handed_over, id IN restored FROM groups WHERE id = ?",
      id);
  row.next();
  GroupRows rows{row.text(1), row.key(2), {}, {}, {}, {}};
  Query rosters = database.query(
      "SELECT members, root, contents, day, key_change FROM rosters WHERE grp = ? ORDER BY number",
      id);
  while (rosters.next()) {
    rows.rosters.push_back({static_cast<std::uint32_t>(rosters.integer(0)),
                            rosters.value<Digest>(1), rosters.value<Digest>(2),
                            static_cast<std::uint32_t>(rosters.integer(3)),
                            copied(rosters.bytes(4))});
  }
  Query records = database.query(
      "SELECT tracing, member, joined, revoked FROM records WHERE grp = ? ORDER BY tracing", id);
  while (records.next()) rows.records.push_back(record_in(records));
  Query seals = database.query("SELECT file FROM group_seals WHERE grp = ? ORDER BY id", id);
  while (seals.next()) rows.seals.push_back(copied(seals.bytes(0)));
  rows.proof = proof_of_roster(database, id, std::ssize(rows.rosters) - 1);
  const Group group = blaming_damage(row.text(0), [&] { return group_of(std::move(rows)); });
  const bool is_handed_over = row.integer(4) != 0;
  return {id,
          row.text(0),
          row.integer(3) != 0 && !is_handed_over,
          is_handed_over,
          row.integer(5) != 0,
          group};
}

std::vector<NamedRecord> load_records(Wallet& wallet, const StoredGroup& stored) {
  std::vector<NamedRecord> records;
  // Another program may have added records since `stored` was loaded, and those are left out.
  Query rows = wallet.database().query(
      "SELECT tracing, name FROM records WHERE grp = ? ORDER BY tracing", stored.row);
  while (rows.next()) {
    if (const auto record = record_with(stored.group, rows.key(0)))
      records.push_back({*record, rows.text(1)});
  }
  return records;
}

void name_members(Wallet& wallet, const StoredGroup& stored, std::span<const NamedRecord> members) {
  wallet.write([&] {
    Query naming = wallet.database().prepare(
        "UPDATE records SET name = ? WHERE grp = ? AND tracing = ? AND name = ''");
    for (const NamedRecord& member : members)
      naming.bind(member.name, stored.row, member.tracing).run();
  });
}

Group checked_group(Wallet& wallet, const StoredGroup& stored, ThreadOptions options,
                    std::optional<std::uint32_t> roster) {
  const bool is_newest = roster.value_or(stored.group.roster()) == stored.group.roster();
  const Bytes proof = is_newest ? Bytes() : proof_of_roster(wallet.database(), stored.row, *roster);
  if (!is_newest && proof.empty()) {
    const bool is_known = *roster < stored.group.roster();
    throw Error(is_known ? ErrorCode::kNotFound : ErrorCode::kMissingInput,
                "the wallet never imported the file of roster " + std::to_string(*roster) +
                    "; any later file covers it too");
  }
  return blaming_damage(stored.name, [&] {
    Group group = is_newest ? stored.group : group_until(stored.group, *roster, proof);
    check_signature(group, options);
    return group;
  });
}

StoredGroup store_group(Wallet& wallet, const Group& group,
                        const std::optional<std::string>& name) {
  return wallet.write_and_return([&] {
    if (std::optional<StoredGroup> known = find_group(wallet, group.id())) {
      check_continues(group, known->group);
      store_rosters(wallet.database(), known->row, reconcile(group, known->group),
                    known->group.roster() + 1);
      return load_group(wallet, known->name);
    }
    const std::string new_name = normalized_name(name.value_or(group.name()));
    store_rosters(wallet.database(), insert_group(wallet, group, new_name), group, 0);
    return load_group(wallet, new_name);
  });
}

void check_can_follow(const StoredGroup& known, const Group& offered) {
  if (!known.is_managed || known.is_restored) return;
  const auto refuse = [&](const std::string& what) {
    throw MendableError(ErrorCode::kRosterConflict, Trouble::kForeignRoster,
                        "this wallet manages '" + known.name + "' and never signed " + what +
                            ", so someone else who has the manager's key did");
  };
  if (offered.roster() > known.group.roster())
    refuse("its roster " + std::to_string(known.group.roster() + 1));
  for (const Seal& seal : offered.seals()) {
    if (!seal.is_covered_by(known.group.seals())) refuse("the seal in this file");
  }
}

StoredGroup import_group(Wallet& wallet, const Group& group,
                         const std::optional<std::string>& name) {
  return wallet.write_and_return([&] {
    if (const auto known = find_group(wallet, group.id())) check_can_follow(*known, group);
    StoredGroup stored = store_group(wallet, group, name);
    wallet.database().change("DELETE FROM restored WHERE grp = ?", stored.row);
    stored.is_restored = false;
    return stored;
  });
}

StoredGroup import_unless_newer_is_known(Wallet& wallet, const Group& group,
                                         const std::optional<std::string>& name) {
  return wallet.write_and_return([&] {
    const std::optional<StoredGroup> known = find_group(wallet, group.id());
    if (!known || group.roster() > known->group.roster()) return import_group(wallet, group, name);
    check_can_follow(*known, group);
    return store_group(wallet, reconcile(group, known->group));
  });
}

StoredGroup join_group(Wallet& wallet, const Membership& membership,
                       const std::optional<std::string>& name) {
  return wallet.write_and_return([&] {
    const auto key = find_known_key(wallet, membership.member);
    if (!key || !key->is_own) {
      throw Error(ErrorCode::kNotFound, "the credential is for " + membership.member.to_string() +
                                            ", which is not a key of this wallet");
    }
    StoredGroup stored = import_unless_newer_is_known(wallet, membership.group, name);
    const PublicKey tracing = membership.tracing_key.public_key();
    wallet.put_secrets({&tracing, 1}, {&membership.tracing_key, 1});
    wallet.database().change("INSERT OR IGNORE INTO memberships VALUES (?, ?)", stored.row,
                             tracing);
    return stored;
  });
}

std::vector<MemberRecord> memberships(Wallet& wallet, const StoredGroup& stored) {
  std::vector<MemberRecord> records;
  Query rows = wallet.database().query(
      "SELECT tracing FROM memberships JOIN records USING (grp, tracing) WHERE grp = ? ORDER BY "
      "joined",
      stored.row);
  while (rows.next()) {
    if (const auto record = record_with(stored.group, rows.key(0))) records.push_back(*record);
  }
  return records;
}

}  // namespace oneof::storage
