#include "group/signature.hpp"

#include "merkle/lookup.hpp"

namespace oneof::group {
namespace {

using lowmc::kBlockBits;

// Spec 8.4, steps 1 to 4. `cap` is the roster's entries if the suite looks them up.
circuit::Circuit circuit_of(const Signature& signature, ByteView cap,
                            const merkle::PackedList& packed = {}) {
  circuit::Builder builder;
  const circuit::Wires k0 = builder.input(kBlockBits);
  const circuit::Wires k1 = builder.input(kBlockBits);
  const circuit::Wires y0 = ring::public_key_of(builder, k0);
  const circuit::Wires y1 = ring::public_key_of(builder, k1);
  builder.output(
      lowmc::encrypt(builder, k0, builder.sum(builder.constant(signature.tag_input()), y1)));
  const std::uint32_t depth = signature.roster.summary.depth();
  if (ring::looks_up(signature.proof.suite())) {
    const circuit::Wires entry = builder.fresh(2 * kBlockBits);
    builder.set_copy(entry.part(0, kBlockBits), y0);
    builder.set_copy(entry.part(kBlockBits, kBlockBits), y1);
    merkle::check_lookup(builder, entry, depth, cap, packed);
  } else {
    const circuit::Wires leaf = builder.fresh(kBlockBits);
    merkle::set_hash(builder, leaf, y0, y1);
    merkle::check_membership(builder, leaf, depth, {signature.cap_height, cap});
  }
  return builder.finish();
}

}  // namespace

lowmc::Block Signature::tag_input() const {
  return Transcript("group tag")
      .add("salt", tag_salt)
      .add("roster", roster.id())
      .add("message", message)
      .finish<lowmc::Block>();
}

void Signature::fields(Fields& list) {
  roster.fields(list);
  ring::cap_height_field(list, cap_height, roster.summary);
  list.hex("message_sha256", message);
  list.hex("tag_salt", tag_salt);
  list.hex("tag", tag);
  proof.fields(list, [&] { return circuit_of(*this, {}).shape; });
}

lowmc::Block tagged_block(const lowmc::Block& tag_input, const ring::PublicKey& member) {
  lowmc::Block block;
  for (std::size_t i = 0; i < block.size(); ++i)
    block.bytes[i] = tag_input.bytes[i] ^ member.bytes[i];
  return block;
}

systems::Statement statement_of(const Signature& signature, const Roster& roster) {
  const bool looks_up = ring::looks_up(signature.proof.suite());
  const auto cap = looks_up ? std::vector<merkle::Node>() : roster.tree().cap(signature.cap_height);
  systems::Statement statement{
      signature.header(),
      circuit_of(signature, looks_up ? bytes_of(roster.entries()) : bytes_of(cap), roster.packed()),
      {},
      {}};
  statement.output = Bytes(bytes_for(statement.circuit.shape.output_bits));
  put(statement.output, signature.tag);  // The rest is zero.
  statement.digest = statement.start_digest()
                         .add("roster", signature.roster.id())
                         .add("cap", bytes_of(cap))
                         .add("tag salt", signature.tag_salt)
                         .add("message", signature.message)
                         .finish();
  return statement;
}

BitString witness_of(const MemberKeys& keys, const Roster& roster, std::uint32_t cap_height) {
  Entry entry{ring::public_key_of(keys.tracing), ring::public_key_of(keys.member)};
  const ct::Position position = roster.find(entry);
  wipe(&entry, sizeof entry);
  // Only members can sign, so a signature shows this much anyway.
  if (declassified(position.found) == 0) {
    throw Error(ErrorCode::kNotAMember, "these keys are not in the roster");
  }
  BitString witness(keys.tracing);
  witness.append(keys.member);
  roster.tree().append_path(witness, position.index, cap_height);
  return witness;
}

Signature sign(const MemberKeys& keys, const Roster& roster, const Digest& message, ring::Form form,
               const Compute& compute, const Entropy& entropy) {
  Signature signature;
  signature.proof = systems::SuiteProof::of(form.suite);
  signature.roster = roster.header();
  signature.cap_height = ring::cap_height_for(roster.header().summary, form);
  signature.message = message;
  // The salt and the tag are published.
  signature.tag_salt = declassified(Transcript("group tag salt")
                                        .add("entropy", entropy)
                                        .add("key", keys.member)
                                        .add("message", message)
                                        .finish<TagSalt>());
  const lowmc::Block block = tagged_block(signature.tag_input(), ring::public_key_of(keys.member));
  signature.tag = declassified(ring::Tag::from(lowmc::encrypt(keys.tracing, block)));

  const systems::Statement statement = statement_of(signature, roster);
  signature.proof =
      statement.prove(witness_of(keys, roster, signature.cap_height), entropy, compute);
  return signature;
}

Verdict verify(const Signature& signature, const Digest& message, const Roster& roster,
               const Compute& compute) {
  if (signature.roster.group != roster.header().group) return Verdict::kWrongGroup;
  if (signature.roster != roster.header()) return Verdict::kWrongRoster;
  const systems::Statement statement = statement_of(signature, roster);
  if (!statement.is_proven_by(signature.proof, compute)) return Verdict::kInvalidProof;
  if (signature.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace oneof::group
