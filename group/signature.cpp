#include "group/signature.hpp"

#include "oneof/error.hpp"

namespace oneof::group {

using lowmc::kBlockBits;

lowmc::Block Signature::tag_input() const {
  return Transcript("group tag")
      .add("salt", tag_salt)
      .add("roster", roster.id())
      .add("message", message)
      .finish<lowmc::Block>();
}

Bytes Signature::encode() const {
  Writer out = start_file(Kind::kGroup);
  roster.write(out);
  out.u8(cap_height);
  out.bytes(message);
  out.bytes(tag_salt);
  out.bytes(tag);
  proof.write(out);
  return out.finish();
}

Signature Signature::decode(ByteView file) {
  Reader in(file);
  expect_kind(read_header(in), Kind::kGroup);
  Signature signature;
  signature.roster = RosterHeader::read(in);
  signature.cap_height = ring::read_cap_height(in, signature.roster.summary);
  signature.message = in.value<Digest>();
  signature.tag_salt = in.value<TagSalt>();
  signature.tag = in.value<ring::Tag>();
  constexpr circuit::Shape kLeafAndTag{std::size_t{2} * kBlockBits, std::size_t{4} * lowmc::kGates,
                                       kBlockBits};
  signature.proof = ring::read_final_proof(
      in, kLeafAndTag +
              merkle::membership_shape(signature.roster.summary.depth(), signature.cap_height));
  return signature;
}

lowmc::Block tagged_block(const lowmc::Block& tag_input, const ring::PublicKey& member) {
  lowmc::Block block;
  for (std::size_t i = 0; i < block.size(); ++i)
    block.bytes[i] = tag_input.bytes[i] ^ member.bytes[i];
  return block;
}

ring::Claim claim_of(const Signature& signature, std::span<const merkle::Node> cap) {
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

  Writer output;
  output.bytes(signature.tag);
  output.bytes(merkle::Node{});
  ring::Claim claim{builder.finish(), output.finish(), {}};
  claim.statement = claim.start_statement(Kind::kGroup)
                        .add("roster", signature.roster.id())
                        .add("cap", bytes_of(cap))
                        .add("tag salt", signature.tag_salt)
                        .add("message", signature.message)
                        .finish();
  return claim;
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

  const ring::Claim claim = claim_of(signature, roster.tree().cap(signature.cap_height));
  signature.proof = claim.prove(witness_of(keys, roster, signature.cap_height), entropy, compute);
  return signature;
}

Verdict verify(const Signature& signature, const Digest& message, const Roster& roster,
               const Compute& compute) {
  if (signature.roster.group != roster.header().group) return Verdict::kWrongGroup;
  if (signature.roster != roster.header()) return Verdict::kWrongRoster;
  const ring::Claim claim = claim_of(signature, roster.tree().cap(signature.cap_height));
  if (!claim.is_proven_by(signature.proof, compute)) return Verdict::kInvalidProof;
  if (signature.message != message) return Verdict::kWrongMessage;
  return Verdict::kValid;
}

}  // namespace oneof::group
