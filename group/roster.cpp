#include "group/roster.hpp"

#include "core/base/header.hpp"
#include "core/hash/transcript.hpp"
#include "oneof/error.hpp"

namespace oneof::group {
namespace {

// A shared value would let one member's signature open to another.
std::vector<Entry> without_repeats(std::vector<Entry> entries) {
  ring::check_member_count(entries.size());
  std::vector<ring::PublicKey> values =
      Reader(bytes_of(entries)).values<ring::PublicKey>(2 * entries.size());
  std::sort(values.begin(), values.end());
  if (std::adjacent_find(values.begin(), values.end()) != values.end()) {
    throw Error(ErrorCode::kInvalidRoster, "the roster lists a key twice");
  }
  return entries;
}

}  // namespace

GroupId group_id(const ring::PublicKey& manager) {
  return Transcript("group id").add("suite", kKeySuite).add("manager", manager).finish<GroupId>();
}

void Entry::fields(Fields& list) {
  list.key("tracing", tracing);
  list.key("member", member);
}

std::vector<merkle::Node> leaves_of(std::span<const Entry> entries, const Compute& compute) {
  std::vector<merkle::Node> leaves(entries.size());
  const auto pair_at = [entries](std::size_t i) {
    return lowmc::Input{merkle::Node::from(entries[i].tracing),
                        merkle::Node::from(entries[i].member)};
  };
  merkle::hash_many(leaves, pair_at, compute);
  return leaves;
}

void RosterMark::fields(Fields& list) {
  list.hex("group_id", group);
  list.u32("roster_number", number);
  list.hex("roster_id", id);
}

void RosterHeader::fields(Fields& list) {
  list.hex("group_id", group);
  list.object("roster", [&](Fields& roster) {
    roster.u32("number", number);
    roster.hex("previous", previous);
    summary.fields(roster);
    roster.derived([&](Fields& shown) {
      RosterId own_id = id();
      shown.hex("id", own_id);
    });
  });
}

Roster::Roster(const RosterHeader& header, std::vector<Entry> entries, const Compute& compute)
    : entries_(without_repeats(std::move(entries))),
      tree_(leaves_of(entries_, compute), compute),
      header_(header) {
  header_.summary = {static_cast<std::uint32_t>(entries_.size()), tree_.root(),
                     sha256(bytes_of(entries_))};
}

ct::Position Roster::find(const Entry& entry) const {
  return ct::find_where(entries_.size(), [&](std::size_t i) {
    return ct::equal(entries_[i].tracing, entry.tracing) &
           ct::equal(entries_[i].member, entry.member);
  });
}

}  // namespace oneof::group
