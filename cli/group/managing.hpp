// What the commands of a group's manager share.
#pragma once

#include "cli/common/group_lookup.hpp"
#include "storage/wallet/manager.hpp"

namespace oneof::cli {

struct ManagedGroup {
  std::string group;
};

Bound<ManagedGroup> managed_group_option();
storage::StoredGroup managed_group(Session& session, const ManagedGroup& arguments);
// The same, and refuses a restored wallet before any work or prompt.
storage::StoredGroup group_to_change(Session& session, const ManagedGroup& arguments);

// The fields name, group_id, roster and members.
void report_group(Session& session, const storage::StoredGroup& stored);
// The same, with advice to publish it.
void report_roster(Session& session, const storage::StoredGroup& stored);
// Of all members, past and present, whom the wallet can trace.
TracingKeys tracing_keys_of(Session& session, const storage::StoredGroup& stored);
void note_new_seed(Session& session);

}  // namespace oneof::cli
