// The part of a signed history that does not depend on what its records hold: the rosters, their
// days and ids, and the keys that sign them (spec 7.11).
#pragma once

#include "core/base/binary_fields.hpp"
#include "core/systems/suite.hpp"
#include "ring/day.hpp"
#include "ring/ring.hpp"

namespace oneof::ring {

using HistoryId = Bytes32<struct HistoryIdTag>;
using RosterId = Bytes32<struct RosterIdTag>;

inline constexpr std::size_t kMaxRosters = std::size_t{1} << 16;
// Each costs every reader one proof.
inline constexpr std::size_t kMaxKeyChanges = 1024;

RosterId roster_id(const HistoryId& history, std::uint32_t number, const RosterId& previous,
                   const Summary& summary);

struct KeyChange {
  std::uint32_t roster = 0;  // The first that the new key signs.
  PublicKey key;
  systems::SuiteProof proof;  // By the key before.

  void fields(Fields& list);
  // Two proofs of one change are the same change.
  friend bool operator==(const KeyChange& first, const KeyChange& second) {
    return first.roster == second.roster && first.key == second.key;
  }
};

struct Chain {
  HistoryId id;
  std::string name;
  PublicKey founder;
  std::vector<Summary> rosters;  // By number.
  // Of the last rosters. Those that release 0.1 or 0.2 made have none.
  std::vector<Day> days;
  std::vector<KeyChange> key_changes;
  // By number, the `previous` that each roster's id binds. link() computes it.
  std::vector<RosterId> previous;

  [[nodiscard]] std::uint32_t newest() const {
    return static_cast<std::uint32_t>(rosters.size() - 1);
  }
  [[nodiscard]] std::uint32_t first_dated() const {
    return static_cast<std::uint32_t>(rosters.size() - days.size());
  }
  // The key that signs the newest roster, and the first roster that it signed.
  [[nodiscard]] const PublicKey& key() const {
    return key_changes.empty() ? founder : key_changes.back().key;
  }
  [[nodiscard]] std::uint32_t key_since() const {
    return key_changes.empty() ? 0 : key_changes.back().roster;
  }

  // These three throw for a number that the history has not reached.
  void check_has(std::uint32_t number) const;
  [[nodiscard]] RosterId id_of(std::uint32_t number) const;
  [[nodiscard]] std::optional<Day> day_of(std::uint32_t number) const;
  // Throws unless `wanted` is the id of the history, or of one of its rosters.
  void check_has_id(const Digest& wanted) const;
  // The chain as it was when that roster was the newest.
  [[nodiscard]] Chain until(std::uint32_t number) const;

  // `changes` has a digest of the records that changed in each dated roster.
  void link(std::span<const Digest> changes);
  // Adds a roster with today's date, which `key` is to sign. Then call link().
  void add_roster(const Summary& summary, const PublicKey& key);
  // Has the old key vouch for the change of key that the newest roster makes.
  void prove_key_change(Kind kind, const SecretKey& old_key, const Compute& compute);
  // Throws unless each key has vouched for the next. `kind` is that of the history's file.
  void check_key_changes(Kind kind, const Compute& compute) const;

  // The days and the changes of key. They follow the rosters.
  void dated_fields(Fields& list);
  friend bool operator==(const Chain&, const Chain&) = default;
};

}  // namespace oneof::ring
