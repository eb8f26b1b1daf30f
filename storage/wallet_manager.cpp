#include "storage/wallet_manager.hpp"

#include <map>

#include "core/base/text.hpp"
#include "group/manager.hpp"
#include "storage/ring_file.hpp"

namespace oneof::storage {
namespace {

// Checked, or the manager would sign any damage into the next roster.
StoredGroup group_to_extend(Wallet& wallet, std::string_view name, const Compute& compute) {
  StoredGroup group = load_managed_group(wallet, name);
  check_group(wallet, group, compute);
  return group;
}

void sign_and_store(Wallet& wallet, group::History history, const Compute& compute) {
  const ring::SecretKey manager = wallet.secret(history.manager);
  store_group(wallet, group::GroupFile::sign(std::move(history), manager, compute));
}

// The requests of those who are not members yet. Current members have one name and one key each.
std::vector<const group::JoinRequest*> newcomers(const StoredGroup& group,
                                                 std::span<const group::JoinRequest> requests) {
  std::map<ring::PublicKey, std::string> names;
  std::map<std::string, ring::PublicKey> keys;
  for (std::size_t i = 0; i < group.member_names.size(); ++i) {
    const group::Record& record = group.history.records[i];
    if (record.revoked != 0) continue;
    names.emplace(record.entry.member, group.member_names[i]);
    keys.emplace(group.member_names[i], record.entry.member);
  }
  std::vector<const group::JoinRequest*> found;
  for (const group::JoinRequest& request : requests) {
    const std::string name = normalized_name(request.name);
    if (parse_public_key(name)) throw_malformed("a member's name cannot be a public key");
    if (keys.emplace(name, request.member).first->second != request.member) {
      throw Error(ErrorCode::kAlreadyExists, "another member is already called '" + name +
                                                 "'; ask for a request under another name");
    }
    const auto [known, is_new] = names.emplace(request.member, name);
    if (known->second.empty()) {
      throw Error(ErrorCode::kAlreadyExists,
                  "'" + name + "' joined after the backup that this wallet comes from; revoke " +
                      ring::to_text(request.member) + ", then admit them again");
    }
    if (known->second != name) {
      throw Error(ErrorCode::kAlreadyExists,
                  "the key of '" + name + "' already belongs to '" + known->second + "'");
    }
    if (is_new) found.push_back(&request);
  }
  return found;
}

std::vector<OpeningRecord> openings_where(Wallet& wallet, const std::string& column,
                                          std::int64_t value) {
  std::vector<OpeningRecord> openings;
  Query rows = wallet.database().query(
      "SELECT name, tracing, member, roster, message, time, reason FROM openings "
      "JOIN records USING (grp, tracing) WHERE " +
          column + " = ? ORDER BY id",
      value);
  while (rows.next()) {
    openings.push_back({rows.text(0),
                        {rows.value<ring::PublicKey>(1), rows.value<ring::PublicKey>(2)},
                        static_cast<std::uint32_t>(rows.integer(3)),
                        rows.value<Digest>(4),
                        rows.text(5),
                        rows.text(6)});
  }
  return openings;
}

}  // namespace

StoredGroup load_managed_group(Wallet& wallet, std::string_view name) {
  StoredGroup group = load_group(wallet, name);
  if (!group.is_managed) {
    throw Error(ErrorCode::kNotManager, "only the manager of '" + group.name + "' can do that");
  }
  return group;
}

StoredGroup create_group(Wallet& wallet, std::string_view name, const Compute& compute) {
  const ring::SecretKey key = ring::generate_key();
  const ring::PublicKey manager = ring::public_key_of(key);
  wallet.write([&] {
    if (has_group(wallet, name)) {
      throw Error(ErrorCode::kAlreadyExists,
                  "the wallet already has a group named '" + std::string(name) + "'");
    }
    wallet.put_secrets({&manager, 1}, {&key, 1});
    sign_and_store(wallet, group::found_group(name, manager), compute);
  });
  return load_group(wallet, name);
}

StoredGroup admit_members(Wallet& wallet, std::string_view name,
                          std::span<const group::JoinRequest> requests, const Compute& compute) {
  StoredGroup group;
  wallet.write([&] {
    group = group_to_extend(wallet, name, compute);
    const auto admitted = newcomers(group, requests);
    if (admitted.empty()) return;
    std::vector<ring::PublicKey> members(admitted.size());
    std::ranges::transform(admitted, members.begin(), &group::JoinRequest::member);
    const std::vector<ring::SecretKey> tracing_keys = group::admit(group.history, members, compute);
    const std::vector<ring::PublicKey> tracing = ring::public_keys_of(tracing_keys, compute);
    wallet.put_secrets(tracing, tracing_keys);
    sign_and_store(wallet, group.history, compute);
    Query naming =
        wallet.database().prepare("UPDATE records SET name = ? WHERE grp = ? AND tracing = ?");
    for (std::size_t i = 0; i < admitted.size(); ++i) {
      naming.bind(normalized_name(admitted[i]->name), group.row, tracing[i]).run();
    }
    group = load_group(wallet, name);
  });
  return group;
}

StoredGroup revoke_members(Wallet& wallet, std::string_view name,
                           std::span<const std::string> members, const Compute& compute) {
  StoredGroup group;
  wallet.write([&] {
    group = group_to_extend(wallet, name, compute);
    std::vector<ring::PublicKey> keys;
    for (const std::string& member : members) {
      keys.push_back(group.history.records[find_member(group, member)].entry.member);
    }
    group::revoke(group.history, keys, compute);
    sign_and_store(wallet, group.history, compute);
  });
  return group;
}

std::size_t find_member(const StoredGroup& group, std::string_view member) {
  const std::optional<ring::PublicKey> key = parse_public_key(member);
  const std::string name = normalized_name(member);
  for (std::size_t i = 0; i < group.member_names.size(); ++i) {
    const group::Record& record = group.history.records[i];
    if (record.revoked == 0 && (key ? record.entry.member == *key : group.member_names[i] == name))
      return i;
  }
  throw Error(ErrorCode::kNotFound,
              "'" + name + "' is not a current member; see `oneof group show`");
}

group::Admission admission_of(Wallet& wallet, const group::Entry& entry) {
  return {wallet.secret(entry.tracing), entry.member};
}

OpeningRecord open_signature(Wallet& wallet, const StoredGroup& group, const group::Roster& roster,
                             const group::Signature& signature, const std::string& reason,
                             const Compute& compute) {
  if (!reason.empty()) check_text(reason, kMaxReasonBytes, "a reason");
  std::vector<ring::PublicKey> tracing(roster.entries().size());
  std::ranges::transform(roster.entries(), tracing.begin(), &group::Entry::tracing);
  std::vector<ring::SecretKey> keys;
  keys.reserve(tracing.size());
  // A wallet restored from an old backup lacks the keys of later members.
  for (const auto& key : wallet.find_secrets(tracing))
    keys.push_back(key.value_or(ring::SecretKey()));

  const auto signer = group::find_signer(signature, roster, keys, compute);
  if (!signer) {
    throw Error(ErrorCode::kNotFound,
                "the wallet lacks the signer's tracing key; was it restored from an old backup?");
  }
  OpeningRecord opening;
  wallet.write([&] {
    wallet.database().change(
        "INSERT INTO openings (grp, tracing, roster, message, time, reason) "
        "VALUES (?, ?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'), ?)",
        group.row, tracing[*signer], signature.roster.number, signature.message, reason);
    opening =
        openings_where(wallet, "id", wallet.database().integer("SELECT last_insert_rowid()")).at(0);
  });
  return opening;
}

std::vector<OpeningRecord> list_openings(Wallet& wallet, const StoredGroup& group) {
  return openings_where(wallet, "grp", group.row);
}

}  // namespace oneof::storage
