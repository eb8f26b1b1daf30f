#include "storage/wallet_manager.hpp"

#include "api/keys.hpp"
#include "storage/wallet_tracing.hpp"

namespace oneof::storage {
namespace {

// Checked, or the manager would sign any damage into the next roster.
StoredGroup group_to_extend(Wallet& wallet, std::string_view name, const Options& options) {
  StoredGroup stored = load_managed_group(wallet, name);
  check_is_current(stored);
  check_group(wallet, stored, options);
  return stored;
}

std::vector<PublicKey> keys_of(std::span<const Applicant> applicants) {
  std::vector<PublicKey> keys(applicants.size());
  std::ranges::transform(applicants, keys.begin(), &Applicant::key);
  return keys;
}

void add_roster(Wallet& wallet, Intake& intake, std::span<const Applicant> joining,
                const Options& options) {
  const StoredGroup& stored = intake.stored;
  std::vector<SecretKey> seeds = load_seeds(wallet, stored);
  intake.drew_seed = seeds.empty();
  if (intake.drew_seed) add_seed(wallet, stored, seeds.emplace_back(SecretKey::generate()));
  const Admitted admitted = admit_with_seed(stored.group, wallet.secret(manager_of(stored.group)),
                                            seeds.back(), keys_of(joining), options);
  intake.stored = store_group(wallet, admitted.group);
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

StoredGroup create_group(Wallet& wallet, std::string_view name, const Options& options) {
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
    add_seed(wallet, stored, SecretKey::generate());
    return stored;
  });
}

std::vector<Enrolled> with_tracing_keys(Wallet& wallet, const StoredGroup& stored,
                                        std::span<const NamedRecord> members,
                                        const Options& options) {
  const TracingKeys known = load_tracing_keys(wallet, stored, options);
  std::vector<Enrolled> enrolled;
  for (const NamedRecord& member : members) {
    const SecretKey* key = known.find(member.tracing);
    if (key == nullptr) {
      throw Error(ErrorCode::kNotFound,
                  member.member.to_string() +
                      " was admitted with a tracing seed that this wallet lacks; restore a newer "
                      "backup, or revoke that key and admit it again");
    }
    enrolled.push_back({member, *key});
  }
  return enrolled;
}

Intake admit_members(Wallet& wallet, std::string_view name, std::span<const Applicant> applicants,
                     const Options& options) {
  return wallet.write_and_return([&] {
    const StoredGroup before = group_to_extend(wallet, name, options);
    Intake intake{before, before.group.roster(), {}};
    const std::vector<Applicant> joining = newcomers(load_records(wallet, before), applicants);
    if (!joining.empty()) add_roster(wallet, intake, joining, options);
    std::vector<NamedRecord> members =
        find_members(load_records(wallet, intake.stored), keys_of(applicants));
    for (std::size_t i = 0; i < members.size(); ++i) members[i].name = applicants[i].name;
    name_members(wallet, intake.stored, members);
    intake.members = with_tracing_keys(wallet, intake.stored, members, options);
    return intake;
  });
}

StoredGroup revoke_members(Wallet& wallet, std::string_view name,
                           std::span<const std::string> members, const Options& options) {
  return wallet.write_and_return([&] {
    const StoredGroup stored = group_to_extend(wallet, name, options);
    std::vector<PublicKey> keys;
    for (const NamedRecord& record : find_members(load_records(wallet, stored), members))
      keys.push_back(record.member);
    return store_group(
        wallet, revoke(stored.group, wallet.secret(manager_of(stored.group)), keys, options));
  });
}

std::optional<Seal> load_seal(Wallet& wallet, const StoredGroup& stored, const Options& options) {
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
                   std::size_t count, const std::function<SignedMessage(std::size_t)>& load,
                   const Options& options) {
  // Verifying happens under the lock, so that no revocation can come between it and the seal.
  return wallet.write_and_return([&] {
    const StoredGroup stored = group_to_extend(wallet, name, options);
    if (const auto own = load_seal(wallet, stored, options)) earlier.push_back(*own);
    Sealed sealed =
        seal(stored.group, wallet.secret(manager_of(stored.group)), earlier, count, load, options);
    wallet.database().change("REPLACE INTO seals VALUES (?, ?)", stored.row,
                             bytes_of(sealed.seal.encode(Encoding::kBinary)));
    return sealed;
  });
}

}  // namespace oneof::storage
