#include "cli/managing.hpp"

namespace oneof::cli {

Bound<ManagedGroup> managed_group_option() {
  return {&ManagedGroup::group, {"GROUP", "", "A group that you manage"}};
}

storage::StoredGroup managed_group(Session& session, const ManagedGroup& arguments) {
  return storage::load_managed_group(session.wallet(), arguments.group);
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

void warn_of_fork(Session& session, const storage::StoredGroup& stored) {
  if (!stored.is_restored) return;
  session.report.warn(fmt::format(
      "this wallet was restored at roster {} of '{}', and has imported no group file since. If a "
      "later roster was ever published, a change now makes a fork, and a seal may vouch for a "
      "revoked member. In that case pass nothing on: restore again, and import the newest file",
      stored.group.roster(), stored.name));
}

void note_new_seed(Session& session) {
  session.report.note(
      "The group has a new tracing seed, which no backup holds yet: back up now, with `oneof "
      "wallet backup`.");
}

}  // namespace oneof::cli
