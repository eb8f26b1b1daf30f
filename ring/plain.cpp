#include "ring/plain.hpp"

namespace oneof::ring {
namespace {

circuit::Circuit key_circuit() {
  circuit::Builder builder;
  builder.output(public_key_of(builder, builder.input(lowmc::kBlockBits)));
  return builder.finish();
}

}  // namespace

systems::Statement key_statement(const Header& header, const PublicKey& signer,
                                 const Digest& message) {
  systems::Statement statement{header, key_circuit(), {signer.begin(), signer.end()}, {}};
  statement.digest = statement.start_digest().add("message", message).finish();
  return statement;
}

circuit::Shape key_proof_shape() { return key_circuit().shape; }

void PlainSignature::fields(Fields& list) {
  list.key("signer", signer);
  list.hex("message_sha256", message);
  proof.fields(list, key_proof_shape);
}

PlainSignature sign_plain(const SecretKey& key, const Digest& message, Suite suite,
                          const Compute& compute, const Entropy& entropy) {
  const PublicKey signer = declassified(public_key_of(key));  // A plain signature names its signer.
  const systems::Statement statement =
      key_statement({PlainSignature::kKind, suite}, signer, message);
  return {signer, message, statement.prove(BitString(key), entropy, compute)};
}

Verdict verify(const PlainSignature& signature, const Digest& message, const PublicKey& signer,
               const Compute& compute) {
  const systems::Statement statement =
      key_statement(signature.header(), signature.signer, signature.message);
  if (!statement.is_proven_by(signature.proof, compute)) return Verdict::kInvalidProof;
  if (signature.signer != signer) return Verdict::kWrongSigner;
  if (signature.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace oneof::ring
