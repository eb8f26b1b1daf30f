// A roster: the members of a group at one time (spec 8.1).
#pragma once

#include "ring/history.hpp"

namespace oneof::group {

using GroupId = ring::HistoryId;
using ring::RosterId;

GroupId group_id(const ring::PublicKey& manager);

struct Entry {
  static constexpr bool kMayReturn = false;
  static constexpr Trouble kForked = Trouble::kForkedHistory;

  ring::PublicKey tracing;  // y0, of the tracing key k0, which the manager also holds.
  ring::PublicKey member;   // y1, of the member's own key k1.

  [[nodiscard]] const ring::PublicKey& place() const { return tracing; }
  void fields(Fields& list);
  friend auto operator<=>(const Entry&, const Entry&) = default;
};

// The leaves H(y0, y1).
std::vector<merkle::Node> leaves_of(std::span<const Entry> entries, const Compute& compute);

// Names one roster of one history of a group.
struct RosterMark {
  GroupId group;
  std::uint32_t number = 0;
  RosterId id;

  void fields(Fields& list);
  friend bool operator==(const RosterMark&, const RosterMark&) = default;
};

// What a roster's id binds. A group signature carries it.
struct RosterHeader {
  GroupId group;
  std::uint32_t number = 0;
  RosterId previous;
  ring::Summary summary;

  [[nodiscard]] RosterId id() const { return ring::roster_id(group, number, previous, summary); }
  [[nodiscard]] RosterMark mark() const { return {group, number, id()}; }

  void fields(Fields& list);
  friend bool operator==(const RosterHeader&, const RosterHeader&) = default;
};

class Roster {
 public:
  // `entries` are sorted. The header's summary is computed from them.
  Roster(const RosterHeader& header, std::vector<Entry> entries, const Compute& compute);

  [[nodiscard]] const RosterHeader& header() const { return header_; }
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] const merkle::Tree& tree() const { return tree_; }
  [[nodiscard]] const merkle::PackedList& packed() const { return packed_; }

  // In constant time.
  [[nodiscard]] ct::Position find(const Entry& entry) const;
  [[nodiscard]] bool contains_var(const Entry& entry) const {
    return std::binary_search(entries_.begin(), entries_.end(), entry);
  }

 private:
  std::vector<Entry> entries_;
  merkle::Tree tree_;
  merkle::PackedList packed_;
  RosterHeader header_;
};

}  // namespace oneof::group
