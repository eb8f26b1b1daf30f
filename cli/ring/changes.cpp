#include "cli/ring/changes.hpp"

namespace oneof::cli {
namespace {

void report_changed_keys(Report& report, const char* field, const char* mark,
                         const NamedKeys& changed) {
  report[field] = Json::array();
  for (std::size_t i = 0; i < changed.keys.size(); ++i) {
    const std::string key = changed.keys[i].to_string();
    const std::string& name = changed.names[i];
    if (report.is_json()) report.append(field, {{"public_key", key}, {"name", name}});
    report.say(mark + key + (name.empty() ? "" : " " + name));
  }
}

}  // namespace

void report_changes(Report& report, const NamedKeys& before, const NamedKeys& after) {
  const NamedKeys removed = keys_only_in(before, after);
  const NamedKeys added = keys_only_in(after, before);
  report_changed_keys(report, "removed", "- ", removed);
  report_changed_keys(report, "added", "+ ", added);
  const std::vector<Renaming> renamed = renamings(before, after);
  report["renamed"] = Json::array();
  for (const auto& [key, old_name, name] : renamed) {
    report.append("renamed",
                  {{"public_key", key.to_string()}, {"name", name}, {"old_name", old_name}});
    report.say(fmt::format("~ {} '{}' is now '{}'", key.to_string(), old_name, name));
  }
  const std::size_t common = before.keys.size() - removed.keys.size();
  report["common"] = common;
  report.say(
      fmt::format("{} joined, {} left, and {} stayed{}.", counted(added.keys.size(), "key"),
                  removed.keys.size(), common,
                  renamed.empty() ? "" : fmt::format(", {} under a new name", renamed.size())));
}

void describe_list(Session& session, const PublishedRing& list) {
  const RingRoster newest = list.about();
  report_list(session, list);
  session.report.say("List id: " + list.id());
  session.report.say(fmt::format("Roster {} of {}, with {}, has the roster id {}", newest.number,
                                 newest.date, counted(newest.members, "member"), newest.id));
}

}  // namespace oneof::cli
