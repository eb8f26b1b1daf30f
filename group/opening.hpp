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
  static constexpr Kind kKind{5};

  Digest signature;  // SHA-256 of the group signature's binary form.
  Entry entry;
  systems::SuiteProof proof;

  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind, proof.suite()}, *this); }
};

// "The tracing key of `entry` gives the tag of `signature`."
systems::Statement opening_statement(const Signature& signature, const Entry& entry, Suite suite);

OpeningProof prove_opening(const Signature& signature, const Entry& entry,
                           const ring::SecretKey& tracing_key, Suite suite, const Compute& compute,
                           const Entropy& entropy = random_value<Entropy>());

// The signature must have been verified under that roster.
[[nodiscard]] Verdict verify(const OpeningProof& opening, const Signature& signature,
                             const Roster& roster, const Compute& compute);

}  // namespace oneof::group
