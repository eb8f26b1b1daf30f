// Plain signatures: by one named key (spec 7.2).
#pragma once

#include "oneof/verdict.hpp"
#include "ring/claim.hpp"
#include "ring/keys.hpp"

namespace oneof::ring {

inline constexpr circuit::Shape kKeyShape{lowmc::kBlockBits, lowmc::kGates, lowmc::kBlockBits};

// What KeyProof proves: "I hold the secret key of `signer`." Rosters and join requests make the
// same claim under kinds of their own, so that no signed file can pass for one.
Claim key_claim(Kind kind, const PublicKey& signer, const Digest& message);

struct PlainSignature {
  PublicKey signer;
  Digest message;
  kkw::Proof proof;

  [[nodiscard]] Bytes encode() const;
  static PlainSignature decode(ByteView file);
};

PlainSignature sign_plain(const SecretKey& key, const Digest& message, const Compute& compute,
                          const Entropy& entropy = random_value<Entropy>());

[[nodiscard]] Verdict verify(const PlainSignature& signature, const Digest& message,
                             const PublicKey& signer, const Compute& compute);

}  // namespace oneof::ring
