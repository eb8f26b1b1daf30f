#include "ring/signature.hpp"

#include "core/base/text.hpp"
#include "oneof/error.hpp"

namespace oneof::ring {
namespace {

Scope normalized_scope(const Scope& scope) {
  return scope ? Scope(normalized(*scope, kMaxScopeBytes, "a scope")) : std::nullopt;
}

lowmc::Block tag_input(const std::string& scope) {
  return Transcript("scope")
      .add("suite", kSuite)
      .add("scope", bytes_of(scope))
      .finish<lowmc::Block>();
}

circuit::Shape shape_of(const Signature& signature) {
  const circuit::Shape tag{0, lowmc::kGates, lowmc::kBlockBits};
  return circuit::Shape{lowmc::kBlockBits, lowmc::kGates, 0} +
         merkle::membership_shape(signature.ring.depth(), signature.cap_height) +
         (signature.scope ? tag : circuit::Shape{});
}

// The proof comes first, so that a wrong scope or message is only ever said of a genuine signature.
Verdict check(const Signature& signature, std::span<const merkle::Node> cap, const RingId& id,
              const Digest& message, const Scope& scope, const Compute& compute) {
  if (!claim_of(signature, cap).is_proven_by(signature.proof, compute))
    return Verdict::kInvalidProof;
  if (ring_id(signature.ring) != id) return Verdict::kWrongRing;
  if (signature.scope != normalized_scope(scope)) return Verdict::kWrongScope;
  if (signature.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace

Bytes Signature::encode() const {
  Writer out = start_file(kind());
  ring.write(out);
  out.u8(cap_height);
  out.bytes(message);
  if (scope) {
    out.text(*scope);
    out.bytes(tag);
  }
  proof.write(out);
  return out.finish();
}

Signature Signature::decode(ByteView file) {
  Reader in(file);
  const Kind kind = read_header(in);
  if (kind != Kind::kScopedRing) expect_kind(kind, Kind::kRing);
  Signature signature;
  signature.ring = Summary::read(in);
  signature.cap_height = read_cap_height(in, signature.ring);
  signature.message = in.value<Digest>();
  if (kind == Kind::kScopedRing) {
    signature.scope = in.text();
    check_text(*signature.scope, kMaxScopeBytes, "a scope");
    signature.tag = in.value<Tag>();
  }
  signature.proof = read_final_proof(in, shape_of(signature));
  return signature;
}

Claim claim_of(const Signature& signature, std::span<const merkle::Node> cap) {
  circuit::Builder builder;
  Writer output;
  const circuit::Wires key = builder.input(lowmc::kBlockBits);
  const circuit::Wires leaf = public_key_of(builder, key);
  if (signature.scope) {
    builder.output(lowmc::encrypt(builder, key, builder.constant(tag_input(*signature.scope))));
    output.bytes(signature.tag);
  }
  merkle::check_membership(builder, leaf, signature.ring.depth(), cap);
  output.bytes(merkle::Node{});

  Claim claim{builder.finish(), output.finish(), {}};
  claim.statement = claim.start_statement(signature.kind())
                        .add("ring", ring_id(signature.ring))
                        .add("cap", bytes_of(cap))
                        .add("scope", bytes_of(signature.scope.value_or("")))
                        .add("message", signature.message)
                        .finish();
  return claim;
}

BitString witness_of(const SecretKey& key, const Ring& ring, std::uint32_t cap_height) {
  const ct::Position position = ct::find(ring.keys(), public_key_of(key));
  // Only members can sign, so a signature shows this much anyway.
  if (declassified(position.found) == 0) {
    throw Error(ErrorCode::kNotAMember, "this key is not in the ring");
  }
  BitString witness(key);
  ring.tree().append_path(witness, position.index, cap_height);
  return witness;
}

Claim live_claim(const Ring& ring) {
  Signature blank;
  blank.ring = ring.summary();
  blank.cap_height = cap_height_for(ring.summary(), Form::kCompact);
  Claim claim = claim_of(blank, ring.tree().cap(blank.cap_height));
  claim.statement = Transcript("live ring").add("statement", claim.statement).finish();
  return claim;
}

BitString live_witness(const SecretKey& key, const Ring& ring) {
  return witness_of(key, ring, cap_height_for(ring.summary(), Form::kCompact));
}

Signature sign(const SecretKey& key, const Ring& ring, const Digest& message, Form form,
               const Scope& scope, const Compute& compute, const Entropy& entropy) {
  Signature signature;
  signature.ring = ring.summary();
  signature.cap_height = cap_height_for(ring.summary(), form);
  signature.message = message;
  signature.scope = normalized_scope(scope);
  if (signature.scope) {
    // The tag is published.
    signature.tag = declassified(Tag::from(lowmc::encrypt(key, tag_input(*signature.scope))));
  }
  const Claim claim = claim_of(signature, ring.tree().cap(signature.cap_height));
  signature.proof = claim.prove(witness_of(key, ring, signature.cap_height), entropy, compute);
  return signature;
}

Verdict verify(const Signature& signature, const Digest& message, const Ring& ring,
               const Scope& scope, const Compute& compute) {
  if (signature.ring == ring.summary()) {
    return check(signature, ring.tree().cap(signature.cap_height), ring.id(), message, scope,
                 compute);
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
    return check(signature, {&signature.ring.root, 1}, id, message, scope, compute);
  }
  if (ring_id(signature.ring) != id) return Verdict::kWrongRing;
  throw Error(
      ErrorCode::kRingNeeded,
      "a compact signature is checked against the ring's keys, not its id; name the ring's file");
}

}  // namespace oneof::ring
