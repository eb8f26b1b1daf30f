#include "storage/wallet/manager.hpp"

#include "storage/wallet/tracing.hpp"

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
    throw Error(ErrorCode::kNotManager,
                "this wallet has handed '" + stored.name + "' over; only the heir can do that");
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
      throw Error(ErrorCode::kAlreadyExists,
                  "the wallet already has a group named '" + std::string(name) + "'");
    }
    wallet.put_secrets({&manager, 1}, {&key, 1});
    return renew_seed(wallet, store_group(wallet, Group::create(name, key, options)).name);
  });
}

StoredGroup renew_seed(Wallet& wallet, std::string_view name) {
  return wallet.write_and_return([&] {
    StoredGroup stored = load_managed_group(wallet, name);
    check_is_current(stored);
    add_tracing_secrets(wallet, stored, {{SecretKey::generate()}, {}}, {});
    return stored;
  });
}

StoredIntake admit_members(Wallet& wallet, std::string_view name,
                           std::span<const Applicant> applicants, ThreadOptions options) {
  return wallet.write_and_return([&] {
    const StoredGroup before = group_to_extend(wallet, name, options);
    const bool draws_seed = load_tracing_secrets(wallet, before).seeds.empty();
    if (draws_seed) renew_seed(wallet, name);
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

std::optional<Seal> load_seal(Wallet& wallet, const StoredGroup& stored, ThreadOptions options) {
  Query row = wallet.database().query("SELECT file FROM seals WHERE grp = ?", stored.row);
  if (!row.next()) return std::nullopt;
  try {
    return Seal::decode(text_of(row.bytes(0)), stored.group, options);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kSystem) throw;
    throw_damaged("the seal of '" + stored.name + "' is not as its manager signed it");
  }
}

Sealed extend_seal(Wallet& wallet, std::string_view name, std::vector<Seal> earlier,
                   std::size_t count, const Loader<SignedMessage>& load, const Sealing& options) {
  // Verifying happens under the lock, so that no revocation can come between it and the seal.
  return wallet.write_and_return([&] {
    const StoredGroup stored = group_to_extend(wallet, name, {options.threads});
    if (const auto own = load_seal(wallet, stored, {options.threads})) earlier.push_back(*own);
    Sealed sealed =
        seal(stored.group, wallet.secret(stored.group.manager()), earlier, count, load, options);
    wallet.database().change("REPLACE INTO seals VALUES (?, ?)", stored.row,
                             bytes_of(sealed.seal.encode(Encoding::kBinary)));
    return sealed;
  });
}

}  // namespace oneof::storage
