#include "group/signature.hpp"

#include "oneof/error.hpp"

namespace oneof::group {
namespace {

using lowmc::kBlockBits;

// Spec 8.4, steps 1 to 4.
circuit::Circuit circuit_of(const Signature& signature, const merkle::Cap& cap) {
  circuit::Builder builder;
  const circuit::Wires k0 = builder.input(kBlockBits);
  const circuit::Wires k1 = builder.input(kBlockBits);
  const circuit::Wires y0 = ring::public_key_of(builder, k0);
  const circuit::Wires y1 = ring::public_key_of(builder, k1);
  builder.output(
      lowmc::encrypt(builder, k0, builder.sum(builder.constant(signature.tag_input()), y1)));
  const circuit::Wires leaf = builder.fresh(kBlockBits);
  merkle::set_hash(builder, leaf, y0, y1);
  merkle::check_membership(builder, leaf, signature.roster.summary.depth(), cap);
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
  proof.fields(list, [&] { return circuit_of(*this, {cap_height, {}}).shape; });
}

lowmc::Block tagged_block(const lowmc::Block& tag_input, const ring::PublicKey& member) {
  lowmc::Block block;
  for (std::size_t i = 0; i < block.size(); ++i)
    block.bytes[i] = tag_input.bytes[i] ^ member.bytes[i];
  return block;
}

systems::Statement statement_of(const Signature& signature, std::span<const merkle::Node> cap) {
  Writer output;
  output.bytes(signature.tag);
  output.bytes(merkle::Node{});
  systems::Statement statement{
      signature.header(), circuit_of(signature, merkle::Cap::of(cap)), output.finish(), {}};
  statement.digest = statement.start_digest()
                         .add("roster", signature.roster.id())
                         .add("cap", bytes_of(cap))
                         .add("tag salt", signature.tag_salt)
                         .add("message", signature.message)
                         .finish();
  return statement;
}

BitString witness_of(const MemberKeys& keys, const Roster& roster, std::uint32_t cap_height) {
  Secret<merkle::Node> leaf;
  const auto entry = [&keys](std::size_t /*index*/) {
    return lowmc::Input{lowmc::encrypt(keys.tracing, {}), lowmc::encrypt(keys.member, {})};
  };
  merkle::hash_many({static_cast<merkle::Node*>(&leaf), 1}, entry, {.threads = 1});
  const ct::Position position = roster.tree().find(leaf);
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

  const systems::Statement statement =
      statement_of(signature, roster.tree().cap(signature.cap_height));
  signature.proof =
      statement.prove(witness_of(keys, roster, signature.cap_height), entropy, compute);
  return signature;
}

Verdict verify(const Signature& signature, const Digest& message, const Roster& roster,
               const Compute& compute) {
  if (signature.roster.group != roster.header().group) return Verdict::kWrongGroup;
  if (signature.roster != roster.header()) return Verdict::kWrongRoster;
  const systems::Statement statement =
      statement_of(signature, roster.tree().cap(signature.cap_height));
  if (!statement.is_proven_by(signature.proof, compute)) return Verdict::kInvalidProof;
  if (signature.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace oneof::group
