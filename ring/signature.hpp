// Ring signatures: bare, or linked by a scope, a pen name or co-signing (spec 7.4, 7.6 and 7.7).
#pragma once

#include "ring/pen.hpp"

namespace oneof::ring {

using Scope = std::optional<std::string>;

// Throws unless a signature can have this scope.
void check_scope(std::string_view scope);

// It has at most one of a scope, a pen name and the mark of a co-signature.
struct Signature {
  static constexpr Kind kKind{2};
  static constexpr Kind kScopedKind{3};
  static constexpr Kind kPenKind{13};
  static constexpr Kind kCosignatureKind{15};

  Summary ring;
  std::uint8_t cap_height = 0;
  Digest message;
  Scope scope;
  Tag tag;  // With a scope, or in a co-signature.
  systems::SuiteProof proof;
  std::optional<PenName> pen_name = {};
  bool is_cosignature = false;

  [[nodiscard]] bool has_tag() const { return scope || is_cosignature; }
  [[nodiscard]] Header header() const;
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(header(), *this); }
};

// What the proof of `signature` must show, given its cap or its ring.
systems::Statement statement_of(const Signature& signature, ByteView cap);
systems::Statement statement_of(const Signature& signature, const Ring& ring);

// For a live proof: "I am in this ring", with the compact circuit and no message.
systems::Statement live_statement(const Ring& ring);
BitString live_witness(const SecretKey& key, const Ring& ring);

Signature sign(const SecretKey& key, const Ring& ring, const Digest& message, Form form,
               const Scope& scope, const Compute& compute,
               const Entropy& entropy = random_value<Entropy>());
Signature sign_with_pen(const SecretKey& key, const Pen& pen, const Ring& ring,
                        const Digest& message, Form form, const Compute& compute,
                        const Entropy& entropy = random_value<Entropy>());
Signature cosign(const SecretKey& key, const Ring& ring, const Digest& message, Form form,
                 const Compute& compute, const Entropy& entropy = random_value<Entropy>());

// The scopes must agree: a scoped signature never passes without one, nor an unscoped with one.
[[nodiscard]] Verdict verify(const Signature& signature, const Digest& message, const Ring& ring,
                             const Scope& scope, const Compute& compute);
// Throws for a signature of that ring with a cap above the root, which needs the keys.
[[nodiscard]] Verdict verify(const Signature& signature, const Digest& message, const RingId& id,
                             const Scope& scope, const Compute& compute);

}  // namespace oneof::ring
