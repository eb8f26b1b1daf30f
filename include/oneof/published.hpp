/// Rings that a publisher vouches for, with their members' names and their changes over time.
#pragma once

#include <optional>

#include "oneof/keys.hpp"

namespace oneof {

struct Member {
  PublicKey key;
  std::string name;
};

/// One version of a published ring. Ids are in hexadecimal, and dates are like "2031-03-17".
struct RingRoster {
  std::uint32_t number = 0;
  /// It pins the whole history up to this roster, names included.
  std::string id;
  std::string ring_id;
  std::string date;                        ///< The publisher's word, in UTC.
  std::optional<std::string> replaced_on;  ///< The date of the next roster.
  std::size_t members = 0;
  std::size_t left = 0;  ///< How many of its members have left since, even if they came back.
};

/// All rosters of a list, signed by its publisher. They are numbered from 1.
class ONEOF_EXPORT PublishedRing {
 public:
  /// A new list, with an id of its own. Throws kUsage unless each member has a name, and no two
  /// have the same key or names that read the same.
  static PublishedRing create(std::string_view name, const SecretKey& publisher,
                              const std::vector<Member>& members, ThreadOptions options = {});

  /// Checks the publisher's signature. Then use check_id(), or check_continues() if you know an
  /// earlier file: anyone can publish a list, and an old file still lists those who have left.
  static PublishedRing decode(std::string_view file, ThreadOptions options = {});
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] std::string id() const;  ///< In hexadecimal.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] PublicKey publisher() const;   ///< The key that signs the next roster.
  [[nodiscard]] std::uint32_t roster() const;  ///< The newest roster's number.
  /// Throws kWrongId unless `id` is that of the list, or of one of its rosters.
  void check_id(std::string_view id) const;

  /// These three are about the roster with that number, or else the newest.
  [[nodiscard]] RingRoster about(std::optional<std::uint32_t> number = std::nullopt) const;
  /// In ascending order of their keys.
  [[nodiscard]] std::vector<Member> members(
      std::optional<std::uint32_t> number = std::nullopt) const;
  [[nodiscard]] Ring ring(std::optional<std::uint32_t> number = std::nullopt,
                          ThreadOptions options = {}) const;
  /// The number of the newest roster that has this ring id.
  [[nodiscard]] std::optional<std::uint32_t> roster_with(std::string_view ring_id) const;

 private:
  friend struct Internals;
  PublishedRing() = default;
  std::shared_ptr<const struct PublishedRingState> state_;
};

struct Publishing {
  unsigned threads = 0;
  /// Hand the list to this key. The old key then signs nothing that a reader of the result takes.
  std::optional<SecretKey> new_key = std::nullopt;
};

/// The list with one more roster, or the same list if nothing changes. `members` are as for
/// PublishedRing::create(). Never make two from the same one.
[[nodiscard]] ONEOF_EXPORT PublishedRing publish(const PublishedRing& list,
                                                 const SecretKey& publisher,
                                                 const std::vector<Member>& members,
                                                 const Publishing& options = {});

/// Throws kRosterRollback if `offered` is older than `known`, and kRosterConflict if the two
/// differ in a roster that both have.
ONEOF_EXPORT void check_continues(const PublishedRing& offered, const PublishedRing& known);

}  // namespace oneof
