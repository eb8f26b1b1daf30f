#include "group/opening.hpp"

#include "oneof/error.hpp"

namespace oneof::group {
namespace {

// Spec 8.5. `tagged` is x XOR y1.
circuit::Circuit opening_circuit(const lowmc::Block& tagged) {
  circuit::Builder builder;
  const circuit::Wires k0 = builder.input(lowmc::kBlockBits);
  builder.output(ring::public_key_of(builder, k0));
  builder.output(lowmc::encrypt(builder, k0, builder.constant(tagged)));
  return builder.finish();
}

}  // namespace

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

void OpeningProof::fields(Fields& list) {
  list.hex("signature_sha256", signature);
  list.object("entry", [&](Fields& keys) { entry.fields(keys); });
  proof.fields(list, [] { return opening_circuit({}).shape; });
}

systems::Statement opening_statement(const Signature& signature, const Entry& entry, Suite suite) {
  Writer output;
  output.bytes(entry.tracing);
  output.bytes(signature.tag);
  systems::Statement statement{{OpeningProof::kKind, suite},
                               opening_circuit(tagged_block(signature.tag_input(), entry.member)),
                               output.finish(),
                               {}};
  statement.digest = statement.start_digest()
                         .add("signature", sha256(signature.encode()))
                         .add("member", entry.member)
                         .finish();
  return statement;
}

OpeningProof prove_opening(const Signature& signature, const Entry& entry,
                           const ring::SecretKey& tracing_key, Suite suite, const Compute& compute,
                           const Entropy& entropy) {
  return {
      sha256(signature.encode()), entry,
      opening_statement(signature, entry, suite).prove(BitString(tracing_key), entropy, compute)};
}

Verdict verify(const OpeningProof& opening, const Signature& signature, const Roster& roster,
               const Compute& compute) {
  if (opening.signature != sha256(signature.encode())) return Verdict::kWrongOpening;
  if (!roster.contains_var(opening.entry)) return Verdict::kWrongOpening;
  const systems::Statement statement =
      opening_statement(signature, opening.entry, opening.proof.suite());
  if (!statement.is_proven_by(opening.proof, compute)) return Verdict::kWrongOpening;
  return Verdict::kValid;
}

}  // namespace oneof::group
