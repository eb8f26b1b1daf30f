#include "storage/wallet_tracing.hpp"

#include "api/keys.hpp"
#include "oneof/groups.hpp"

namespace oneof::storage {
namespace {

// `query` gives the public keys under which they are filed.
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

std::vector<SecretKey> load_seeds(Wallet& wallet, const StoredGroup& stored) {
  return secrets_listed_by(wallet, "SELECT seed FROM seeds WHERE grp = ? ORDER BY id", stored.row);
}

void add_seed(Wallet& wallet, const StoredGroup& stored, const SecretKey& seed) {
  const PublicKey filed_under = seed.public_key();
  wallet.write([&] {
    wallet.put_secrets({&filed_under, 1}, {&seed, 1});
    wallet.database().change("INSERT OR IGNORE INTO seeds (grp, seed) VALUES (?, ?)", stored.row,
                             filed_under);
  });
}

std::vector<SecretKey> load_random_keys(Wallet& wallet, const StoredGroup& stored) {
  return secrets_listed_by(wallet, "SELECT tracing FROM random_keys WHERE grp = ?", stored.row);
}

void add_random_keys(Wallet& wallet, const StoredGroup& stored, const std::vector<SecretKey>& keys,
                     const Options& options) {
  const std::vector<PublicKey> tracing = public_keys_of(keys, options);
  wallet.write([&] {
    wallet.put_secrets(tracing, keys);
    Query insert = wallet.database().prepare("INSERT OR IGNORE INTO random_keys VALUES (?, ?)");
    for (const PublicKey& key : tracing) insert.bind(key, stored.row).run();
  });
}

TracingKeys load_tracing_keys(Wallet& wallet, const StoredGroup& stored, const Options& options) {
  std::vector<SecretKey> keys =
      tracing_keys_from(load_seeds(wallet, stored), stored.group, options);
  std::ranges::move(load_random_keys(wallet, stored), std::back_inserter(keys));
  return {keys, options};
}

}  // namespace oneof::storage
