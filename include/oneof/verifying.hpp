/// Verifying one signature, or many.
#pragma once

#include <map>

#include "oneof/signatures.hpp"
#include "oneof/verdict.hpp"

namespace oneof {

struct KeyDemands {
  unsigned threads = 0;
  std::optional<Suite> suite_only = std::nullopt;
  /// Expect a claim to this pen name, in place of a plain signature.
  std::optional<std::string> pen_name = std::nullopt;
};

/// Any ring signature without a scope, whether or not it has a pen name or is a co-signature.
struct Unscoped {};
struct PenName {
  std::string name;
};

struct RingDemands {
  unsigned threads = 0;
  std::optional<Suite> suite_only = std::nullopt;
  bool compact_only = false;  ///< Suite::kVole always is.
  std::variant<Unscoped, InScope, PenName> expect = Unscoped();
  /// Take the tags of release 0.2. No newer scoped signature then passes, or a member would have
  /// two.
  bool old_tags = false;
};

/// Any roster in which nobody has since been revoked, and any signature that a seal lists.
struct SafeRosters {
  std::optional<Seal> seal = std::nullopt;  ///< Besides those that the group carries.
};
struct NewestRoster {};
/// This roster alone, even if the signer has since been revoked.
struct RosterNumber {
  std::uint32_t number = 0;
};

struct GroupDemands {
  unsigned threads = 0;
  std::optional<Suite> suite_only = std::nullopt;
  bool compact_only = false;
  std::variant<SafeRosters, NewestRoster, RosterNumber> accept = SafeRosters();
  /// Also check this proof of who signed.
  std::optional<Opening> opening = std::nullopt;
};

struct SshDemands {
  unsigned threads = 0;
  /// Also accept a signature for only some keys of the list, as after the list has grown. Then look
  /// at Facts::missing_keys: a signer could have picked just themselves and one other.
  bool subset = false;
};

/// This roster of a published ring alone, even if the signer has since left.
struct OneRoster {
  PublishedRing list;
  std::uint32_t number = 0;
};

/// With only the id, verifying throws kRingNeeded for a signature that takes the ring's keys.
///
/// A published ring stands for each of its rosters that has lost no member. But a member has
/// another tag in each roster, so a scoped signature or a co-signature passes only under the
/// newest.
using RingSigners = std::variant<Ring, RingId, PublishedRing, OneRoster>;

/// Whom signatures are expected from, and what is demanded of them. A key, a ring or a group can
/// stand wherever a verifier is wanted. Making one throws if no signature could ever pass.
class ONEOF_EXPORT Verifier {
 public:
  Verifier(const PublicKey& signer, const KeyDemands& demands = {});
  template <class AnyRing>
  requires std::is_convertible_v<AnyRing, RingSigners> Verifier(const AnyRing& ring,
                                                                const RingDemands& demands = {})
      : Verifier(RingSigners(ring), demands) {}
  Verifier(const RingSigners& ring, const RingDemands& demands = {});
  Verifier(const Group& group, const GroupDemands& demands = {});
  Verifier(const SshRing& ring, const SshDemands& demands = {});

 private:
  friend struct Internals;
  Verifier() = default;
  std::shared_ptr<const struct VerifierState> state_;
};

/// Compare it with Verdict::kValid.
struct Verified {
  Verdict verdict = Verdict::kInvalidProof;
  std::optional<Facts> shown = std::nullopt;  ///< If the verdict is kValid.

  friend bool operator==(const Verified& found, Verdict wanted) { return found.verdict == wanted; }
};

[[nodiscard]] ONEOF_EXPORT Verified verify(const Signature& signature, const Verifier& verifier,
                                           const Message& message);

/// Of one file among many: its verdict, or what was thrown in loading or verifying it.
using Result = std::variant<Verdict, Error>;

inline bool is_valid(const Result& result) {
  return std::holds_alternative<Verdict>(result) && std::get<Verdict>(result) == Verdict::kValid;
}

struct SignedMessage {
  Signature signature;
  Message message;
};

/// Gives the file of that number. It is called once for each number from 0, on several threads, so
/// that only the files in work are held in memory.
template <class File>
using Loader = std::function<File(std::size_t)>;

struct Batch {
  /// Of the whole. From verify_many(): kValid, kNotAllValid or kRepeatedTag.
  Verdict verdict = Verdict::kNotAllValid;
  std::vector<Result> results;
  std::vector<std::optional<Facts>> shown;  ///< Of each signature that is valid.
  /// Each tag that several valid signatures carry, with their numbers. Such signatures have one
  /// signer.
  std::map<std::string, std::vector<std::size_t>> shared_tags;
  /// Each pen name of a valid signature, with the numbers of those that bear it.
  std::map<std::string, std::vector<std::size_t>> pen_names;
  /// From verify_cosigned(): how many different members signed.
  std::size_t signers = 0;
  /// From verify_same_signer(), if it passes: how many people could have made all the signatures.
  /// With a published ring, that is how many are in all of their rosters.
  std::size_t common_members = 0;
};

/// Verifies `count` signatures, at least one, side by side.
[[nodiscard]] ONEOF_EXPORT Batch verify_many(std::size_t count, const Loader<SignedMessage>& load,
                                             const Verifier& verifier);

}  // namespace oneof
