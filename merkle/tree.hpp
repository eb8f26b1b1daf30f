// The Davies-Meyer Merkle tree (spec 5).
#pragma once

#include "core/base/bits.hpp"
#include "core/base/constant_time.hpp"
#include "core/lowmc/lowmc.hpp"

namespace oneof::merkle {

using Node = lowmc::Block;

inline constexpr std::uint32_t kMaxDepth = 20;
inline constexpr std::size_t kMaxLeaves = std::size_t{1} << kMaxDepth;

// The depth follows from the number of leaves, never from a signature: a node whose right child
// is zero looks like a public key, so a shorter path would be a forgery.
std::uint32_t depth_for(std::size_t leaves);

// Sets out[i] = H(left, right) = E_left(right) XOR right for the pair that `pair_at(i)` gives.
void hash_many(std::span<Node> out, const std::function<lowmc::Input(std::size_t)>& pair_at,
               const Compute& compute);

// The leaf that fills a tree up to a power of two. Nobody knows a key or a preimage for it.
const Node& padding_leaf();

class Tree {
 public:
  // With no leaves, the root is the padding leaf.
  Tree(std::vector<Node> leaves, const Compute& compute);

  [[nodiscard]] std::uint32_t depth() const {
    return static_cast<std::uint32_t>(levels_.size() - 1);
  }
  [[nodiscard]] Node root() const { return cap(0).front(); }
  // The 2^height nodes at that distance from the root.
  [[nodiscard]] std::vector<Node> cap(std::uint32_t height) const;

  // Appends the witness of the membership circuit for a leaf whose index is secret.
  void append_path(BitString& witness, std::uint64_t index, std::uint32_t cap_height) const;

 private:
  // From the leaves up. A level ends with one node that stands for all those above padding only.
  std::vector<std::vector<Node>> levels_;
};

}  // namespace oneof::merkle
