#include "storage/wallet_groups.hpp"

#include "core/base/text.hpp"
#include "oneof/error.hpp"
#include "ring/plain.hpp"
#include "storage/wallet_keys.hpp"

namespace oneof::storage {
namespace {

group::Record record_in(const Query& row) {
  return {{row.value<ring::PublicKey>(0), row.value<ring::PublicKey>(1)},
          static_cast<std::uint32_t>(row.integer(2)),
          static_cast<std::uint32_t>(row.integer(3))};
}

// An empty history, for store_changes() to fill.
StoredGroup insert_group(Wallet& wallet, const group::History& history, const std::string& name) {
  if (has_group(wallet, name)) {
    throw Error(ErrorCode::kRosterConflict,
                "the wallet knows another manager's group as '" + name +
                    "'; if you trust this one too, give it another name with --name");
  }
  wallet.database().change("INSERT INTO groups (name, signed_name, manager) VALUES (?, ?, ?)", name,
                           history.name, history.manager);
  return {wallet.database().integer("SELECT last_insert_rowid()"), name, false, {}, {}};
}

void store_changes(Database& database, const StoredGroup& known, const group::GroupFile& file) {
  const group::History& history = file.history;
  const std::size_t first_new = known.history.rosters.size();
  Writer proof;
  file.proof.write(proof);
  Query roster = database.prepare("INSERT INTO rosters VALUES (?, ?, ?, ?, ?, ?)");
  for (auto number = static_cast<std::uint32_t>(first_new); number <= history.newest(); ++number) {
    const ring::Summary& summary = history.rosters[number];
    roster
        .bind(known.row, number, summary.members, summary.root, summary.contents,
              number == history.newest() ? proof.written() : ByteView())
        .run();
  }
  Query record = database.prepare(
      "INSERT INTO records (grp, tracing, member, joined, revoked) VALUES (?, ?, ?, ?, ?) "
      "ON CONFLICT DO UPDATE SET revoked = excluded.revoked");
  for (const auto& [entry, joined, revoked] : history.records) {
    if (std::max(joined, revoked) < first_new) continue;
    record.bind(known.row, entry.tracing, entry.member, joined, revoked).run();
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

std::optional<std::string> name_of_group(Wallet& wallet, const ring::PublicKey& manager) {
  Query row = wallet.database().query("SELECT name FROM groups WHERE manager = ?", manager);
  return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

StoredGroup load_group(Wallet& wallet, std::string_view name) {
  Database& database = wallet.database();
  const Transaction snapshot(database, Transaction::Mode::kRead);
  Query row = database.query(
      "SELECT id, name, manager IN (SELECT public_key FROM secrets), signed_name, manager "
      "FROM groups WHERE name = ?",
      normalized_name(name));
  if (!row.next()) {
    throw Error(ErrorCode::kNotFound,
                "the wallet has no group named '" + std::string(name) +
                    "'; see `oneof group list`, or `oneof group import FILE`");
  }
  StoredGroup group{row.integer(0),
                    row.text(1),
                    row.integer(2) != 0,
                    {row.text(3), row.value<ring::PublicKey>(4), {}, {}},
                    {}};
  Query rosters = database.query(
      "SELECT members, root, contents FROM rosters WHERE grp = ? ORDER BY number", group.row);
  while (rosters.next()) {
    group.history.rosters.push_back({static_cast<std::uint32_t>(rosters.integer(0)),
                                     rosters.value<merkle::Node>(1), rosters.value<Digest>(2)});
  }
  Query records = database.query(
      "SELECT tracing, member, joined, revoked, name FROM records WHERE grp = ? ORDER BY tracing",
      group.row);
  while (records.next()) {
    group.history.records.push_back(record_in(records));
    group.member_names.push_back(records.text(4));
  }
  const group::History& history = group.history;
  if (history.rosters.empty() ||
      sha256(bytes_of(history.entries(history.newest()))) != history.rosters.back().contents) {
    throw_damaged("a group's members have changed");
  }
  return group;
}

group::GroupFile load_group_file(Wallet& wallet, const StoredGroup& group, std::uint32_t roster,
                                 const Compute& compute) {
  group::History history = group.history.until(roster);
  Query row = wallet.database().query("SELECT proof FROM rosters WHERE grp = ? AND number = ?",
                                      group.row, roster);
  const ByteView proof = row.next() ? row.bytes(0) : ByteView();
  if (proof.empty() && roster != group.history.newest()) {
    throw Error(ErrorCode::kNotFound, "the wallet never imported the file of roster " +
                                          std::to_string(roster) +
                                          "; any later file covers it too");
  }
  try {
    Reader in(proof);
    group::GroupFile file{std::move(history), ring::read_final_proof(in, ring::kKeyShape)};
    file.check_signature(compute);
    return file;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kSystem) throw;
    throw_damaged("the group '" + group.name + "' is not as its manager signed it");
  }
}

void check_group(Wallet& wallet, const StoredGroup& group, const Compute& compute) {
  load_group_file(wallet, group, group.history.newest(), compute);
}

StoredGroup store_group(Wallet& wallet, const group::GroupFile& file,
                        const std::optional<std::string>& name) {
  StoredGroup group;
  wallet.write([&] {
    if (const auto known_name = name_of_group(wallet, file.history.manager)) {
      group = load_group(wallet, *known_name);
      group::check_continues(file.history, group.history);
    } else {
      group = insert_group(wallet, file.history, normalized_name(name.value_or(file.history.name)));
    }
    store_changes(wallet.database(), group, file);
    group = load_group(wallet, group.name);
  });
  return group;
}

StoredGroup join_group(Wallet& wallet, const group::GroupFile& file,
                       const group::Admission& admission, const std::optional<std::string>& name) {
  StoredGroup group;
  wallet.write([&] {
    const auto key = find_known_key(wallet, admission.member);
    if (!key || !key->is_own) {
      throw Error(ErrorCode::kNotFound, "the credential is for " + ring::to_text(admission.member) +
                                            ", which is not a key of this wallet");
    }
    const auto known_name = name_of_group(wallet, file.history.manager);
    if (known_name) group = load_group(wallet, *known_name);
    if (known_name && group.history.newest() > file.history.newest()) {
      group::check_continues(group.history, file.history);
    } else {
      group = store_group(wallet, file, name);
    }
    const ring::PublicKey tracing = ring::public_key_of(admission.tracing_key);
    wallet.put_secrets({&tracing, 1}, {&admission.tracing_key, 1});
    wallet.database().change("INSERT OR IGNORE INTO memberships VALUES (?, ?)", group.row, tracing);
  });
  return group;
}

std::vector<group::Record> memberships(Wallet& wallet, const StoredGroup& group) {
  std::vector<group::Record> records;
  Query rows = wallet.database().query(
      "SELECT tracing, member, joined, revoked FROM memberships JOIN records USING (grp, tracing) "
      "WHERE grp = ? ORDER BY joined",
      group.row);
  while (rows.next()) records.push_back(record_in(rows));
  return records;
}

}  // namespace oneof::storage
