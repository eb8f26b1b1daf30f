/// Post-quantum ring and group signatures. The headers beside it build on this one.
///
/// Every object is immutable and cheap to copy, and every function may be called from several
/// threads at once. The library never prints, exits or touches a file; it throws oneof::Error.
/// An encoded file is a std::string of bytes, and decode() takes all three forms.
///
/// Source code written against this header builds with every later release. Options may gain
/// fields, at its end and with a new soname. Only the command has wallets.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "oneof/encoding.hpp"
#include "oneof/error.hpp"
#include "oneof/suite.hpp"
#include "oneof/verdict.hpp"

namespace oneof {

class Group;
struct Options;

/// A manager's list of the group signatures that stay valid whoever is revoked later.
class ONEOF_EXPORT Seal {
 public:
  /// Throws kInvalidSeal unless the manager signed it, under a roster that `group` has.
  static Seal decode(std::string_view file, const Group& group);
  static Seal decode(std::string_view file, const Group& group, const Options& options);
  [[nodiscard]] std::string encode(Encoding encoding) const;

 private:
  friend struct Internals;
  Seal() = default;
  std::shared_ptr<const struct SealState> state_;
};

/// Signing, verifying, opening, admitting and revoking throw if given a scope or a roster that
/// cannot apply.
struct Options {
  /// 0 is all cores.
  unsigned threads = 0;
  /// Signing for a ring or group: make the smaller signature, which a ring id alone cannot check.
  bool compact = false;
  /// Rings: sign with, or insist on, this scope.
  std::optional<std::string> scope = std::nullopt;
  /// Verifying for a group: accept this roster in place of the newest. The signer may since have
  /// been revoked.
  std::optional<std::uint32_t> roster = std::nullopt;
  /// Sign, or prove an opening, in this suite. The default is Suite::kVole for a scope, a
  /// co-signature or a poll, and otherwise Suite::kKkw. Verifying: insist on it.
  std::optional<Suite> suite = std::nullopt;
  /// Verifying for a ring or group: insist on the compact form, which Suite::kVole always has.
  bool compact_only = false;
  /// Verifying for a ring: insist on this pen name. For a key: expect a claim to it, in place of a
  /// plain signature.
  std::optional<std::string> pen_name = std::nullopt;
  /// Verifying for a group: accept an older roster too, if nobody in it has since been revoked.
  bool history = true;
  /// With `history`: accept the signatures that it lists, whoever has since been revoked.
  std::optional<Seal> seal = std::nullopt;
  /// Verifying for a ring, or counting: take the tags of release 0.2, and no new scoped signature.
  bool old_tags = false;
  /// Signing with a pen of release 0.2: you vouch that you made it yourself.
  bool own_pen = false;
  /// Sealing: you vouch that you had the signatures before any revocation that they fail by.
  bool from_before = false;
};

/// What is signed: the SHA-256 of a message.
struct ONEOF_EXPORT Message {
  std::array<std::uint8_t, 32> sha256{};

  static Message of(std::string_view bytes);
  /// Reads to the end, in constant memory. Throws if the stream has failed or already hit its end.
  static Message of(std::istream& bytes);
};

struct ONEOF_EXPORT PublicKey {
  std::array<std::uint8_t, 32> bytes{};

  /// From and to "oneof1...".
  static PublicKey parse(std::string_view text);
  [[nodiscard]] std::string to_string() const;
  friend auto operator<=>(const PublicKey&, const PublicKey&) = default;
};

/// Wiped when its last copy goes.
class ONEOF_EXPORT SecretKey {
 public:
  static SecretKey generate();
  [[nodiscard]] PublicKey public_key() const;

  /// The file of `oneof key export`. It is always encrypted, which takes about half a second.
  [[nodiscard]] std::string encode(std::string_view name, std::string_view passphrase) const;
  static SecretKey decode(std::string_view file, std::string_view passphrase);

  /// For a keystore of your own. Wiping `bytes` is up to you.
  static SecretKey from_bytes(std::span<const std::uint8_t, 32> bytes);
  void to_bytes(std::span<std::uint8_t, 32> bytes) const;

 private:
  friend struct Internals;
  SecretKey() = default;
  std::shared_ptr<const struct SecretKeyState> state_;
};

/// A set of 1 to 2^20 public keys, with its tree. Order and repeats make no difference.
class ONEOF_EXPORT Ring {
 public:
  explicit Ring(const std::vector<PublicKey>& keys, const Options& options = {});

  /// Also takes a ring file in text form. What `oneof` would warn of is added to `warnings`.
  static Ring decode(std::string_view file, std::vector<std::string>* warnings = nullptr,
                     const Options& options = {});
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] std::string id() const;  ///< In hexadecimal.
  [[nodiscard]] std::vector<PublicKey> keys() const;

 private:
  friend struct Internals;
  Ring() = default;
  std::shared_ptr<const struct RingState> state_;
};

/// Stands for a ring whose keys are not at hand.
class ONEOF_EXPORT RingId {
 public:
  /// From what Ring::id() gives.
  static RingId parse(std::string_view hex);

 private:
  friend struct Internals;
  RingId() = default;
  std::shared_ptr<const struct RingIdState> state_;
};

/// The public side of a group: all its rosters, signed by its manager.
class ONEOF_EXPORT Group {
 public:
  /// With the empty roster 0. Use the manager's key for this group alone.
  static Group create(std::string_view name, const SecretKey& manager, const Options& options = {});

  /// Checks the manager's signature. Compare id() with the group that you expect, and use
  /// check_continues(): an old file still lists members since revoked.
  static Group decode(std::string_view file, const Options& options = {});
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] std::string id() const;                  ///< In hexadecimal.
  [[nodiscard]] std::uint32_t roster() const;            ///< The newest roster's number.
  [[nodiscard]] std::vector<PublicKey> members() const;  ///< Of the newest roster.

 private:
  friend struct Internals;
  Group() = default;
  std::shared_ptr<const struct GroupState> state_;
};

/// Throws kRosterRollback if `offered` is older than `known`, and kRosterConflict if the two
/// differ in a roster that both have.
ONEOF_EXPORT void check_continues(const Group& offered, const Group& known);

/// A signature of any kind. Nothing that it says counts until verify() has passed.
class ONEOF_EXPORT Signature {
 public:
  /// Also takes one with its message attached.
  static Signature decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

  /// "plain", "ring", "scoped_signature", "group", "pen_signature", "claim" or "cosignature", or
  /// from release 0.2 "scoped_ring".
  [[nodiscard]] std::string kind() const;
  [[nodiscard]] Suite suite() const;
  /// Of a scoped or group signature or a co-signature, in hexadecimal.
  [[nodiscard]] std::optional<std::string> tag() const;
  /// Of a pen signature or a claim: "oneofpen1...".
  [[nodiscard]] std::optional<std::string> pen_name() const;
  /// The number of the roster that a group signature names.
  [[nodiscard]] std::optional<std::uint32_t> roster() const;

 private:
  friend struct Internals;
  Signature() = default;
  std::shared_ptr<const struct SignatureState> state_;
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

/// A plain signature, which names its signer.
[[nodiscard]] ONEOF_EXPORT Signature sign(const SecretKey& key, const Message& message,
                                          const Options& options = {});
/// As one of a ring of at least two.
[[nodiscard]] ONEOF_EXPORT Signature sign(const SecretKey& key, const Ring& ring,
                                          const Message& message, const Options& options = {});
/// As a member of the group's newest roster.
[[nodiscard]] ONEOF_EXPORT Signature sign(const SecretKey& key, const SecretKey& tracing_key,
                                          const Group& group, const Message& message,
                                          const Options& options = {});

[[nodiscard]] ONEOF_EXPORT Verdict verify(const Signature& signature, const PublicKey& signer,
                                          const Message& message, const Options& options = {});
[[nodiscard]] ONEOF_EXPORT Verdict verify(const Signature& signature, const Ring& ring,
                                          const Message& message, const Options& options = {});
/// Throws kRingNeeded for a signature of that ring that only its keys can check.
[[nodiscard]] ONEOF_EXPORT Verdict verify(const Signature& signature, const RingId& ring,
                                          const Message& message, const Options& options = {});
[[nodiscard]] ONEOF_EXPORT Verdict verify(const Signature& signature, const Group& group,
                                          const Message& message, const Options& options = {});
/// Verifies the signature, and that opening.signer() made it.
[[nodiscard]] ONEOF_EXPORT Verdict verify(const Opening& opening, const Signature& signature,
                                          const Group& group, const Message& message,
                                          const Options& options = {});

/// Whom signatures are expected from.
using Signers = std::variant<PublicKey, Ring, RingId, Group>;

struct SignedMessage {
  Signature signature;
  Message message;
};

struct Batch {
  /// Of the whole. From verify_many(): kValid, kNotAllValid or kRepeatedTag.
  Verdict verdict = Verdict::kNotAllValid;
  /// For each signature its verdict, or what was thrown in loading or verifying it.
  std::vector<std::variant<Verdict, Error>> results;
  /// Each tag that several valid signatures carry, with their numbers. Such signatures have one
  /// signer.
  std::map<std::string, std::vector<std::size_t>> shared_tags;
  /// Each pen name of a valid signature, with the numbers of those that bear it.
  std::map<std::string, std::vector<std::size_t>> pen_names;
  /// From verify_cosigned(): how many different members signed.
  std::size_t signers = 0;
};

/// Verifies `count` signatures, at least one, side by side. It calls `load` once for each number
/// from 0, on several threads, and holds only the signatures that it is working on.
[[nodiscard]] ONEOF_EXPORT Batch verify_many(std::size_t count,
                                             const std::function<SignedMessage(std::size_t)>& load,
                                             const Signers& signers, const Options& options = {});

/// Asks a group's manager to admit a key under a name.
class ONEOF_EXPORT JoinRequest {
 public:
  static JoinRequest create(const SecretKey& key, const Group& group, std::string_view name,
                            const Options& options = {});
  static JoinRequest decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

 private:
  friend struct Internals;
  JoinRequest() = default;
  std::shared_ptr<const struct JoinRequestState> state_;
};

struct Applicant {
  PublicKey key;
  std::string name;
};

/// An old request stays genuine, so it must not bring a revoked key back by accident.
enum class Readmission { kRefuse, kAllow };

/// Who asks, to be passed to admit(). Throws kInvalidRequest unless the key's holder made the
/// request for this group, and kRevoked for a key that is refused readmission.
[[nodiscard]] ONEOF_EXPORT Applicant check_request(const JoinRequest& request, const Group& group,
                                                   Readmission readmission = Readmission::kRefuse,
                                                   const Options& options = {});

struct Admitted {
  Group group;
  /// One for each new member, in their order. The manager keeps all; a member gets their own.
  std::vector<SecretKey> tracing_keys;
};

/// These return the group with one more roster. Never make two from the same one. check_request()
/// shows that a new member holds their key.
[[nodiscard]] ONEOF_EXPORT Admitted admit(const Group& group, const SecretKey& manager,
                                          const std::vector<PublicKey>& members,
                                          const Options& options = {});
[[nodiscard]] ONEOF_EXPORT Group revoke(const Group& group, const SecretKey& manager,
                                        const std::vector<PublicKey>& members,
                                        const Options& options = {});

/// Opens one credential. It travels apart from it, by a confidential channel. Wiped when its last
/// copy goes.
class ONEOF_EXPORT OneTimeCode {
 public:
  /// From and to 64 hexadecimal digits. Wiping the text is up to you.
  static OneTimeCode parse(std::string_view text);
  [[nodiscard]] std::string to_string() const;

 private:
  friend struct Internals;
  OneTimeCode() = default;
  std::shared_ptr<const struct OneTimeCodeState> state_;
};

/// Carries a member's tracing key under a one-time code, and unless it is slim the group.
class ONEOF_EXPORT Credential {
 public:
  static Credential decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

 private:
  friend struct Internals;
  Credential() = default;
  std::shared_ptr<const struct CredentialState> state_;
};

struct Issued {
  Credential credential;
  OneTimeCode code;
};

/// Under a fresh code. Throws kNotAMember unless the newest roster has the two keys as one member.
[[nodiscard]] ONEOF_EXPORT Issued issue_credential(const Group& group, const PublicKey& member,
                                                   const SecretKey& tracing_key);

struct Membership {
  Group group;
  PublicKey member;
  SecretKey tracing_key;
};

/// Throws unless the code is right and the manager has signed a roster with these keys.
[[nodiscard]] ONEOF_EXPORT Membership redeem(const Credential& credential, const OneTimeCode& code,
                                             const Options& options = {});

/// Verifies a signature under the roster that it names, which must be options.roster if that is
/// set, and traces it. `tracing_keys` are in any order. Gives nothing if the signature is not
/// valid, and throws if the signer's key is missing.
[[nodiscard]] ONEOF_EXPORT std::optional<Opening> open(const Signature& signature,
                                                       const Group& group, const Message& message,
                                                       const std::vector<SecretKey>& tracing_keys,
                                                       const Options& options = {});

struct Traced {
  Verdict verdict = Verdict::kInvalidProof;
  std::optional<Opening> opening;  ///< If the verdict is kValid.
};

/// As open(), but also says why a signature is not valid.
[[nodiscard]] ONEOF_EXPORT Traced trace(const Signature& signature, const Group& group,
                                        const Message& message,
                                        const std::vector<SecretKey>& tracing_keys,
                                        const Options& options = {});

struct Dealt {
  Group group;
  SecretKey manager;
  std::vector<SecretKey> member_keys;
  std::vector<SecretKey> tracing_keys;
};

/// A whole group from one dealer, who can sign as any member.
[[nodiscard]] ONEOF_EXPORT Dealt deal(std::string_view name, std::size_t size,
                                      const Options& options = {});

}  // namespace oneof
