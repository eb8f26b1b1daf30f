/// A group that lasts for years and holds thousands. The promises of oneof.hpp hold here too.
#pragma once

#include "oneof/oneof.hpp"

namespace oneof {

struct Sealed {
  Seal seal;
  /// For each signature its verdict, or what was thrown in loading it.
  std::vector<std::variant<Verdict, Error>> results;
};

/// Lists all that the `earlier` seals do, and those of `count` signatures that pass now, or with
/// Options::from_before would have passed before a revocation. Calls `load` as verify_many() does.
[[nodiscard]] ONEOF_EXPORT Sealed seal(const Group& group, const SecretKey& manager,
                                       const std::vector<Seal>& earlier, std::size_t count,
                                       const std::function<SignedMessage(std::size_t)>& load,
                                       const Options& options = {});

/// As admit(), but the tracing keys follow from `seed`, a generated key that serves nothing else.
/// Whoever has it can trace all who are ever admitted with it.
[[nodiscard]] ONEOF_EXPORT Admitted admit_with_seed(const Group& group, const SecretKey& manager,
                                                    const SecretKey& seed,
                                                    const std::vector<PublicKey>& members,
                                                    const Options& options = {});

/// The tracing keys of all members, past and present, who were admitted with one of these seeds.
[[nodiscard]] ONEOF_EXPORT std::vector<SecretKey> tracing_keys_from(
    const std::vector<SecretKey>& seeds, const Group& group, const Options& options = {});

/// As issue_credential(), but it names the newest roster and does not carry the group.
[[nodiscard]] ONEOF_EXPORT Issued issue_slim_credential(const Group& group, const PublicKey& member,
                                                        const SecretKey& tracing_key);

/// As redeem(), for a member who knows the group, as a slim credential needs. Throws kMissingInput
/// if `known` ends before that credential's roster, and kRosterConflict if the two fork.
[[nodiscard]] ONEOF_EXPORT Membership redeem_in(const Group& known, const Credential& credential,
                                                const OneTimeCode& code,
                                                const Options& options = {});

}  // namespace oneof
