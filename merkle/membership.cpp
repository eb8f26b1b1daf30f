#include "merkle/membership.hpp"

#include "merkle/lookup.hpp"

namespace oneof::merkle {
namespace {

using circuit::Builder;
using circuit::Wires;
using lowmc::kBlockBits;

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
  builder.add(node, select_entry(builder, builder.input(cap.height), kBlockBits, cap.nodes));
  builder.output(node);
}

}  // namespace oneof::merkle
