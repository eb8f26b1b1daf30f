// Tracing a group signature, and proving the result (spec 8.5).
#pragma once

#include "group/signature.hpp"

namespace oneof::group {

// The place in the roster of the member whose tracing key gives the signature's tag.
// `tracing_keys` follow the roster's entries. Verify first: anyone can copy a tag.
std::optional<std::size_t> find_signer(const Signature& signature, const Roster& roster,
                                       std::span<const ring::SecretKey> tracing_keys,
                                       const Compute& compute);

struct OpeningProof {
  Digest signature;  // SHA-256 of the group signature's binary form.
  Entry entry;
  kkw::Proof proof;

  [[nodiscard]] Bytes encode() const;
  static OpeningProof decode(ByteView file);
};

// "The tracing key of `entry` gives the tag of `signature`."
ring::Claim opening_claim(const Signature& signature, const Entry& entry);

OpeningProof prove_opening(const Signature& signature, const Entry& entry,
                           const ring::SecretKey& tracing_key, const Compute& compute,
                           const Entropy& entropy = random_value<Entropy>());

// Verifies the signature too.
[[nodiscard]] Verdict verify(const OpeningProof& opening, const Signature& signature,
                             const Digest& message, const Roster& roster, const Compute& compute);

}  // namespace oneof::group
