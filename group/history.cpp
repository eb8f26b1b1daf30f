#include "group/history.hpp"

#include <set>

#include "core/base/text.hpp"
#include "oneof/error.hpp"
#include "ring/plain.hpp"

namespace oneof::group {
namespace {

void check_known(const History& history, std::uint32_t number) {
  if (number <= history.newest()) return;
  throw Error(ErrorCode::kMissingInput, "roster " + std::to_string(number) +
                                            " is not known; the newest is " +
                                            std::to_string(history.newest()));
}

void check_size(std::size_t rosters, std::size_t records) {
  if (rosters > kMaxRosters || records > kMaxRecords) {
    throw Error(ErrorCode::kOverLimit,
                "a group has at most 65,536 rosters and 1,310,720 admissions in its life");
  }
}

// The manager signs all of the file up to the proof.
systems::Statement statement_of(const History& history) {
  const Header header{GroupFile::kKind};
  return ring::key_statement(header, history.manager, sha256(encode_file(header, history)));
}

void check_last_record(const History& history) {
  const std::vector<Record>& records = history.records;
  const Record& record = records.back();
  if (records.size() > 1 && records[records.size() - 2].entry.tracing >= record.entry.tracing) {
    throw_malformed("its members are not in order");
  }
  if (record.joined == 0 || std::max(record.joined, record.revoked) > history.newest() ||
      (record.revoked != 0 && record.revoked <= record.joined)) {
    throw_malformed("a member's roster numbers are impossible");
  }
}

}  // namespace

void Record::fields(Fields& list) {
  entry.fields(list);
  list.u32("joined", joined);
  list.u32("revoked", revoked);
}

void History::fields(Fields& list) {
  list.key("manager", manager);
  list.text("name", name);
  list.on_reading([&] { check_name(name); });
  const std::size_t roster_count = list.length_of("rosters", rosters.size());
  const std::size_t record_count = list.length_of("records", records.size());
  check_size(roster_count, record_count);
  list.on_reading([&] {
    if (roster_count == 0) throw_malformed("it has no roster");
  });
  list.list("rosters", rosters, roster_count,
            [](Fields& item, ring::Summary& summary) { summary.fields(item); });
  list.list("records", records, record_count, [&](Fields& item, Record& record) {
    record.fields(item);
    item.on_reading([&] { check_last_record(*this); });
  });
  list.derived([&](Fields& shown) { header(newest()).fields(shown); });
}

bool History::has_member_var(const Entry& entry) const {
  const auto found = std::ranges::lower_bound(records, entry, {}, &Record::entry);
  return found != records.end() && found->entry == entry && found->revoked == 0;
}

std::vector<ring::PublicKey> History::revoked_members() const {
  std::set<ring::PublicKey> revoked;
  for (const Record& record : records) {
    if (record.revoked != 0) revoked.insert(record.entry.member);
  }
  for (const Record& record : records) {
    if (record.revoked == 0) revoked.erase(record.entry.member);
  }
  return {revoked.begin(), revoked.end()};
}

std::vector<bool> History::rosters_with_losses() const {
  std::vector<std::uint32_t> last_revoked(rosters.size());  // Among those who joined in a roster.
  for (const Record& record : records) {
    last_revoked[record.joined] = std::max(last_revoked[record.joined], record.revoked);
  }
  std::vector<bool> has_losses;
  std::uint32_t last_so_far = 0;
  for (std::uint32_t number = 0; number <= newest(); ++number) {
    last_so_far = std::max(last_so_far, last_revoked[number]);
    has_losses.push_back(number < last_so_far);
  }
  return has_losses;
}

RosterHeader History::header(std::uint32_t number) const {
  check_known(*this, number);
  RosterHeader header{id(), 0, {}, rosters[0]};
  while (header.number < number) {
    header = {header.group, header.number + 1, header.id(), rosters[header.number + 1]};
  }
  return header;
}

std::vector<Entry> History::entries(std::uint32_t number) const {
  check_known(*this, number);
  std::vector<Entry> present;
  for (const Record& record : records) {
    if (record.is_in(number)) present.push_back(record.entry);
  }
  return present;
}

Roster History::roster(std::uint32_t number, const Compute& compute) const {
  Roster roster(header(number), entries(number), compute);
  if (roster.header().summary != rosters[number]) {
    throw Error(ErrorCode::kInvalidRoster,
                "roster " + std::to_string(number) + " does not match its list of members");
  }
  return roster;
}

History History::until(std::uint32_t number) const {
  check_known(*this, number);
  History earlier{name, manager, rosters, {}};
  earlier.rosters.resize(number + 1);
  for (Record record : records) {
    if (record.revoked > number) record.revoked = 0;
    if (record.joined <= number) earlier.records.push_back(record);
  }
  return earlier;
}

void check_continues(const History& newer, const History& known) {
  const std::uint32_t shared = std::min(newer.newest(), known.newest());
  if (newer.until(shared) != known.until(shared)) {
    throw MendableError(ErrorCode::kRosterConflict, Trouble::kForkedHistory,
                        "the manager has signed two different versions of roster " +
                            std::to_string(shared) +
                            " or an earlier one; keep both files and ask why");
  }
  if (newer.newest() < known.newest()) {
    throw Error(ErrorCode::kRosterRollback, "roster " + std::to_string(newer.newest()) +
                                                " is older than the known roster " +
                                                std::to_string(known.newest()));
  }
}

GroupFile GroupFile::sign(History history, const ring::SecretKey& manager, const Compute& compute) {
  systems::SuiteProof proof =
      statement_of(history).prove(BitString(manager), random_value<Entropy>(), compute);
  return {std::move(history), std::move(proof)};
}

void GroupFile::check_signature(const Compute& compute) const {
  if (!statement_of(history).is_proven_by(proof, compute)) {
    throw Error(ErrorCode::kInvalidRoster,
                "the manager's signature on the roster is not valid: it is damaged or forged");
  }
}

void GroupFile::fields(Fields& list) {
  history.fields(list);
  proof.fields(list, ring::key_proof_shape);
}

}  // namespace oneof::group
