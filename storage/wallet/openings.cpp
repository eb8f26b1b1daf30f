#include "storage/wallet/openings.hpp"

namespace oneof::storage {
namespace {

std::vector<NamedOpening> openings_after(Wallet& wallet, const StoredGroup& stored,
                                         std::int64_t id) {
  std::vector<NamedOpening> openings;
  Query rows = wallet.database().query(
      "SELECT tracing, roster, message, time, reason, member, name FROM openings "
      "JOIN records USING (grp, tracing) WHERE grp = ? AND id > ? ORDER BY id",
      stored.row, id);
  while (rows.next()) {
    const auto roster = static_cast<std::uint32_t>(rows.integer(1));
    openings.push_back(
        {{rows.key(0), roster, {rows.value<Digest>(2).bytes}, rows.text(3), rows.text(4)},
         rows.key(5),
         rows.text(6)});
  }
  return openings;
}

}  // namespace

std::vector<NamedOpening> record_openings(Wallet& wallet, const StoredGroup& stored,
                                          std::span<const RecordedOpening> openings) {
  return wallet.write_and_return([&] {
    const std::int64_t last = wallet.database().integer("SELECT max(id) FROM openings");
    Query insert = wallet.database().prepare(
        "INSERT INTO openings (grp, tracing, roster, message, time, reason) "
        "VALUES (?, ?, ?, ?, ifnull(nullif(?, ''), strftime('%Y-%m-%dT%H:%M:%SZ')), ?)");
    for (const auto& [tracing, roster, message, time, reason] : openings) {
      check_reason(reason);
      insert.bind(stored.row, tracing, roster, ByteView(message.sha256), time, reason).run();
    }
    return openings_after(wallet, stored, last);
  });
}

std::vector<NamedOpening> list_openings(Wallet& wallet, const StoredGroup& stored) {
  return openings_after(wallet, stored, 0);
}

}  // namespace oneof::storage
