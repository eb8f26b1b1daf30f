// Seed trees (spec 4.2). The root is node 1, and node i has children 2i and
// 2i + 1. A tree with `leaves` leaves has them from node bit_ceil(leaves) on.
#pragma once

#include "core/hash/domain.hpp"

namespace oneof {

// Cover of the spec: in ascending order, the roots of the largest subtrees that have a leaf but no
// excluded one.
std::vector<std::size_t> cover(std::size_t leaves, std::span<const std::size_t> excluded);

// The seed of one leaf, without growing the whole tree. `cover` has room for a seed from each level
// below the root, and gets those of the cover of all other leaves.
Secret<Seed> descend_to_leaf(const Domain& domain, StreamUse use, std::size_t number,
                             const Seed& root, std::size_t leaf, std::span<Seed> cover);

// Seed trees of one size, which grow together so that the AES kernel has enough to do.
class SeedForest {
 public:
  SeedForest(const Domain& domain, StreamUse use, std::size_t leaves, std::size_t capacity);

  // Starts a tree whose root is known, or only the given nodes. Seeds that follow from no known
  // node come out meaningless. `number` is the j of its streams. `seeds` must last until grow().
  void plant(std::size_t number, const Seed& root);
  void plant(std::size_t number, std::span<const std::size_t> nodes, std::span<const Seed> seeds);
  void grow();
  void clear();

  [[nodiscard]] std::span<const Seed> leaves(std::size_t tree) const;
  [[nodiscard]] std::vector<Seed> reveal(std::size_t tree,
                                         std::span<const std::size_t> nodes) const;

 private:
  struct Known {
    std::size_t tree;
    std::size_t node;
    const Seed* seed;
  };

  [[nodiscard]] std::size_t place(std::size_t tree, std::size_t node) const;

  const Domain& domain_;
  StreamUse use_;
  std::size_t width_;
  std::size_t capacity_;
  std::vector<std::size_t> numbers_;
  std::vector<Known> known_;
  SecretVector<Seed> seeds_;  // Level by level; within a level, tree by tree.
  std::vector<CounterBlock> counters_;
};

}  // namespace oneof
