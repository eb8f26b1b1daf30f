// A managed group's tracing seeds and tracing keys. All of it needs the wallet unlocked.
#pragma once

#include "api/opening.hpp"
#include "storage/wallet_groups.hpp"

namespace oneof::storage {

// Oldest first. A group that was founded before there were seeds has none until it admits again.
std::vector<SecretKey> load_seeds(Wallet& wallet, const StoredGroup& stored);
// The last one is used for later admissions. One that the wallet has already keeps its place.
void add_seed(Wallet& wallet, const StoredGroup& stored, const SecretKey& seed);

// The keys that follow from no seed. Those of the seeds are never stored.
std::vector<SecretKey> load_random_keys(Wallet& wallet, const StoredGroup& stored);
void add_random_keys(Wallet& wallet, const StoredGroup& stored, const std::vector<SecretKey>& keys,
                     const Options& options);

// Of all members, past and present, whom the wallet can trace.
TracingKeys load_tracing_keys(Wallet& wallet, const StoredGroup& stored, const Options& options);

}  // namespace oneof::storage
