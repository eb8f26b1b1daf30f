// Remembers the credentials of an admission that was interrupted before it printed the one-time
// codes. They are useless without the codes, so admitting the same members again may replace them.
#pragma once

#include <set>

#include "storage/wallet/groups.hpp"

namespace oneof::storage {

// Each path, with links followed, and the member whom the file is for.
using Unfinished = std::set<std::pair<std::string, PublicKey>>;

Unfinished load_unfinished(Wallet& wallet, const StoredGroup& stored);
void mark_unfinished(Wallet& wallet, const StoredGroup& stored, const Unfinished& files);
void mark_finished(Wallet& wallet, const StoredGroup& stored, const Unfinished& files);

}  // namespace oneof::storage
