// Ring signatures: unlinked, or linked by a scope, a pen name or co-signing (spec 7.4, 7.6, 7.7).
#pragma once

#include "ring/pen.hpp"

namespace oneof::ring {

using Scope = std::optional<std::string>;

// Throws unless a signature can have this scope.
void check_scope(std::string_view scope);

// The ways in which a ring signature is linked to others. Each is a kind of file.
struct Unlinked {
  static constexpr Kind kKind{2};
};
struct ByScope {
  static constexpr Kind kKind{23};
  std::string scope;
  Tag tag;
};
// Its tag is the same in every ring, so oneof only reads it.
struct ByOldScope : ByScope {
  static constexpr Kind kKind{3};
};
struct ByPen {
  static constexpr Kind kKind{13};
  PenName name;
};
struct ByCosigning {
  static constexpr Kind kKind{15};
  Tag tag;
};
using Linkage = std::variant<Unlinked, ByScope, ByOldScope, ByPen, ByCosigning>;

struct Signature {
  static constexpr Kind kKind = Unlinked::kKind;

  Summary ring;
  std::uint8_t cap_height = 0;
  Digest message;
  Linkage link;
  systems::SuiteProof proof;

  [[nodiscard]] Scope scope() const;
  [[nodiscard]] std::optional<Tag> tag() const;
  // Whether it has a tag that verifiers no longer take by default (spec 7.10).
  [[nodiscard]] bool has_old_tag() const;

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
               const Compute& compute, const Entropy& entropy = random_value<Entropy>());
Signature sign_in_scope(const SecretKey& key, const Ring& ring, const Digest& message,
                        std::string_view scope, Suite suite, const Compute& compute,
                        const Entropy& entropy = random_value<Entropy>());
Signature sign_with_pen(const SecretKey& key, const Pen& pen, const Ring& ring,
                        const Digest& message, Form form, const Compute& compute,
                        const Entropy& entropy = random_value<Entropy>());
Signature cosign(const SecretKey& key, const Ring& ring, const Digest& message, Suite suite,
                 const Compute& compute, const Entropy& entropy = random_value<Entropy>());

// The scopes must agree: a scoped signature never passes without one, nor an unscoped with one.
[[nodiscard]] Verdict verify(const Signature& signature, const Digest& message, const Ring& ring,
                             const Scope& scope, const Compute& compute);
// Throws for a signature of that ring with a cap above the root, which needs the keys.
[[nodiscard]] Verdict verify(const Signature& signature, const Digest& message, const RingId& id,
                             const Scope& scope, const Compute& compute);

}  // namespace oneof::ring
