// A manager's record of the signatures that they have opened.
#pragma once

#include "api/handover.hpp"
#include "storage/wallet/groups.hpp"

namespace oneof::storage {

struct NamedOpening : RecordedOpening {
  PublicKey member;
  std::string name;  // Empty if it is not known.
};

// Puts openings on record, which must happen before anyone learns their results. One with no time
// gets the present one.
std::vector<NamedOpening> record_openings(Wallet& wallet, const StoredGroup& stored,
                                          std::span<const RecordedOpening> openings);
// Oldest first.
std::vector<NamedOpening> list_openings(Wallet& wallet, const StoredGroup& stored);

}  // namespace oneof::storage
