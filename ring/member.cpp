#include "ring/member.hpp"

#include "merkle/lookup.hpp"

namespace oneof::ring {
namespace {

// Spec 7.4, steps 1 to 3.
circuit::Circuit member_circuit(const MemberRelation& relation, ByteView cap,
                                const merkle::PackedList& packed = {}) {
  circuit::Builder builder;
  const circuit::Wires key = builder.input(lowmc::kBlockBits);
  const circuit::Wires leaf = public_key_of(builder, key);
  if (relation.link) relation.link(builder, key, leaf);
  if (looks_up(relation.header.suite)) {
    merkle::check_lookup(builder, leaf, relation.ring.depth(), cap, packed);
  } else {
    merkle::check_membership(builder, leaf, relation.ring.depth(), {relation.cap_height, cap});
  }
  return builder.finish();
}

}  // namespace

Link tag_link(const lowmc::Block& input) {
  return [input](circuit::Builder& builder, circuit::Wires key, circuit::Wires /*public_key*/) {
    builder.output(lowmc::encrypt(builder, key, builder.constant(input)));
  };
}

Tag tag_of(const SecretKey& key, const lowmc::Block& input) {
  return declassified(Tag::from(lowmc::encrypt(key, input)));  // The tag is published.
}

circuit::Shape MemberRelation::shape() const { return member_circuit(*this, {}).shape; }

systems::Statement MemberRelation::statement(ByteView cap,
                                             const std::function<void(Transcript&)>& bind,
                                             const merkle::PackedList& packed) const {
  systems::Statement statement{header, member_circuit(*this, cap, packed), link_value, {}};
  statement.output.resize(link_value.size() + merkle::Node::kSize);  // Membership gives zeros.
  Transcript digest = statement.start_digest();
  digest.add("ring", ring_id(ring)).add("cap", looks_up(header.suite) ? ByteView() : cap);
  bind(digest);
  statement.digest = digest.finish();
  return statement;
}

systems::Statement MemberRelation::statement(const Ring& members,
                                             const std::function<void(Transcript&)>& bind) const {
  members.refuse_zero_key();
  if (looks_up(header.suite)) return statement(bytes_of(members.keys()), bind, members.packed());
  return statement(bytes_of(members.tree().cap(cap_height)), bind);
}

BitString witness_of(const SecretKey& key, const Ring& ring, std::uint32_t cap_height,
                     ByteView link_secret) {
  const ct::Position position = ct::find(ring.keys(), public_key_of(key));
  // Only members can sign, so a signature shows this much anyway.
  if (declassified(position.found) == 0) {
    throw Error(ErrorCode::kNotAMember, "this key is not in the ring");
  }
  BitString witness(key);
  witness.append(link_secret);
  ring.tree().append_path(witness, position.index, cap_height);
  return witness;
}

}  // namespace oneof::ring
