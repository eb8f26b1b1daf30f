// Tracing in two steps, so that a keystore can record who signed before it tells anyone.
#pragma once

#include "oneof/oneof.hpp"

namespace oneof {

// What a manager keeps in order to trace.
struct TracingSecrets {
  std::vector<SecretKey> seeds;  // Oldest first.
  std::vector<SecretKey> keys;   // Tracing keys that were not derived from a seed.
};

// Finds a secret tracing key by the public key that a roster lists.
class TracingKeys {
 public:
  TracingKeys(const TracingSecrets& secrets, const Group& group, ThreadOptions options);

  // Null if it is not among them.
  [[nodiscard]] const SecretKey* find(const PublicKey& tracing) const;
  // How many members, past or present, have had a tracing key that is not among them.
  [[nodiscard]] std::size_t count_untraceable(const Group& group) const;

 private:
  using Pair = std::pair<PublicKey, SecretKey>;
  std::vector<Pair> keys_;
};

using TracingKeySource = std::function<const TracingKeys&()>;

struct FoundSigner {
  std::uint32_t roster = 0;
  PublicKey tracing;
  PublicKey member;
  SecretKey tracing_key;
};

struct Search {
  Verdict verdict = Verdict::kInvalidProof;
  std::optional<FoundSigner> signer;  // If the signature is valid, and the source has its key.
};

// Verifies the signature under the roster that it names, and only then asks `source`.
Search find_signer(const Signature& signature, const Group& group, const Message& message,
                   const TracingKeySource& source, const Tracing& options);

Opening prove_opening(const Signature& signature, const FoundSigner& signer,
                      const Tracing& options);

}  // namespace oneof
