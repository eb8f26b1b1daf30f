// Pen names, and the claim by which an owner steps forward (spec 7.6).
#pragma once

#include "core/base/binary_fields.hpp"
#include "oneof/verdict.hpp"
#include "ring/member.hpp"

namespace oneof::ring {

using PenSecret = Secret<Bytes32<struct PenSecretTag>>;
using PenName = Bytes32<struct PenNameTag>;

// t = H(p, y), in the clear and in a circuit that takes p as its next witness bits.
PenName pen_name_of(const PenSecret& secret, const PublicKey& owner);
void pen_link(circuit::Builder& builder, circuit::Wires key, circuit::Wires public_key);

std::string pen_name_to_text(const PenName& name);
std::optional<PenName> pen_name_from_text(std::string_view text);

struct Pen {
  static constexpr Kind kKind{24};
  // Its file has the secret itself, so anyone could have made it for any public key.
  static constexpr Kind kOldKind{19};

  Kind kind = kKind;
  PenSecret seed;  // With the owner's secret key, it gives the pen's secret.
  RingId ring;     // The one that it was made for.
  PenName name;

  // Throws unless the ring can hide its owner.
  static Pen create(const SecretKey& owner, const Ring& ring,
                    const PenSecret& seed = random_value<PenSecret>());
  // In constant time but for the answer.
  [[nodiscard]] bool belongs_to(const SecretKey& key) const;
  // Throws unless it belongs to that key, with which it would give another name.
  [[nodiscard]] PenSecret secret_for(const SecretKey& key) const;
};

struct PenClaim {
  static constexpr Kind kKind{14};

  PublicKey signer;
  Digest message;
  PenName pen_name;
  systems::SuiteProof proof;

  [[nodiscard]] Header header() const { return {kKind, proof.suite()}; }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(header(), *this); }
};

systems::Statement statement_of(const PenClaim& claim);

PenClaim claim_pen_name(const SecretKey& key, const Pen& pen, const Digest& message, Suite suite,
                        const Compute& compute, const Entropy& entropy = random_value<Entropy>());

// The caller compares the pen name with the one that it expects.
[[nodiscard]] Verdict verify(const PenClaim& claim, const Digest& message, const PublicKey& signer,
                             const Compute& compute);

}  // namespace oneof::ring
