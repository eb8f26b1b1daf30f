#include "core/vole/trees.hpp"

namespace oneof::vole {
namespace {

constexpr std::size_t kSeedMessageBytes = Seed::kSize + 4;
constexpr std::size_t kSeedsHashedAtOnce = 64;

void write_seed_message(ByteSpan message, const Seed& seed, std::size_t tree, std::size_t leaf) {
  put(put(message, seed), big_endian<4>(tree << 16 | leaf));
}

}  // namespace

Digest leaf_commitment(const Domain& domain, const Seed& seed, std::size_t tree, std::size_t leaf) {
  MessageBatch message(1, kSeedMessageBytes);
  write_seed_message(message[0], seed, tree, leaf);
  Digest commitment;
  domain.hash(HashUse::kVoleSeed, message, {&commitment, 1});
  return commitment;
}

Leaves::Leaves(const Setting& setting)
    : setting_(setting),
      forest_(setting.domain, StreamUse::kVoleTree, setting.parameters.leaves(), kCapacity),
      seed_messages_(kSeedsHashedAtOnce, kSeedMessageBytes),
      digests_(std::min(kSeedsHashedAtOnce, setting.parameters.leaves())),
      commitments_(kCapacity, setting.parameters.leaves() * Digest::kSize) {}

void Leaves::grow(std::span<const Tree> trees) {
  trees_ = trees;
  forest_.clear();
  for (const Tree& tree : trees) {
    if (tree.root != nullptr) {
      forest_.plant(tree.number, *tree.root);
    } else {
      forest_.plant(tree.number, cover(setting_.parameters.leaves(), {&tree.hidden_leaf, 1}),
                    tree.cover);
    }
  }
  forest_.grow();
}

void Leaves::commit(std::span<Digest> out) {
  for (std::size_t slot = 0; slot < trees_.size(); ++slot) {
    const Tree& tree = trees_[slot];
    const std::span<const Seed> leaves = seeds(slot);
    ByteSpan unwritten = commitments_[slot];
    for (std::size_t first = 0; first < leaves.size(); first += digests_.size()) {
      for (std::size_t i = 0; i < digests_.size(); ++i) {
        write_seed_message(seed_messages_[i], leaves[first + i], tree.number, first + i);
      }
      setting_.domain.hash(HashUse::kVoleSeed, seed_messages_, digests_);
      unwritten = put(unwritten, bytes_of(digests_));
    }
    if (tree.root == nullptr) {
      put(commitments_[slot].subspan(tree.hidden_leaf * Digest::kSize), tree.hidden_commitment);
    }
  }
  setting_.domain.hash(HashUse::kVoleTree, commitments_, out);
}

}  // namespace oneof::vole
