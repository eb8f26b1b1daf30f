/// What a group publishes: its rosters, its seal, and proofs of who signed.
#pragma once

#include "oneof/keys.hpp"

namespace oneof {

/// One stay of one member in a group.
struct MemberRecord {
  PublicKey tracing;  ///< The public key of their tracing key.
  PublicKey member;
  std::uint32_t joined = 0;   ///< The first roster with the two keys.
  std::uint32_t revoked = 0;  ///< The first one without them again, or 0.
};

/// The public side of a group: all its rosters, signed by its manager.
class ONEOF_EXPORT Group {
 public:
  /// With the empty roster 0. Use the manager's key for this group alone.
  static Group create(std::string_view name, const SecretKey& manager, ThreadOptions options = {});

  /// Checks the manager's signature. Compare id() with the group that you expect, and use
  /// reconcile(): an old file still lists members since revoked.
  static Group decode(std::string_view file, ThreadOptions options = {});
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] std::string id() const;  ///< In hexadecimal.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] PublicKey manager() const;
  [[nodiscard]] std::uint32_t roster() const;            ///< The newest roster's number.
  [[nodiscard]] std::size_t size() const;                ///< Of the newest roster.
  [[nodiscard]] std::vector<PublicKey> members() const;  ///< Of the newest roster.
  /// Of all members, past and present, by tracing key. The past is the manager's word.
  [[nodiscard]] std::vector<MemberRecord> records() const;

 private:
  friend struct Internals;
  Group() = default;
  std::shared_ptr<const struct GroupState> state_;
};

/// Throws kRosterRollback if `offered` is older than `known`, and kRosterConflict if the two
/// differ in a roster that both have.
ONEOF_EXPORT void check_continues(const Group& offered, const Group& known);

/// The group to verify against if you were handed `offered` and already know `known`: the one with
/// more rosters, so that an old file cannot undo a revocation. Throws kRosterConflict if they fork.
[[nodiscard]] ONEOF_EXPORT Group reconcile(const Group& offered, const Group& known);

/// A manager's list of the group signatures that stay valid whoever is revoked later.
class ONEOF_EXPORT Seal {
 public:
  /// Throws kInvalidSeal unless the manager signed it, under a roster that `group` has.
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
