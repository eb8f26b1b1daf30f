#include "storage/wallet_manager.hpp"

#include "api/keys.hpp"
#include "core/base/text.hpp"

namespace oneof::storage {
namespace {

constexpr std::size_t kMaxReasonBytes = 1024;

// Checked, or the manager would sign any damage into the next roster.
StoredGroup group_to_extend(Wallet& wallet, std::string_view name, const Options& options) {
  StoredGroup stored = load_managed_group(wallet, name);
  check_group(wallet, stored, options);
  return stored;
}

std::vector<OpeningRecord> openings_where(Wallet& wallet, const std::string& column,
                                          std::int64_t value) {
  std::vector<OpeningRecord> openings;
  Query rows = wallet.database().query(
      "SELECT name, member, roster, message, time, reason FROM openings "
      "JOIN records USING (grp, tracing) WHERE " +
          column + " = ? ORDER BY id",
      value);
  while (rows.next()) {
    openings.push_back({rows.text(0),
                        rows.key(1),
                        static_cast<std::uint32_t>(rows.integer(2)),
                        {rows.value<Digest>(3).bytes},
                        rows.text(4),
                        rows.text(5)});
  }
  return openings;
}

}  // namespace

StoredGroup load_managed_group(Wallet& wallet, std::string_view name) {
  StoredGroup stored = load_group(wallet, name);
  if (!stored.is_managed) {
    throw Error(ErrorCode::kNotManager, "only the manager of '" + stored.name + "' can do that");
  }
  return stored;
}

StoredGroup create_group(Wallet& wallet, std::string_view name, const Options& options) {
  const SecretKey key = SecretKey::generate();
  const PublicKey manager = key.public_key();
  return wallet.write_and_return([&] {
    if (has_group(wallet, name)) {
      throw Error(ErrorCode::kAlreadyExists,
                  "the wallet already has a group named '" + std::string(name) + "'");
    }
    wallet.put_secrets({&manager, 1}, {&key, 1});
    return store_group(wallet, Group::create(name, key, options));
  });
}

StoredGroup admit_members(Wallet& wallet, std::string_view name,
                          std::span<const Applicant> applicants, const Options& options) {
  return wallet.write_and_return([&] {
    StoredGroup stored = group_to_extend(wallet, name, options);
    const std::vector<Applicant> joining = newcomers(load_records(wallet, stored), applicants);
    if (joining.empty()) return stored;
    std::vector<PublicKey> members(joining.size());
    std::ranges::transform(joining, members.begin(), &Applicant::key);
    const Admitted admitted =
        admit(stored.group, wallet.secret(manager_of(stored.group)), members, options);
    const std::vector<PublicKey> tracing = public_keys_of(admitted.tracing_keys, options);
    wallet.put_secrets(tracing, admitted.tracing_keys);
    stored = store_group(wallet, admitted.group);
    Query naming =
        wallet.database().prepare("UPDATE records SET name = ? WHERE grp = ? AND tracing = ?");
    for (std::size_t i = 0; i < joining.size(); ++i) {
      naming.bind(joining[i].name, stored.row, tracing[i]).run();
    }
    return stored;
  });
}

StoredGroup revoke_members(Wallet& wallet, std::string_view name,
                           std::span<const std::string> members, const Options& options) {
  return wallet.write_and_return([&] {
    const StoredGroup stored = group_to_extend(wallet, name, options);
    const std::vector<NamedRecord> records = load_records(wallet, stored);
    std::vector<PublicKey> keys;
    for (const std::string& member : members) keys.push_back(find_member(records, member).member);
    return store_group(
        wallet, revoke(stored.group, wallet.secret(manager_of(stored.group)), keys, options));
  });
}

OpeningRecord record_opening(Wallet& wallet, const StoredGroup& stored, const FoundSigner& signer,
                             std::uint32_t roster, const Message& message,
                             const std::string& reason) {
  if (!reason.empty()) check_text(reason, kMaxReasonBytes, "a reason");
  return wallet.write_and_return([&] {
    wallet.database().change(
        "INSERT INTO openings (grp, tracing, roster, message, time, reason) "
        "VALUES (?, ?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'), ?)",
        stored.row, signer.tracing, roster, ByteView(message.sha256), reason);
    const std::int64_t id = wallet.database().integer("SELECT last_insert_rowid()");
    return OpeningRecord(openings_where(wallet, "id", id).at(0));
  });
}

std::vector<OpeningRecord> list_openings(Wallet& wallet, const StoredGroup& stored) {
  return openings_where(wallet, "grp", stored.row);
}

}  // namespace oneof::storage
