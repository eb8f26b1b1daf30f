// What every proof by an unnamed member of a ring has in common (spec 7.4).
#pragma once

#include "core/systems/statement.hpp"
#include "ring/ring.hpp"

namespace oneof::ring {

using Tag = Bytes32<struct TagTag>;

// Step 2 of the circuit: outputs what links a member's proofs, from the wires of k and y.
using Link = std::function<void(circuit::Builder&, circuit::Wires key, circuit::Wires public_key)>;

// The tag E_k(input), in a circuit and in the clear. It is for publishing.
Link tag_link(const lowmc::Block& input);
Tag tag_of(const SecretKey& key, const lowmc::Block& input);

// What a file's proof is about, but for the fields of its own kind.
struct MemberRelation {
  Header header;
  Summary ring;
  std::uint8_t cap_height = 0;
  Link link;         // There may be none.
  Bytes link_value;  // What it is expected to output.

  [[nodiscard]] circuit::Shape shape() const;
  // `bind` adds the fields of the statement that follow `cap`. `cap` is the tree's level at the cap
  // height, or the ring's keys if the suite looks them up.
  [[nodiscard]] systems::Statement statement(ByteView cap,
                                             const std::function<void(Transcript&)>& bind,
                                             const merkle::PackedList& packed = {}) const;
  [[nodiscard]] systems::Statement statement(const Ring& members,
                                             const std::function<void(Transcript&)>& bind) const;
};

// The secret key, any secret of the link, then the path from the public key. With the whole ring as
// the cap, that path is just the key's index.
BitString witness_of(const SecretKey& key, const Ring& ring, std::uint32_t cap_height,
                     ByteView link_secret = {});

}  // namespace oneof::ring
