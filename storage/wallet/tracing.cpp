#include "storage/wallet/tracing.hpp"

#include "api/keys.hpp"

namespace oneof::storage {
namespace {

// `query` returns the public keys under which the secrets are stored.
std::vector<SecretKey> secrets_listed_by(Wallet& wallet, std::string_view query, std::int64_t row) {
  const Transaction snapshot(wallet.database(), Transaction::Mode::kRead);
  std::vector<PublicKey> filed_under;
  for (Query rows = wallet.database().query(query, row); rows.next();)
    filed_under.push_back(rows.key(0));
  std::vector<SecretKey> secrets;
  for (std::optional<SecretKey>& secret : wallet.find_secrets(filed_under)) {
    if (!secret) throw_damaged("a row is missing");
    secrets.push_back(std::move(*secret));
  }
  return secrets;
}

}  // namespace

TracingSecrets load_tracing_secrets(Wallet& wallet, const StoredGroup& stored) {
  return {secrets_listed_by(wallet, "SELECT seed FROM seeds WHERE grp = ? ORDER BY id", stored.row),
          secrets_listed_by(wallet, "SELECT tracing FROM random_keys WHERE grp = ?", stored.row)};
}

void add_tracing_secrets(Wallet& wallet, const StoredGroup& stored, const TracingSecrets& secrets,
                         ThreadOptions options) {
  const auto add = [&](std::string_view sql, std::span<const SecretKey> keys) {
    const std::vector<PublicKey> filed_under = public_keys_of(keys, options);
    wallet.put_secrets(filed_under, keys);
    Query insert = wallet.database().prepare(sql);
    for (const PublicKey& key : filed_under) insert.bind(key, stored.row).run();
  };
  wallet.write([&] {
    add("INSERT OR IGNORE INTO seeds (seed, grp) VALUES (?, ?)", secrets.seeds);
    add("INSERT OR IGNORE INTO random_keys VALUES (?, ?)", secrets.keys);
  });
}

}  // namespace oneof::storage
