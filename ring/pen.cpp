#include "ring/pen.hpp"

#include "ring/bech32m.hpp"

namespace oneof::ring {
namespace {

constexpr std::string_view kPenPrefix = "oneofpen";

circuit::Circuit claim_circuit() {
  circuit::Builder builder;
  const circuit::Wires key = builder.input(lowmc::kBlockBits);
  const circuit::Wires signer = public_key_of(builder, key);
  pen_link(builder, key, signer);
  builder.output(signer);
  return builder.finish();
}

// Spec 7.6. Without the secret key, nobody can make a pen for a member or tell whose a pen is.
PenSecret secret_of(const Pen& pen, const SecretKey& key) {
  if (pen.kind == Pen::kOldKind) return pen.seed;
  return Transcript("pen secret")
      .add("key", key)
      .add("seed", pen.seed)
      .add("ring", pen.ring)
      .finish<PenSecret>();
}

}  // namespace

PenName pen_name_of(const PenSecret& secret, const PublicKey& owner) {
  PenName name;
  Kernels::best().add(lowmc::encrypt(secret, lowmc::Block::from(owner)), owner, name);
  return name;
}

void pen_link(circuit::Builder& builder, circuit::Wires /*key*/, circuit::Wires public_key) {
  const circuit::Wires name = builder.fresh(lowmc::kBlockBits);
  merkle::set_hash(builder, name, builder.input(lowmc::kBlockBits), public_key);
  builder.output(name);
}

std::string pen_name_to_text(const PenName& name) { return to_bech32m(kPenPrefix, name); }

std::optional<PenName> pen_name_from_text(std::string_view text) {
  return value_from_bech32m<PenName>(kPenPrefix, text);
}

Pen Pen::create(const SecretKey& owner, const Ring& ring, const PenSecret& seed) {
  check_can_hide(ring.keys().size());
  ring.refuse_zero_key();
  const PublicKey key = public_key_of(owner);
  if (!ring.contains(key)) throw Error(ErrorCode::kNotAMember, "this key is not in the ring");
  Pen pen{kKind, seed, ring.id(), {}};
  pen.name = declassified(pen_name_of(secret_of(pen, owner), key));  // The name is published.
  return pen;
}

bool Pen::belongs_to(const SecretKey& key) const {
  const PenName found = pen_name_of(secret_of(*this, key), public_key_of(key));
  // Only the owner can sign with it, so a signature shows this much anyway.
  return declassified(ct::equal(found, name)) != 0;
}

PenSecret Pen::secret_for(const SecretKey& key) const {
  if (!belongs_to(key)) throw Error(ErrorCode::kNotAMember, "the pen was made for another key");
  return secret_of(*this, key);
}

void PenClaim::fields(Fields& list) {
  list.key("signer", signer);
  list.hex("message_sha256", message);
  list.pen_name("pen_name", pen_name);
  proof.fields(list, [] { return claim_circuit().shape; });
}

systems::Statement statement_of(const PenClaim& claim) {
  Writer output;
  output.bytes(claim.pen_name);
  output.bytes(claim.signer);
  systems::Statement statement{claim.header(), claim_circuit(), output.finish(), {}};
  statement.digest = statement.start_digest().add("message", claim.message).finish();
  return statement;
}

PenClaim claim_pen_name(const SecretKey& key, const Pen& pen, const Digest& message, Suite suite,
                        const Compute& compute, const Entropy& entropy) {
  const PenSecret secret = pen.secret_for(key);
  const PublicKey signer = declassified(public_key_of(key));  // A claim names its signer.
  PenClaim claim{signer, message, pen.name, systems::SuiteProof::of(suite)};
  BitString witness(key);
  witness.append(secret);
  claim.proof = statement_of(claim).prove(witness, entropy, compute);
  return claim;
}

Verdict verify(const PenClaim& claim, const Digest& message, const PublicKey& signer,
               const Compute& compute) {
  if (!statement_of(claim).is_proven_by(claim.proof, compute)) return Verdict::kInvalidProof;
  if (claim.signer != signer) return Verdict::kWrongSigner;
  if (claim.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace oneof::ring
