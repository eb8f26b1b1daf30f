// All rosters of a group, in space that grows with the changes, and the file in which the manager
// signs them (spec 8.2).
#pragma once

#include "core/base/binary_fields.hpp"
#include "core/systems/suite.hpp"
#include "group/roster.hpp"

namespace oneof::group {

inline constexpr std::size_t kMaxRosters = std::size_t{1} << 16;
inline constexpr std::size_t kMaxRecords = ring::kMaxMembers + (std::size_t{1} << 18);

// One stay of one member.
struct Record {
  Entry entry;
  std::uint32_t joined = 0;   // The first roster with the entry.
  std::uint32_t revoked = 0;  // The first one without it again, or 0.

  [[nodiscard]] bool is_in(std::uint32_t roster) const {
    return joined <= roster && (revoked == 0 || roster < revoked);
  }
  void fields(Fields& list);
  friend bool operator==(const Record&, const Record&) = default;
};

struct History {
  std::string name;
  ring::PublicKey manager;
  std::vector<ring::Summary> rosters;  // By number.
  std::vector<Record> records;         // Sorted by entry.

  [[nodiscard]] GroupId id() const { return group_id(manager); }
  [[nodiscard]] std::uint32_t newest() const {
    return static_cast<std::uint32_t>(rosters.size() - 1);
  }

  // Whether the newest roster has the entry.
  [[nodiscard]] bool has_member_var(const Entry& entry) const;
  // In ascending order, the keys that have been members and are none now.
  [[nodiscard]] std::vector<ring::PublicKey> revoked_members() const;
  // By number, whether anyone in that roster has been revoked since, if only to be readmitted.
  [[nodiscard]] std::vector<bool> rosters_with_losses() const;

  // These throw for a number that the history has not reached.
  [[nodiscard]] RosterHeader header(std::uint32_t number) const;
  [[nodiscard]] std::vector<Entry> entries(std::uint32_t number) const;
  // Also throws if the records do not give the roster's summary.
  [[nodiscard]] Roster roster(std::uint32_t number, const Compute& compute) const;
  // The history as it was when that roster was the newest.
  [[nodiscard]] History until(std::uint32_t number) const;

  void fields(Fields& list);
  friend bool operator==(const History&, const History&) = default;
};

// Throws unless `newer` continues `known` or equals it: no rollback, and no fork.
void check_continues(const History& newer, const History& known);

struct GroupFile {
  static constexpr Kind kKind{6};

  History history;
  systems::SuiteProof proof;

  static GroupFile sign(History history, const ring::SecretKey& manager, const Compute& compute);
  // Throws unless the manager signed it. Nothing in the file counts until this has passed.
  void check_signature(const Compute& compute) const;

  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind}, *this); }
};

}  // namespace oneof::group
