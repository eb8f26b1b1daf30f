/// Running a group and joining one: requests, admission, credentials, tracing and sealing.
#pragma once

#include "oneof/verifying.hpp"

namespace oneof {

/// Asks a group's manager to admit a key under a name.
class ONEOF_EXPORT JoinRequest {
 public:
  static JoinRequest create(const SecretKey& key, const Group& group, std::string_view name,
                            ThreadOptions options = {});
  static JoinRequest decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

 private:
  friend struct Internals;
  JoinRequest() = default;
  std::shared_ptr<const struct JoinRequestState> state_;
};

using Applicant = Member;

struct RequestDemands {
  unsigned threads = 0;
  /// Take the request of a revoked key. An old request stays genuine, so that is not the default.
  bool readmit = false;
};

/// Who asks, to be passed to admit(). Throws kInvalidRequest unless the key's holder made the
/// request for this group, and kRevoked for a key that is refused readmission.
[[nodiscard]] ONEOF_EXPORT Applicant check_request(const JoinRequest& request, const Group& group,
                                                   const RequestDemands& demands = {});
/// The same for many, side by side. Each gives who asks, or what was thrown.
[[nodiscard]] ONEOF_EXPORT std::vector<std::variant<Applicant, Error>> check_requests(
    std::size_t count, const Loader<JoinRequest>& load, const Group& group,
    const RequestDemands& demands = {});

struct Admitting {
  unsigned threads = 0;
  /// A generated key that serves nothing else, from which the tracing keys follow. Whoever has it
  /// can trace all who are ever admitted with it. By default the tracing keys are random.
  std::optional<SecretKey> seed = std::nullopt;
};

struct Admitted {
  Group group;
  /// One for each new member, in their order. The manager keeps all; a member gets their own.
  std::vector<SecretKey> tracing_keys;
};

/// These return the group with one more roster. Never make two from the same one. check_request()
/// shows that a new member holds their key.
[[nodiscard]] ONEOF_EXPORT Admitted admit(const Group& group, const SecretKey& manager,
                                          const std::vector<PublicKey>& members,
                                          const Admitting& options = {});
[[nodiscard]] ONEOF_EXPORT Group revoke(const Group& group, const SecretKey& manager,
                                        const std::vector<PublicKey>& members,
                                        ThreadOptions options = {});

struct Renewed {
  Group group;
  SecretKey manager;  ///< Store it safely before you publish the group, which ends if it is lost.
  SecretKey seed;     ///< For Admitting::seed. The new tracing keys follow from it.
  /// In the order of Group::members(). Each member needs a new credential.
  std::vector<SecretKey> tracing_keys;
};

/// Adds one roster that changes the manager's key and every member's tracing key. With the old
/// secrets, nobody can extend that roster or trace a signature under it. They still trace the
/// signatures of earlier rosters.
[[nodiscard]] ONEOF_EXPORT Renewed renew(const Group& group, const SecretKey& manager,
                                         ThreadOptions options = {});

/// The tracing keys of all members, past and present, who were admitted with one of these seeds.
[[nodiscard]] ONEOF_EXPORT std::vector<SecretKey> tracing_keys_from(
    const std::vector<SecretKey>& seeds, const Group& group, ThreadOptions options = {});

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

  /// For a slim credential, the id of the group that redeeming it takes.
  [[nodiscard]] std::optional<std::string> group_needed() const;

 private:
  friend struct Internals;
  Credential() = default;
  std::shared_ptr<const struct CredentialState> state_;
};

struct Issued {
  Credential credential;
  OneTimeCode code;
};

struct Issuing {
  unsigned threads = 0;
  bool slim = false;  ///< Name the newest roster, and leave the group out.
};

/// Under a fresh code. Throws kNotAMember unless the newest roster has the two keys as one member.
[[nodiscard]] ONEOF_EXPORT Issued issue_credential(const Group& group, const PublicKey& member,
                                                   const SecretKey& tracing_key,
                                                   const Issuing& options = {});

struct Membership {
  Group group;
  PublicKey member;
  SecretKey tracing_key;
};

struct Redeeming {
  unsigned threads = 0;
  /// The group as the member knows it. A slim credential needs that.
  std::optional<Group> known = std::nullopt;
};

/// Throws unless the code is right and the manager has signed a roster with these keys. Throws
/// kMissingInput if the group of a slim credential is not known up to its roster.
[[nodiscard]] ONEOF_EXPORT Membership redeem(const Credential& credential, const OneTimeCode& code,
                                             const Redeeming& options = {});

struct Tracing {
  unsigned threads = 0;
  Suite suite = Suite::kKkw;                                ///< Of the proof of opening.
  std::optional<std::uint32_t> roster_only = std::nullopt;  ///< Insist that the signature names it.
};

struct Traced {
  Verdict verdict = Verdict::kInvalidProof;
  std::optional<Opening> opening;  ///< If the verdict is kValid.
};

/// Verifies a signature under the roster that it names, and finds its signer. `tracing_keys` are in
/// any order. Throws kNotFound if the signer's is missing.
[[nodiscard]] ONEOF_EXPORT Traced trace(const Signature& signature, const Group& group,
                                        const Message& message,
                                        const std::vector<SecretKey>& tracing_keys,
                                        const Tracing& options = {});

struct Sealing {
  unsigned threads = 0;
  /// You vouch that you had the signatures before any revocation that they now fail by.
  bool from_before = false;
};

struct Sealed {
  Seal seal;
  Batch batch;  ///< Its valid signatures are those that the seal lists.
};

/// Lists all that the group's seals and the `earlier` ones do, and those of `count` signatures that
/// are valid. Publish it with Group::with_seal().
[[nodiscard]] ONEOF_EXPORT Sealed seal(const Group& group, const SecretKey& manager,
                                       const std::vector<Seal>& earlier, std::size_t count,
                                       const Loader<SignedMessage>& load,
                                       const Sealing& options = {});

struct Dealt {
  Group group;
  SecretKey manager;
  std::vector<SecretKey> member_keys;
  std::vector<SecretKey> tracing_keys;
};

/// A whole group from one dealer, who can sign as any member.
[[nodiscard]] ONEOF_EXPORT Dealt deal(std::string_view name, std::size_t size,
                                      ThreadOptions options = {});

}  // namespace oneof
