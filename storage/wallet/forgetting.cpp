#include "storage/wallet/forgetting.hpp"

#include "storage/wallet/groups.hpp"

namespace oneof::storage {

Holdings holdings_of(Wallet& wallet, std::string_view name) {
  const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
  const std::int64_t row = group_row(wallet, name);
  const auto count = [&](const std::string& rows) {
    Query counted = wallet.database().query("SELECT count(*) FROM " + rows + " = ?", row);
    return static_cast<std::size_t>(counted.next() ? counted.integer(0) : 0);
  };
  return {count("groups JOIN secrets ON manager = public_key WHERE id"), count("seeds WHERE grp"),
          count("random_keys WHERE grp"), count("memberships WHERE grp"),
          count("openings WHERE grp")};
}

void forget_group(Wallet& wallet, std::string_view name, const Holdings& agreed) {
  wallet.write([&] {
    if (holdings_of(wallet, name) != agreed) {
      throw Error(ErrorCode::kWalletBusy, "another program has just changed the group; try again");
    }
    Database& database = wallet.database();
    const std::int64_t row = group_row(wallet, name);
    for (const std::string table :
         {"seeds", "random_keys", "memberships", "openings", "group_seals", "handed_over",
          "restored", "unfinished", "records", "rosters"}) {
      database.change("DELETE FROM " + table + " WHERE grp = ?", row);
    }
    database.change("DELETE FROM groups WHERE id = ?", row);
    // Delete the secrets that nothing refers to. Choosing them by the group's records would be
    // unsafe, because its manager could list any key of this wallet there.
    database.change(
        "DELETE FROM secrets WHERE public_key NOT IN (SELECT public_key FROM keys "
        "UNION SELECT manager FROM groups UNION SELECT seed FROM seeds "
        "UNION SELECT tracing FROM random_keys UNION SELECT tracing FROM memberships)");
  });
}

}  // namespace oneof::storage
