/// What a group publishes: its rosters, its seal, and proofs of who signed.
#pragma once

#include <optional>

#include "oneof/keys.hpp"

namespace oneof {

class Seal;

/// One member of a group, with one tracing key. Renewing the group replaces every present record.
struct MemberRecord {
  PublicKey tracing;  ///< The public key of their tracing key.
  PublicKey member;
  std::uint32_t joined = 0;   ///< The first roster with the two keys.
  std::uint32_t revoked = 0;  ///< The first one without them again, or 0.
  /// The roster that removed the member, or 0. It differs from `revoked` if the record was
  /// replaced.
  std::uint32_t removed = 0;
};

/// The public side of a group: all its rosters and its seal, signed by its manager.
class ONEOF_EXPORT Group {
 public:
  /// With the empty roster 0. Use the manager's key for this group alone.
  static Group create(std::string_view name, const SecretKey& manager, ThreadOptions options = {});

  /// Checks the manager's signature. Then use check_id(), and reconcile() if you know an earlier
  /// file: an old file still lists members since revoked.
  static Group decode(std::string_view file, ThreadOptions options = {});
  /// For a verifier that will demand this roster alone. It does not build the newest roster, which
  /// is how decode() checks the list of present members.
  static Group decode_for(std::string_view file, std::uint32_t roster, ThreadOptions options = {});
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] std::string id() const;  ///< In hexadecimal.
  [[nodiscard]] std::string name() const;
  /// Throws kWrongId unless `id` is that of the group, or of one of its rosters. Only a roster's id
  /// from after a renewal tells the true file from one by a former manager.
  void check_id(std::string_view id) const;
  [[nodiscard]] PublicKey manager() const;      ///< The key that signs the next roster.
  [[nodiscard]] std::string roster_id() const;  ///< Of the newest roster, in hexadecimal.
  /// Of the newest roster, like "2031-03-17", unless release 0.1 or 0.2 made it.
  [[nodiscard]] std::optional<std::string> date() const;
  [[nodiscard]] std::uint32_t roster() const;            ///< The newest roster's number.
  [[nodiscard]] std::size_t size() const;                ///< Of the newest roster.
  [[nodiscard]] std::vector<PublicKey> members() const;  ///< Of the newest roster.
  /// Of all members, past and present, by tracing key. The past is the manager's word.
  [[nodiscard]] std::vector<MemberRecord> records() const;

  /// The seals that the file carries, which count for every verifier. Usually one or none.
  [[nodiscard]] std::vector<Seal> seals() const;
  /// The same group, whose file carries this seal too.
  [[nodiscard]] Group with_seal(const Seal& seal) const;

 private:
  friend struct Internals;
  Group() = default;
  std::shared_ptr<const struct GroupState> state_;
};

/// Throws kRosterRollback if `offered` is older than `known`, and kRosterConflict if the two
/// differ in a roster that both have.
ONEOF_EXPORT void check_continues(const Group& offered, const Group& known);

/// The group to verify against if you were handed `offered` and already know `known`: the one with
/// more rosters, so that an old file cannot undo a revocation. It has the seals of both, unless the
/// manager's key has changed between them. Throws kRosterConflict if they fork, and kRosterRollback
/// if `offered` ends before a known change of key.
[[nodiscard]] ONEOF_EXPORT Group reconcile(const Group& offered, const Group& known);

/// A manager's list of the group signatures that stay valid whoever is revoked later.
class ONEOF_EXPORT Seal {
 public:
  /// Throws kInvalidSeal unless the present manager signed it, under a roster that `group` has.
  static Seal decode(std::string_view file, const Group& group, ThreadOptions options = {});
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] std::size_t size() const;  ///< How many signatures it lists.
  /// Whether each of its signatures is listed by one of `others`.
  [[nodiscard]] bool is_covered_by(const std::vector<Seal>& others) const;

 private:
  friend struct Internals;
  Seal() = default;
  std::shared_ptr<const struct SealState> state_;
};

/// A manager's proof of who made a group signature.
class ONEOF_EXPORT Opening {
 public:
  static Opening decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] PublicKey signer() const;

 private:
  friend struct Internals;
  Opening() = default;
  std::shared_ptr<const struct OpeningState> state_;
};

}  // namespace oneof
