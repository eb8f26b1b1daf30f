#include "cli/managing.hpp"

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
  session.report.add_fields(group_fields(stored.group, stored.group.roster()));
  session.report["name"] = stored.name;
}

void report_roster(Session& session, const storage::StoredGroup& stored) {
  report_group(session, stored);
  const std::uint32_t roster = stored.group.roster();
  session.report.say(fmt::format(
      "'{}' is at roster {}, with {}. Publish it with `oneof group export`.", stored.name, roster,
      counted(summary_of(stored.group, roster).members, "member")));
}

void note_new_seed(Session& session) {
  session.report.note(
      "The group has a new tracing seed, which no backup holds yet: back up now, with `oneof "
      "wallet backup`.");
}

}  // namespace oneof::cli
