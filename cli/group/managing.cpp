#include "cli/group/managing.hpp"

#include "storage/wallet/tracing.hpp"

namespace oneof::cli {

Bound<ManagedGroup> managed_group_option() {
  return {&ManagedGroup::group, {"GROUP", "", "A group that you manage"}};
}

storage::StoredGroup managed_group(Session& session, const ManagedGroup& arguments) {
  return storage::load_managed_group(session.wallet(), arguments.group);
}

storage::StoredGroup group_to_change(Session& session, const ManagedGroup& arguments) {
  storage::StoredGroup stored = managed_group(session, arguments);
  storage::check_is_current(stored);
  return stored;
}

void report_group(Session& session, const storage::StoredGroup& stored) {
  session.report.add_fields(group_fields(stored.group));
  session.report["name"] = stored.name;
}

void report_roster(Session& session, const storage::StoredGroup& stored) {
  report_group(session, stored);
  session.report.say(
      fmt::format("'{}' is at roster {}, with {}. Publish it with `oneof group export`.",
                  stored.name, stored.group.roster(), counted(stored.group.size(), "member")));
}

TracingKeys tracing_keys_of(Session& session, const storage::StoredGroup& stored) {
  return {storage::load_tracing_secrets(session.unlocked_wallet(), stored), stored.group,
          session.options};
}

void note_new_seed(Session& session) {
  session.report.note(
      "Run `oneof wallet backup` now. No backup has the group's new tracing seed, and without it "
      "you could not trace its members.");
}

}  // namespace oneof::cli
