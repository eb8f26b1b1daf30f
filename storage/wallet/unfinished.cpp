#include "storage/wallet/unfinished.hpp"

namespace oneof::storage {
namespace {

void run_for_each(Wallet& wallet, std::string_view sql, const StoredGroup& stored,
                  const Unfinished& files) {
  wallet.write([&] {
    Query query = wallet.database().prepare(sql);
    for (const auto& [path, member] : files) query.bind(stored.row, bytes_of(path), member).run();
  });
}

}  // namespace

Unfinished load_unfinished(Wallet& wallet, const StoredGroup& stored) {
  Unfinished files;
  Query rows =
      wallet.database().query("SELECT path, member FROM unfinished WHERE grp = ?", stored.row);
  while (rows.next()) files.emplace(rows.text(0), rows.key(1));
  return files;
}

void mark_unfinished(Wallet& wallet, const StoredGroup& stored, const Unfinished& files) {
  run_for_each(wallet, "REPLACE INTO unfinished VALUES (?, ?, ?)", stored, files);
}

void mark_finished(Wallet& wallet, const StoredGroup& stored, const Unfinished& files) {
  run_for_each(wallet, "DELETE FROM unfinished WHERE grp = ? AND path = ? AND member = ?", stored,
               files);
}

}  // namespace oneof::storage
