#include "group/opening.hpp"

#include "oneof/error.hpp"

namespace oneof::group {

std::optional<std::size_t> find_signer(const Signature& signature, const Roster& roster,
                                       std::span<const ring::SecretKey> tracing_keys,
                                       const Compute& compute) {
  if (tracing_keys.size() != roster.entries().size()) {
    throw Error(ErrorCode::kUsage, "opening takes one tracing key for each entry of the roster");
  }
  const lowmc::Block tag_input = signature.tag_input();
  SecretVector<lowmc::Block> tags(tracing_keys.size());
  const auto load = [&](std::size_t i, lowmc::Input& input) {
    put(input.key, tracing_keys[i]);
    input.block = tagged_block(tag_input, roster.entries()[i].member);
  };
  lowmc::encrypt_many(tags, load, compute);
  // Naming the signer is what the manager asked for.
  const ct::Position position = declassified(
      ct::find(std::span<const lowmc::Block>(tags), lowmc::Block::from(signature.tag)));
  if (position.found == 0 || position.index >= tags.size()) return std::nullopt;
  return position.index;
}

Bytes OpeningProof::encode() const {
  Writer out = start_file(Kind::kOpening);
  out.bytes(signature);
  entry.write(out);
  proof.write(out);
  return out.finish();
}

OpeningProof OpeningProof::decode(ByteView file) {
  constexpr circuit::Shape kShape{lowmc::kBlockBits, std::size_t{2} * lowmc::kGates,
                                  std::size_t{2} * lowmc::kBlockBits};
  Reader in(file);
  expect_kind(read_header(in), Kind::kOpening);
  return {in.value<Digest>(), Entry::read(in), ring::read_final_proof(in, kShape)};
}

ring::Claim opening_claim(const Signature& signature, const Entry& entry) {
  circuit::Builder builder;
  const circuit::Wires k0 = builder.input(lowmc::kBlockBits);
  builder.output(ring::public_key_of(builder, k0));
  const lowmc::Block block = tagged_block(signature.tag_input(), entry.member);
  builder.output(lowmc::encrypt(builder, k0, builder.constant(block)));

  Writer output;
  output.bytes(entry.tracing);
  output.bytes(signature.tag);
  ring::Claim claim{builder.finish(), output.finish(), {}};
  claim.statement = claim.start_statement(Kind::kOpening)
                        .add("signature", sha256(signature.encode()))
                        .add("member", entry.member)
                        .finish();
  return claim;
}

OpeningProof prove_opening(const Signature& signature, const Entry& entry,
                           const ring::SecretKey& tracing_key, const Compute& compute,
                           const Entropy& entropy) {
  return {sha256(signature.encode()), entry,
          opening_claim(signature, entry).prove(BitString(tracing_key), entropy, compute)};
}

Verdict verify(const OpeningProof& opening, const Signature& signature, const Digest& message,
               const Roster& roster, const Compute& compute) {
  const Verdict verdict = verify(signature, message, roster, compute);
  if (verdict != Verdict::kValid) return verdict;
  if (opening.signature != sha256(signature.encode())) return Verdict::kWrongOpening;
  if (!roster.contains_var(opening.entry)) return Verdict::kWrongOpening;
  if (!opening_claim(signature, opening.entry).is_proven_by(opening.proof, compute)) {
    return Verdict::kWrongOpening;
  }
  return Verdict::kValid;
}

}  // namespace oneof::group
