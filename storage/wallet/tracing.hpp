// A managed group's tracing seeds and tracing keys. All of it needs the wallet unlocked.
#pragma once

#include "storage/wallet/groups.hpp"

namespace oneof::storage {

// A group that was founded before there were seeds has none until it admits again.
TracingSecrets load_tracing_secrets(Wallet& wallet, const StoredGroup& stored);

// The last seed is used for later admissions. One that the wallet has already keeps its place.
void add_tracing_secrets(Wallet& wallet, const StoredGroup& stored, const TracingSecrets& secrets,
                         ThreadOptions options);

}  // namespace oneof::storage
