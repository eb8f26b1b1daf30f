#include "storage/wallet/handover.hpp"

#include <set>

#include "storage/wallet/manager.hpp"
#include "storage/wallet/openings.hpp"
#include "storage/wallet/tracing.hpp"

namespace oneof::storage {
namespace {

// A group may come back to a wallet that has managed it, and a takeover may be repeated.
std::vector<RecordedOpening> unrecorded(Wallet& wallet, const StoredGroup& stored,
                                        std::span<const RecordedOpening> openings) {
  const auto fields_of = [](const RecordedOpening& opening) {
    return std::tuple(opening.time, opening.tracing, opening.roster, opening.message.sha256,
                      opening.reason);
  };
  std::multiset<decltype(fields_of({}))> known;
  for (const NamedOpening& opening : list_openings(wallet, stored))
    known.insert(fields_of(opening));
  std::vector<RecordedOpening> missing;
  for (const RecordedOpening& opening : openings) {
    if (known.extract(fields_of(opening)).empty()) missing.push_back(opening);
  }
  return missing;
}

void add_knowledge(Wallet& wallet, const StoredGroup& stored, const Handover& handover,
                   ThreadOptions options) {
  // Later admissions use the last seed, which must stay one that the former manager lacks.
  TracingSecrets secrets = handover.tracing;
  const TracingSecrets own = load_tracing_secrets(wallet, stored);
  secrets.seeds.insert(secrets.seeds.end(), own.seeds.begin(), own.seeds.end());
  wallet.database().change("DELETE FROM seeds WHERE grp = ?", stored.row);
  add_tracing_secrets(wallet, stored, secrets, options);
  std::vector<NamedRecord> named;
  for (const MemberRecord& record : handover.group.records())
    named.push_back({record, handover.names.at(named.size())});
  name_members(wallet, stored, named);
  record_openings(wallet, stored, unrecorded(wallet, stored, handover.openings));
}

}  // namespace

void hand_over(Wallet& wallet, std::string_view name,
               const std::function<void(const Handover&)>& prepare, ThreadOptions options) {
  wallet.write([&] {
    const StoredGroup stored = load_once_managed_group(wallet, name);
    check_is_current(stored);
    const std::vector<NamedOpening> openings = list_openings(wallet, stored);
    Handover handover{checked_group(wallet, stored, options),
                      wallet.secret(stored.group.manager()),
                      load_tracing_secrets(wallet, stored),
                      {},
                      {openings.begin(), openings.end()}};
    for (const NamedRecord& record : load_records(wallet, stored))
      handover.names.push_back(record.name);
    wallet.database().change("INSERT OR IGNORE INTO handed_over VALUES (?)", stored.row);
    prepare(handover);
  });
}

StoredGroup take_over(Wallet& wallet, const Handover& handover,
                      const std::optional<std::string>& name, ThreadOptions options) {
  return wallet.write_and_return([&] {
    // An heir may be given a second handover, for the tracing seeds that the first one lacked.
    const std::optional<StoredGroup> known = find_group(wallet, handover.group.id());
    if (known && known->is_managed && known->group.manager() != handover.group.manager()) {
      check_continues(known->group, handover.group);
      add_knowledge(wallet, *known, handover, options);
      return *known;
    }
    const StoredGroup stored = import_unless_newer_is_known(wallet, handover.group, name);
    // If the handover has the newest known roster, it counts as the import that a restored wallet
    // needs.
    if (stored.group.roster() == handover.group.roster())
      import_group(wallet, handover.group, name);
    const PublicKey manager = handover.group.manager();
    wallet.put_secrets({&manager, 1}, {&handover.manager, 1});
    wallet.database().change("DELETE FROM handed_over WHERE grp = ?", stored.row);
    add_knowledge(wallet, stored, handover, options);
    return renew_group(wallet, stored.name, options);
  });
}

}  // namespace oneof::storage
