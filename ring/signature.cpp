#include "ring/signature.hpp"

#include "core/base/text.hpp"
#include "merkle/lookup.hpp"

namespace oneof::ring {
namespace {

constexpr std::size_t kMaxScopeBytes = 1024;

Scope normalized_scope(const Scope& scope) {
  return scope ? Scope(normalized(*scope, kMaxScopeBytes, "a scope")) : std::nullopt;
}

lowmc::Block tag_input(const std::string& scope) {
  return Transcript("scope")
      .add("suite", kKeySuite)
      .add("scope", bytes_of(scope))
      .finish<lowmc::Block>();
}

// Spec 7.4, steps 1 to 3.
circuit::Circuit circuit_of(const Signature& signature, ByteView cap) {
  circuit::Builder builder;
  const circuit::Wires key = builder.input(lowmc::kBlockBits);
  const circuit::Wires leaf = public_key_of(builder, key);
  if (signature.scope) {
    builder.output(lowmc::encrypt(builder, key, builder.constant(tag_input(*signature.scope))));
  }
  const std::uint32_t depth = signature.ring.depth();
  if (looks_up(signature.proof.suite())) {
    merkle::check_lookup(builder, leaf, depth, cap);
  } else {
    merkle::check_membership(builder, leaf, depth, {signature.cap_height, cap});
  }
  return builder.finish();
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

void Signature::fields(Fields& list) {
  ring_fields(list, ring);
  cap_height_field(list, cap_height, ring);
  list.hex("message_sha256", message);
  if (list.header().kind == kScopedKind) {
    list.text("scope", scope ? *scope : scope.emplace());
    list.on_reading([&] { check_scope(*scope); });
    list.hex("tag", tag);
  }
  proof.fields(list, [&] { return circuit_of(*this, {}).shape; });
}

systems::Statement statement_of(const Signature& signature, ByteView cap) {
  Writer output;
  if (signature.scope) output.bytes(signature.tag);
  output.bytes(merkle::Node{});
  systems::Statement statement{signature.header(), circuit_of(signature, cap), output.finish(), {}};
  statement.digest = statement.start_digest()
                         .add("ring", ring_id(signature.ring))
                         .add("cap", looks_up(signature.proof.suite()) ? ByteView() : cap)
                         .add("scope", bytes_of(signature.scope.value_or("")))
                         .add("message", signature.message)
                         .finish();
  return statement;
}

systems::Statement statement_of(const Signature& signature, const Ring& ring) {
  if (looks_up(signature.proof.suite())) return statement_of(signature, bytes_of(ring.keys()));
  return statement_of(signature, bytes_of(ring.tree().cap(signature.cap_height)));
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

systems::Statement live_statement(const Ring& ring) {
  Signature blank;
  blank.ring = ring.summary();
  blank.cap_height = cap_height_for(ring.summary(), Form::kCompact);
  systems::Statement statement = statement_of(blank, ring);
  statement.digest = Transcript("live ring").add("statement", statement.digest).finish();
  return statement;
}

BitString live_witness(const SecretKey& key, const Ring& ring) {
  return witness_of(key, ring, cap_height_for(ring.summary(), Form::kCompact));
}

Signature sign(const SecretKey& key, const Ring& ring, const Digest& message, Form form,
               const Scope& scope, const Compute& compute, const Entropy& entropy) {
  Signature signature;
  signature.proof = systems::SuiteProof::of(form.suite);
  signature.ring = ring.summary();
  signature.cap_height = cap_height_for(ring.summary(), form);
  signature.message = message;
  signature.scope = normalized_scope(scope);
  if (signature.scope) {
    // The tag is published.
    signature.tag = declassified(Tag::from(lowmc::encrypt(key, tag_input(*signature.scope))));
  }
  const systems::Statement statement = statement_of(signature, ring);
  signature.proof = statement.prove(witness_of(key, ring, signature.cap_height), entropy, compute);
  return signature;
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
