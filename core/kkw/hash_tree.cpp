#include "core/kkw/hash_tree.hpp"

#include <bit>

namespace oneof::kkw {

HashTree::HashTree(const Domain& domain, std::span<const Digest> leaves,
                   std::span<const std::size_t> nodes, std::span<const Digest> given)
    : nodes_(2 * std::bit_ceil(leaves.size())) {
  std::size_t level = nodes_.size() / 2;
  std::size_t count = leaves.size();  // Nodes of the level that have a leaf; the rest stay zero.
  std::copy(leaves.begin(), leaves.end(), &nodes_[level]);
  MessageBatch messages(divide_up(count, 2), 2 + 2 * Digest::kSize);
  while (true) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (std::bit_floor(nodes[i]) == level) nodes_[nodes[i]] = given[i];
    }
    if (level == 1) return;
    level /= 2;
    count = divide_up(count, 2);
    for (std::size_t node = level; node < level + count; ++node) {
      const ByteSpan children = put(messages[node - level], big_endian<2>(node));
      put(put(children, nodes_[2 * node]), nodes_[2 * node + 1]);
    }
    domain.hash(HashUse::kTreeNode, messages, std::span(nodes_).subspan(level, count));
  }
}

std::vector<Digest> HashTree::reveal(std::span<const std::size_t> nodes) const {
  std::vector<Digest> hashes;
  hashes.reserve(nodes.size());
  for (const std::size_t node : nodes) hashes.push_back(nodes_[node]);
  return hashes;
}

}  // namespace oneof::kkw
