// A signed history: all rosters of a group or a published ring, in space that grows with the
// changes (spec 7.11).
//
// An `Entry` is what a roster says of one member. It has the key `member`, a list of fields, and
// `place()`, by which records are sorted. `kMayReturn` says if two records may have one place.
#pragma once

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/hash/sha256.hpp"
#include "ring/chain.hpp"

namespace oneof::ring {

// Enough to renew the largest group twice.
inline constexpr std::size_t kMaxRecords = 3 * kMaxMembers;

template <class Entry>
struct Record {
  Entry entry;
  std::uint32_t joined = 0;   // The first roster with the entry.
  std::uint32_t revoked = 0;  // The first one without it again, or 0.

  [[nodiscard]] bool is_in(std::uint32_t roster) const {
    return joined <= roster && (revoked == 0 || roster < revoked);
  }
  // As it was when that roster was the newest.
  [[nodiscard]] Record until(std::uint32_t roster) const {
    return {entry, joined, revoked > roster ? 0 : revoked};
  }
  void fields(Fields& list) {
    entry.fields(list);
    list.u32("joined", joined);
    list.u32("revoked", revoked);
  }
  friend bool operator==(const Record&, const Record&) = default;
};

inline void check_history_size(std::size_t rosters, std::size_t records) {
  if (rosters > kMaxRosters || records > kMaxRecords) {
    throw Error(ErrorCode::kOverLimit,
                "a history has at most 65,536 rosters and 3,145,728 records in its life");
  }
}

template <class Entry>
struct History : Chain {
  std::vector<Record<Entry>> records;  // By place, and then by `joined`.

  // Those of the roster with that number, by place.
  [[nodiscard]] std::vector<Entry> entries(std::uint32_t number) const {
    std::vector<Entry> present;
    for (const Record<Entry>& record : records) {
      if (record.is_in(number)) present.push_back(record.entry);
    }
    return present;
  }

  // The history as it was when that roster was the newest.
  [[nodiscard]] History until(std::uint32_t number) const {
    History earlier{Chain::until(number), {}};
    for (const Record<Entry>& record : records) {
      if (record.joined <= number) earlier.records.push_back(record.until(number));
    }
    return earlier;
  }

  // For each record, the roster that removed its member, or 0. A record that is replaced passes
  // the question on to the record that replaces it.
  [[nodiscard]] std::vector<std::uint32_t> removals() const {
    std::vector<std::uint32_t> removed(records.size());
    std::vector<bool> may_replace(rosters.size());
    for (std::size_t i = 0; i < records.size(); ++i) {
      removed[i] = records[i].revoked;
      if (removed[i] != 0 && removed[i] >= first_dated()) may_replace[removed[i]] = true;
    }
    std::vector<std::size_t> involved;
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (may_replace[records[i].joined] || may_replace[records[i].revoked]) involved.push_back(i);
    }
    // By member, with the latest record first.
    std::ranges::sort(involved, std::greater<>(), [&](std::size_t i) {
      return std::tie(records[i].entry.member, records[i].joined);
    });
    for (std::size_t at = 1; at < involved.size(); ++at) {
      const Record<Entry>& later = records[involved[at - 1]];
      const Record<Entry>& earlier = records[involved[at]];
      if (later.entry.member == earlier.entry.member && later.joined == earlier.revoked &&
          may_replace[later.joined])
        removed[involved[at]] = removed[involved[at - 1]];
    }
    return removed;
  }

  // By number, whether anyone in that roster has been removed since, even if they came back.
  [[nodiscard]] std::vector<bool> rosters_with_losses() const {
    const std::vector<std::uint32_t> removed = removals();
    std::vector<std::uint32_t> last_removal(rosters.size());  // Of those who joined in a roster.
    for (std::size_t i = 0; i < records.size(); ++i)
      last_removal[records[i].joined] = std::max(last_removal[records[i].joined], removed[i]);
    std::vector<bool> has_losses;
    std::uint32_t last_so_far = 0;
    for (std::uint32_t number = 0; number <= newest(); ++number) {
      last_so_far = std::max(last_so_far, last_removal[number]);
      has_losses.push_back(number < last_so_far);
    }
    return has_losses;
  }

  // Computes what the roster ids bind. Call it after any change.
  void link() {
    std::vector<Sha256> hashes(days.size());
    const auto note = [&](const Record<Entry>& record, std::uint32_t roster) {
      Writer out;
      write_fields(out, record.until(roster));
      hashes[roster - first_dated()].update(out.written());
    };
    for (std::size_t i = 0; i < records.size() && !days.empty(); ++i) {
      // The first dated roster covers all that came before it.
      const std::uint32_t first = std::max(records[i].joined, first_dated());
      note(records[i], first);
      if (records[i].revoked > first) note(records[i], records[i].revoked);
    }
    std::vector<Digest> changes(hashes.size());
    std::ranges::transform(hashes, changes.begin(), [](Sha256& hash) { return hash.finish(); });
    Chain::link(changes);
  }

  // Adds the roster that the records give for the next number. `sum_up` gives the summary of its
  // entries, and `signer` is the key that will sign it.
  void close_roster(const std::function<Summary(std::vector<Entry>)>& sum_up,
                    const PublicKey& signer) {
    check_history_size(rosters.size() + 1, records.size());
    std::ranges::sort(records, {}, [](const Record<Entry>& record) {
      return std::tie(record.entry.place(), record.joined);
    });
    add_roster(sum_up(entries(static_cast<std::uint32_t>(rosters.size()))), signer);
    link();
  }

  // All but the founder. `id` must be set before it is read. A group file of release 0.1 or 0.2 has
  // no dated fields.
  void fields(Fields& list, bool has_dated_fields) {
    list.text("name", name);
    list.on_reading([&] { check_name(name); });
    const std::size_t roster_count = list.length_of("rosters", rosters.size());
    const std::size_t record_count = list.length_of("records", records.size());
    check_history_size(roster_count, record_count);
    list.on_reading([&] {
      if (roster_count == 0) throw_malformed("it has no roster");
    });
    list.list("rosters", rosters, roster_count,
              [](Fields& item, Summary& summary) { summary.fields(item); });
    list.list("records", records, record_count, [&](Fields& item, Record<Entry>& record) {
      record.fields(item);
      item.on_reading([&] { check_last_record(); });
    });
    if (has_dated_fields) dated_fields(list);
    list.on_reading([&] { link(); });
  }

  friend bool operator==(const History&, const History&) = default;

 private:
  void check_last_record() const {
    const Record<Entry>& record = records.back();
    if (records.size() > 1) {
      const Record<Entry>& before = records[records.size() - 2];
      const bool returns = Entry::kMayReturn && before.entry.place() == record.entry.place() &&
                           before.revoked != 0 && before.revoked <= record.joined;
      if (before.entry.place() >= record.entry.place() && !returns)
        throw_malformed("its members are not in order");
    }
    if (record.joined == 0 || std::max(record.joined, record.revoked) > newest() ||
        (record.revoked != 0 && record.revoked <= record.joined)) {
      throw_malformed("a member's roster numbers are impossible");
    }
  }
};

// Throws unless `newer` continues `known` or equals it: no rollback, and no fork.
template <class Entry>
void check_continues(const History<Entry>& newer, const History<Entry>& known) {
  const std::uint32_t shared = std::min(newer.newest(), known.newest());
  if (newer.until(shared) != known.until(shared)) {
    throw MendableError(ErrorCode::kRosterConflict, Entry::kForked,
                        "two different versions of roster " + std::to_string(shared) +
                            " or an earlier one have been signed; keep both files and ask why");
  }
  if (newer.newest() < known.newest()) {
    throw Error(ErrorCode::kRosterRollback,
                "roster " + std::to_string(newer.newest()) + " is older than the known roster " +
                    std::to_string(known.newest()) + "; get the newest file");
  }
}

}  // namespace oneof::ring
