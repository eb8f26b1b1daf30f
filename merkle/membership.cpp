#include "merkle/membership.hpp"

#include "merkle/one_hot.hpp"

namespace oneof::merkle {
namespace {

using circuit::Builder;
using circuit::Wires;
using lowmc::kBlockBits;

// How many index bits get a one-hot vector of their own. From nine bits up, two short vectors and
// a gate for each bit of the node cost less than one long vector.
constexpr std::uint32_t high_bits_of(std::uint32_t cap_height) {
  return cap_height >= 9 ? cap_height / 2 : 0;
}

// The node of `cap` that `index` names.
Wires select(Builder& builder, Wires index, ByteView cap) {
  const std::uint32_t high_bits = high_bits_of(index.count);
  const Wires low = one_hot(builder, index.part(0, index.count - high_bits));

  // The nodes are public, so choosing by the low bits is linear. That leaves one candidate for
  // each value of the high bits.
  const Wires candidates = builder.zeros(kBlockBits << high_bits);
  if (!cap.empty()) {
    PackedMatrix nodes(candidates.count, low.count);
    for (std::size_t i = 0; i < cap.size() / Node::kSize; ++i) {
      nodes.set_column(i % low.count, i / low.count * kBlockBits, cap.subspan(i * Node::kSize),
                       kBlockBits);
    }
    builder.add_product(candidates, std::move(nodes), low);
  }
  if (high_bits == 0) return candidates;

  const Wires high = one_hot(builder, index.part(index.count - high_bits, high_bits));
  const Wires chosen = builder.fresh(kBlockBits);
  builder.set_weighted_sums(chosen, high, candidates);
  return chosen;
}

}  // namespace

void set_hash(Builder& builder, Wires out, Wires left, Wires right) {
  const Builder::Scratch scratch(builder);
  builder.set_sum(out, lowmc::encrypt(builder, left, right), right);
}

void check_membership(Builder& builder, Wires leaf, std::uint32_t depth, const Cap& cap) {
  const Wires node = builder.fresh(kBlockBits);
  builder.set_copy(node, leaf);
  for (std::uint32_t level = cap.height; level < depth; ++level) {
    const Builder::Scratch scratch(builder);
    const Wires is_right_child = builder.input(1);
    const Wires sibling = builder.input(kBlockBits);
    const Wires swap = builder.fresh(kBlockBits);
    builder.set_weighted_sums(swap, is_right_child, builder.sum(node, sibling));
    builder.add(node, swap);
    builder.add(sibling, swap);
    set_hash(builder, node, node, sibling);
  }
  builder.add(node, select(builder, builder.input(cap.height), cap.nodes));
  builder.output(node);
}

}  // namespace oneof::merkle
