// Ring signatures, with or without a scope (spec 7.4).
#pragma once

#include "core/base/binary_fields.hpp"
#include "core/systems/statement.hpp"
#include "oneof/verdict.hpp"
#include "ring/ring.hpp"

namespace oneof::ring {

using Tag = Bytes32<struct TagTag>;
using Scope = std::optional<std::string>;

// Throws unless a signature can have this scope.
void check_scope(std::string_view scope);

struct Signature {
  static constexpr Kind kKind{2};
  static constexpr Kind kScopedKind{3};

  Summary ring;
  std::uint8_t cap_height = 0;
  Digest message;
  Scope scope;
  Tag tag;  // Only with a scope.
  systems::SuiteProof proof;

  [[nodiscard]] Header header() const { return {scope ? kScopedKind : kKind, proof.suite()}; }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(header(), *this); }
};

// What the proof of `signature` must show. `cap` is the tree's level at its cap height, or the
// ring's keys if its suite looks them up.
systems::Statement statement_of(const Signature& signature, ByteView cap);
systems::Statement statement_of(const Signature& signature, const Ring& ring);
// The secret key, then the path from its public key. With the whole ring as the cap, that path is
// just the key's index.
BitString witness_of(const SecretKey& key, const Ring& ring, std::uint32_t cap_height);

// For a live proof: "I am in this ring", with the compact circuit and no message.
systems::Statement live_statement(const Ring& ring);
BitString live_witness(const SecretKey& key, const Ring& ring);

Signature sign(const SecretKey& key, const Ring& ring, const Digest& message, Form form,
               const Scope& scope, const Compute& compute,
               const Entropy& entropy = random_value<Entropy>());

// The scopes must agree: a scoped signature never passes without one, nor an unscoped with one.
[[nodiscard]] Verdict verify(const Signature& signature, const Digest& message, const Ring& ring,
                             const Scope& scope, const Compute& compute);
// Throws for a signature of that ring with a cap above the root, which needs the keys.
[[nodiscard]] Verdict verify(const Signature& signature, const Digest& message, const RingId& id,
                             const Scope& scope, const Compute& compute);

}  // namespace oneof::ring
