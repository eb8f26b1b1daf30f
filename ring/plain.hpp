// Plain signatures: by one named key (spec 7.2).
#pragma once

#include "core/base/binary_fields.hpp"
#include "core/systems/statement.hpp"
#include "oneof/verdict.hpp"
#include "ring/keys.hpp"

namespace oneof::ring {

// What KeyProof proves: "I hold the secret key of `signer`." Rosters and join requests make the
// same statement under kinds of their own, so that no signed file can pass for one.
systems::Statement key_statement(const Header& header, const PublicKey& signer,
                                 const Digest& message);
// Of the circuit of that statement.
circuit::Shape key_proof_shape();

struct PlainSignature {
  static constexpr Kind kKind{1};

  PublicKey signer;
  Digest message;
  systems::SuiteProof proof;

  [[nodiscard]] Header header() const { return {kKind, proof.suite()}; }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(header(), *this); }
};

PlainSignature sign_plain(const SecretKey& key, const Digest& message, Suite suite,
                          const Compute& compute, const Entropy& entropy = random_value<Entropy>());

[[nodiscard]] Verdict verify(const PlainSignature& signature, const Digest& message,
                             const PublicKey& signer, const Compute& compute);

}  // namespace oneof::ring
