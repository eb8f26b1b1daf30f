#include "storage/wallet/manager.hpp"

#include "storage/wallet/tracing.hpp"
#include "storage/wallet/unsaved.hpp"

namespace oneof::storage {
namespace {

// Loads the group and checks its signature. Otherwise the manager would sign any damage into the
// next roster.
StoredGroup group_to_extend(Wallet& wallet, std::string_view name, ThreadOptions options) {
  StoredGroup stored = load_managed_group(wallet, name);
  check_is_current(stored);
  checked_group(wallet, stored, options);
  return stored;
}

void add_seed(Wallet& wallet, const StoredGroup& stored, const SecretKey& seed) {
  add_tracing_secrets(wallet, stored, {{seed}, {}}, {});
}

// To the records that the newest roster has put in the place of others. SQLite would compare every
// pair of records for this, since no index has their members.
void pass_names_on(Wallet& wallet, const StoredGroup& stored) {
  std::vector<NamedRecord> records = load_records(wallet, stored);
  const std::uint32_t newest = stored.group.roster();
  std::map<PublicKey, std::string> names;
  for (const NamedRecord& record : records) {
    if (record.revoked == newest) names.emplace(record.member, record.name);
  }
  std::erase_if(records, [&](const NamedRecord& record) { return record.joined != newest; });
  for (NamedRecord& record : records) record.name = names[record.member];
  name_members(wallet, stored, records);
}

}  // namespace

StoredGroup load_once_managed_group(Wallet& wallet, std::string_view name) {
  StoredGroup stored = load_group(wallet, name);
  if (!stored.is_managed && !stored.is_handed_over) {
    throw Error(ErrorCode::kNotManager, "only the manager of '" + stored.name + "' can do that");
  }
  return stored;
}

StoredGroup load_managed_group(Wallet& wallet, std::string_view name) {
  StoredGroup stored = load_once_managed_group(wallet, name);
  if (stored.is_handed_over) {
    throw Error(ErrorCode::kNotManager, "this wallet has handed '" + stored.name +
                                            "' over; only the successor can do that");
  }
  return stored;
}

void check_is_current(const StoredGroup& stored) {
  if (!stored.is_restored) return;
  throw MendableError(ErrorCode::kImportNeeded, Trouble::kRestoredWallet,
                      "this wallet was restored at roster " +
                          std::to_string(stored.group.roster()) + " of '" + stored.name +
                          "', and would fork the group if a later roster exists");
}

StoredGroup create_group(Wallet& wallet, std::string_view name, ThreadOptions options) {
  const SecretKey key = SecretKey::generate();
  const PublicKey manager = key.public_key();
  return wallet.write_and_return([&] {
    if (has_group(wallet, name)) {
      throw Error(ErrorCode::kAlreadyExists, "the wallet already has a group named '" +
                                                 std::string(name) + "'; choose another name");
    }
    wallet.put_secrets({&manager, 1}, {&key, 1});
    StoredGroup stored = store_group(wallet, Group::create(name, key, options));
    add_seed(wallet, stored, SecretKey::generate());
    return stored;
  });
}

StoredGroup renew_group(Wallet& wallet, std::string_view name, ThreadOptions options) {
  return wallet.write_and_return([&] {
    const StoredGroup before = group_to_extend(wallet, name, options);
    const PublicKey old_key = before.group.manager();
    const Renewed renewed = renew(before.group, wallet.secret(old_key), options);
    const PublicKey new_key = renewed.group.manager();
    wallet.put_secrets({&new_key, 1}, {&renewed.manager, 1});
    mark_unsaved(wallet, new_key);
    StoredGroup stored = store_group(wallet, renewed.group);
    add_seed(wallet, stored, renewed.seed);
    pass_names_on(wallet, stored);
    // The old key could still sign another past.
    wallet.database().change(
        "DELETE FROM secrets WHERE public_key = ? AND public_key NOT IN (SELECT public_key FROM "
        "keys)",
        old_key);
    return stored;
  });
}

void check_can_publish(Wallet& wallet, const StoredGroup& stored) {
  if (stored.is_managed) check_is_saved(wallet, stored.group.manager(), stored.name);
}

StoredIntake admit_members(Wallet& wallet, std::string_view name,
                           std::span<const Applicant> applicants, ThreadOptions options) {
  return wallet.write_and_return([&] {
    const StoredGroup before = group_to_extend(wallet, name, options);
    check_can_publish(wallet, before);
    const bool draws_seed = load_tracing_secrets(wallet, before).seeds.empty();
    if (draws_seed) add_seed(wallet, before, SecretKey::generate());
    Intake intake =
        enrol(before.group, load_records(wallet, before), applicants,
              wallet.secret(before.group.manager()), load_tracing_secrets(wallet, before), options);
    StoredGroup stored = store_group(wallet, intake.group);
    name_members(wallet, stored,
                 std::vector<NamedRecord>(intake.members.begin(), intake.members.end()));
    return StoredIntake{std::move(stored), before.group.roster(), std::move(intake.members),
                        draws_seed};
  });
}

StoredGroup revoke_members(Wallet& wallet, std::string_view name,
                           std::span<const std::string> members, ThreadOptions options) {
  return wallet.write_and_return([&] {
    const StoredGroup stored = group_to_extend(wallet, name, options);
    std::vector<PublicKey> keys;
    for (const Applicant& member : find_members(load_records(wallet, stored), members))
      keys.push_back(member.key);
    return store_group(wallet,
                       revoke(stored.group, wallet.secret(stored.group.manager()), keys, options));
  });
}

Sealed extend_seal(Wallet& wallet, std::string_view name, const std::vector<Seal>& earlier,
                   std::size_t count, const Loader<SignedMessage>& load, const Sealing& options) {
  // Verifying happens under the lock, so that no revocation can come between it and the seal.
  return wallet.write_and_return([&] {
    const StoredGroup stored = group_to_extend(wallet, name, {options.threads});
    Sealed sealed =
        seal(stored.group, wallet.secret(stored.group.manager()), earlier, count, load, options);
    store_group(wallet, stored.group.with_seal(sealed.seal));
    return sealed;
  });
}

}  // namespace oneof::storage
