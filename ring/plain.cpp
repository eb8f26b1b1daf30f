#include "ring/plain.hpp"

namespace oneof::ring {

Claim key_claim(Kind kind, const PublicKey& signer, const Digest& message) {
  circuit::Builder builder;
  builder.output(public_key_of(builder, builder.input(lowmc::kBlockBits)));
  Claim claim{builder.finish(), {signer.begin(), signer.end()}, {}};
  claim.statement = claim.start_statement(kind).add("message", message).finish();
  return claim;
}

Bytes PlainSignature::encode() const {
  Writer out = start_file(Kind::kPlain);
  out.bytes(signer);
  out.bytes(message);
  proof.write(out);
  return out.finish();
}

PlainSignature PlainSignature::decode(ByteView file) {
  Reader in(file);
  expect_kind(read_header(in), Kind::kPlain);
  return {in.value<PublicKey>(), in.value<Digest>(), read_final_proof(in, kKeyShape)};
}

PlainSignature sign_plain(const SecretKey& key, const Digest& message, const Compute& compute,
                          const Entropy& entropy) {
  const PublicKey signer = declassified(public_key_of(key));  // A plain signature names its signer.
  return {signer, message,
          key_claim(Kind::kPlain, signer, message).prove(BitString(key), entropy, compute)};
}

Verdict verify(const PlainSignature& signature, const Digest& message, const PublicKey& signer,
               const Compute& compute) {
  const Claim claim = key_claim(Kind::kPlain, signature.signer, signature.message);
  if (!claim.is_proven_by(signature.proof, compute)) return Verdict::kInvalidProof;
  if (signature.signer != signer) return Verdict::kWrongSigner;
  if (signature.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace oneof::ring
