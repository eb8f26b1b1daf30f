#include "group/history.hpp"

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

// The file up to the manager's proof, which signs all of it.
Writer signed_part(const History& history) {
  check_size(history.rosters.size(), history.records.size());
  Writer out = start_file(Kind::kRoster);
  out.bytes(history.manager);
  out.text(history.name);
  out.u32(history.rosters.size());
  out.u32(history.records.size());
  for (const ring::Summary& summary : history.rosters) summary.write(out);
  for (const Record& record : history.records) {
    record.entry.write(out);
    out.u32(record.joined);
    out.u32(record.revoked);
  }
  return out;
}

ring::Claim claim_of(const History& history) {
  return ring::key_claim(Kind::kRoster, history.manager, sha256(signed_part(history).written()));
}

Record read_record(Reader& in, const History& history) {
  const Record record{Entry::read(in), in.u32(), in.u32()};
  if (!history.records.empty() && history.records.back().entry.tracing >= record.entry.tracing) {
    throw_malformed("its members are not in order");
  }
  if (record.joined == 0 || std::max(record.joined, record.revoked) > history.newest() ||
      (record.revoked != 0 && record.revoked <= record.joined)) {
    throw_malformed("a member's roster numbers are impossible");
  }
  return record;
}

}  // namespace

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
  History earlier{name, manager, {rosters.begin(), rosters.begin() + number + 1}, {}};
  for (Record record : records) {
    if (record.revoked > number) record.revoked = 0;
    if (record.joined <= number) earlier.records.push_back(record);
  }
  return earlier;
}

void check_continues(const History& newer, const History& known) {
  const std::uint32_t shared = std::min(newer.newest(), known.newest());
  if (newer.until(shared) != known.until(shared)) {
    throw Error(ErrorCode::kRosterConflict,
                "the manager has signed two different versions of roster " +
                    std::to_string(shared) + " or an earlier one; keep both files and ask why");
  }
  if (newer.newest() < known.newest()) {
    throw Error(ErrorCode::kRosterRollback, "roster " + std::to_string(newer.newest()) +
                                                " is older than the known roster " +
                                                std::to_string(known.newest()));
  }
}

GroupFile GroupFile::sign(History history, const ring::SecretKey& manager, const Compute& compute) {
  kkw::Proof proof = claim_of(history).prove(BitString(manager), random_value<Entropy>(), compute);
  return {std::move(history), std::move(proof)};
}

void GroupFile::check_signature(const Compute& compute) const {
  if (!claim_of(history).is_proven_by(proof, compute)) {
    throw Error(ErrorCode::kInvalidRoster,
                "the manager's signature on the roster is not valid: it is damaged or forged");
  }
}

Bytes GroupFile::encode() const {
  Writer out = signed_part(history);
  proof.write(out);
  return out.finish();
}

GroupFile GroupFile::decode(ByteView file) {
  Reader in(file);
  expect_kind(read_header(in), Kind::kRoster);
  History history;
  history.manager = in.value<ring::PublicKey>();
  history.name = in.text();
  check_text(history.name, kMaxNameBytes, "a name");
  const std::uint32_t rosters = in.u32();
  const std::uint32_t records = in.u32();
  check_size(rosters, records);
  if (rosters == 0) throw_malformed("it has no roster");
  while (history.rosters.size() < rosters) history.rosters.push_back(ring::Summary::read(in));
  while (history.records.size() < records) history.records.push_back(read_record(in, history));
  return {std::move(history), ring::read_final_proof(in, ring::kKeyShape)};
}

}  // namespace oneof::group
