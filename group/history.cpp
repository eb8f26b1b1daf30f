#include "group/history.hpp"

#include <set>

namespace oneof::group {

RosterHeader header_of(const History& history, std::uint32_t number) {
  history.check_has(number);
  return {history.id, number, history.previous[number], history.rosters[number]};
}

Roster roster_of(const History& history, std::uint32_t number, const Compute& compute) {
  const RosterHeader header = header_of(history, number);
  Roster roster(header, history.entries(number), compute);
  if (roster.header() != header) {
    throw Error(ErrorCode::kInvalidRoster,
                "roster " + std::to_string(number) + " does not match its list of members");
  }
  return roster;
}

const Record* find_record_var(const History& history, const ring::PublicKey& tracing) {
  const auto found = std::ranges::lower_bound(
      history.records, tracing, {}, [](const Record& record) { return record.entry.tracing; });
  return found != history.records.end() && found->entry.tracing == tracing ? &*found : nullptr;
}

std::vector<ring::PublicKey> revoked_members(const History& history) {
  std::set<ring::PublicKey> revoked;
  for (const Record& record : history.records) {
    if (record.revoked != 0) revoked.insert(record.entry.member);
  }
  for (const Record& record : history.records) {
    if (record.revoked == 0) revoked.erase(record.entry.member);
  }
  return {revoked.begin(), revoked.end()};
}

}  // namespace oneof::group
