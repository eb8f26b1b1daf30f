#include "ring/signature.hpp"

#include "core/base/text.hpp"

namespace oneof::ring {
namespace {

constexpr std::size_t kMaxScopeBytes = 1024;

Scope normalized_scope(const Scope& scope) {
  return scope ? Scope(normalized(*scope, kMaxScopeBytes, "a scope")) : std::nullopt;
}

// A co-signature's is never that of a scope: anyone can be talked into signing under a scope.
lowmc::Block tag_input(const Signature& signature) {
  if (signature.is_cosignature) {
    return Transcript("cosign")
        .add("ring", ring_id(signature.ring))
        .add("message", signature.message)
        .finish<lowmc::Block>();
  }
  return Transcript("scope")
      .add("suite", kKeySuite)
      .add("scope", bytes_of(signature.scope.value()))
      .finish<lowmc::Block>();
}

MemberRelation relation_of(const Signature& signature) {
  MemberRelation relation{signature.header(), signature.ring, signature.cap_height, {}, {}};
  if (signature.pen_name) {
    relation.link = pen_link;
    relation.link_value.assign(signature.pen_name->begin(), signature.pen_name->end());
  } else if (signature.has_tag()) {
    relation.link = tag_link(tag_input(signature));
    relation.link_value.assign(signature.tag.begin(), signature.tag.end());
  }
  return relation;
}

auto own_fields(const Signature& signature) {
  return [&signature](Transcript& digest) {
    digest.add("scope", bytes_of(signature.scope.value_or(""))).add("message", signature.message);
  };
}

Signature unproven(const Ring& ring, const Digest& message, Form form) {
  return {ring.summary(),
          cap_height_for(ring.summary(), form),
          message,
          {},
          {},
          systems::SuiteProof::of(form.suite)};
}

Signature proven(Signature signature, const SecretKey& key, ByteView pen_secret, const Ring& ring,
                 const Compute& compute, const Entropy& entropy) {
  if (signature.has_tag()) signature.tag = tag_of(key, tag_input(signature));
  const systems::Statement statement = statement_of(signature, ring);
  const BitString witness = witness_of(key, ring, signature.cap_height, pen_secret);
  signature.proof = statement.prove(witness, entropy, compute);
  return signature;
}

// The proof comes first, so that a wrong scope or message is only ever said of a genuine signature.
Verdict check(const Signature& signature, const systems::Statement& statement, const RingId& id,
              const Digest& message, const Scope& scope, const Compute& compute) {
  if (!statement.is_proven_by(signature.proof, compute)) return Verdict::kInvalidProof;
  if (ring_id(signature.ring) != id) return Verdict::kWrongRing;
  if (signature.scope != normalized_scope(scope)) return Verdict::kWrongScope;
  if (signature.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace

void check_scope(std::string_view scope) { check_text(scope, kMaxScopeBytes, "a scope"); }

Header Signature::header() const {
  const Kind kind = scope            ? kScopedKind
                    : pen_name       ? kPenKind
                    : is_cosignature ? kCosignatureKind
                                     : kKind;
  return {kind, proof.suite()};
}

void Signature::fields(Fields& list) {
  list.on_reading([&] {
    const Kind kind = list.header().kind;
    if (kind == kScopedKind) scope.emplace();
    if (kind == kPenKind) pen_name.emplace();
    is_cosignature = kind == kCosignatureKind;
  });
  ring_fields(list, ring);
  cap_height_field(list, cap_height, ring);
  list.hex("message_sha256", message);
  if (scope) {
    list.text("scope", *scope);
    list.on_reading([&] { check_scope(*scope); });
  }
  if (has_tag()) list.hex("tag", tag);
  if (pen_name) list.pen_name("pen_name", *pen_name);
  proof.fields(list, [&] { return relation_of(*this).shape(); });
}

systems::Statement statement_of(const Signature& signature, ByteView cap) {
  return relation_of(signature).statement(cap, own_fields(signature));
}

systems::Statement statement_of(const Signature& signature, const Ring& ring) {
  return relation_of(signature).statement(ring, own_fields(signature));
}

systems::Statement live_statement(const Ring& ring) {
  systems::Statement statement = statement_of(unproven(ring, {}, Form::kCompact), ring);
  statement.digest = Transcript("live ring").add("statement", statement.digest).finish();
  return statement;
}

BitString live_witness(const SecretKey& key, const Ring& ring) {
  return witness_of(key, ring, cap_height_for(ring.summary(), Form::kCompact));
}

Signature sign(const SecretKey& key, const Ring& ring, const Digest& message, Form form,
               const Scope& scope, const Compute& compute, const Entropy& entropy) {
  Signature signature = unproven(ring, message, form);
  signature.scope = normalized_scope(scope);
  return proven(std::move(signature), key, {}, ring, compute, entropy);
}

Signature sign_with_pen(const SecretKey& key, const Pen& pen, const Ring& ring,
                        const Digest& message, Form form, const Compute& compute,
                        const Entropy& entropy) {
  pen.check_owner(key);
  Signature signature = unproven(ring, message, form);
  signature.pen_name = pen.name;
  return proven(std::move(signature), key, pen.secret, ring, compute, entropy);
}

Signature cosign(const SecretKey& key, const Ring& ring, const Digest& message, Form form,
                 const Compute& compute, const Entropy& entropy) {
  Signature signature = unproven(ring, message, form);
  signature.is_cosignature = true;
  return proven(std::move(signature), key, {}, ring, compute, entropy);
}

Verdict verify(const Signature& signature, const Digest& message, const Ring& ring,
               const Scope& scope, const Compute& compute) {
  if (signature.ring == ring.summary()) {
    return check(signature, statement_of(signature, ring), ring.id(), message, scope, compute);
  }
  // Another ring would differ in both hashes.
  if (signature.ring.root == ring.summary().root ||
      signature.ring.contents == ring.summary().contents) {
    return Verdict::kInvalidProof;
  }
  return Verdict::kWrongRing;
}

Verdict verify(const Signature& signature, const Digest& message, const RingId& id,
               const Scope& scope, const Compute& compute) {
  if (signature.cap_height == 0) {
    return check(signature, statement_of(signature, signature.ring.root), id, message, scope,
                 compute);
  }
  if (ring_id(signature.ring) != id) return Verdict::kWrongRing;
  throw Error(ErrorCode::kRingNeeded,
              std::string(looks_up(signature.proof.suite()) ? "a signature of suite 2"
                                                            : "a compact signature") +
                  " is checked against the ring's keys, not its id; name the ring's file");
}

}  // namespace oneof::ring
