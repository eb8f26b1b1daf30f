// The seed trees, their commitments and their tapes (spec 2).
#pragma once

#include "core/hash/seed_tree.hpp"
#include "core/vole/setting.hpp"

namespace oneof::vole {

// What is known of a tree: its root, or else the cover of all leaves but a hidden one.
struct Tree {
  std::size_t number = 0;
  const Seed* root = nullptr;
  std::span<const Seed> cover{};
  std::size_t hidden_leaf = 0;
  Digest hidden_commitment{};
};

// com[tree][leaf].
Digest leaf_commitment(const Domain& domain, const Seed& seed, std::size_t tree, std::size_t leaf);

// The leaves of a few trees at a time. This is one thread's workspace.
class Leaves {
 public:
  static constexpr std::size_t kCapacity = 2;  // The SHA-256 kernel hashes two messages at once.

  explicit Leaves(const Setting& setting);

  // A hidden leaf gets a meaningless seed. `trees` must last while the seeds are used.
  void grow(std::span<const Tree> trees);
  // Of trees[slot].
  [[nodiscard]] std::span<const Seed> seeds(std::size_t slot) const { return forest_.leaves(slot); }
  // Sets h[t] for each of the trees.
  void commit(std::span<Digest> out);

 private:
  const Setting& setting_;
  std::span<const Tree> trees_;
  SeedForest forest_;
  MessageBatch seed_messages_;
  std::vector<Digest> digests_;
  MessageBatch commitments_;
};

}  // namespace oneof::vole
