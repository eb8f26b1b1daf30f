#include "merkle/tree.hpp"

#include <bit>

#include "core/hash/transcript.hpp"
#include "oneof/error.hpp"

namespace oneof::merkle {
namespace {

const Node& node_at(const std::vector<Node>& level, std::size_t index) {
  return level[std::min(index, level.size() - 1)];
}

}  // namespace

std::uint32_t depth_for(std::size_t leaves) {
  return static_cast<std::uint32_t>(std::countr_zero(std::bit_ceil(leaves)));
}

void hash_many(std::span<Node> out, const std::function<lowmc::Input(std::size_t)>& pair_at,
               const Compute& compute) {
  lowmc::encrypt_many(
      out, [&](std::size_t i, lowmc::Input& input) { input = pair_at(i); }, compute);
  for (std::size_t i = 0; i < out.size(); ++i)
    compute.kernels.add(out[i], pair_at(i).block, out[i]);
}

const Node& padding_leaf() {
  static const auto leaf = Transcript("merkle padding").finish<Node>();
  return leaf;
}

Tree::Tree(std::vector<Node> leaves, const Compute& compute) {
  if (leaves.size() > kMaxLeaves) {
    throw Error(ErrorCode::kOverLimit, "a tree has at most 1,048,576 leaves");
  }
  const std::uint32_t depth = depth_for(leaves.size());
  if (leaves.size() < std::size_t{1} << depth) leaves.push_back(padding_leaf());
  levels_.push_back(std::move(leaves));
  for (std::uint32_t height = depth; height-- > 0;) {
    const std::vector<Node>& below = levels_.back();
    std::vector<Node> level(std::min(below.size() / 2 + 1, std::size_t{1} << height));
    const auto children = [&below](std::size_t i) {
      return lowmc::Input{node_at(below, 2 * i), node_at(below, 2 * i + 1)};
    };
    hash_many(level, children, compute);
    levels_.push_back(std::move(level));
  }
}

std::vector<Node> Tree::cap(std::uint32_t height) const {
  std::vector<Node> nodes = levels_.at(depth() - height);
  nodes.resize(std::size_t{1} << height, Node(nodes.back()));
  return nodes;
}

void Tree::append_path(BitString& witness, std::uint64_t index, std::uint32_t cap_height) const {
  for (std::uint32_t level = 0; level < depth(); ++level, index >>= 1) {
    witness.append_bit(index & 1);
    if (level + cap_height >= depth()) continue;
    const std::vector<Node>& nodes = levels_[level];
    Secret<Node> sibling;
    put(sibling, nodes.back());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      ct::copy_if(ct::equal(i, index ^ 1), nodes[i], sibling);
    }
    witness.append(sibling);
  }
}

}  // namespace oneof::merkle
