// What the commands of a group's manager share.
#pragma once

#include "cli/group_lookup.hpp"
#include "storage/wallet_manager.hpp"

namespace oneof::cli {

struct ManagedGroup {
  std::string group;
};

Bound<ManagedGroup> managed_group_option();
storage::StoredGroup managed_group(Session& session, const ManagedGroup& arguments);

// The fields name, group_id, roster and members.
void report_group(Session& session, const storage::StoredGroup& stored);
// The same, with advice to publish it.
void report_roster(Session& session, const storage::StoredGroup& stored);
// Call it before the passphrase is asked for, while there is time to stop.
void warn_of_fork(Session& session, const storage::StoredGroup& stored);
void note_new_seed(Session& session);

}  // namespace oneof::cli
