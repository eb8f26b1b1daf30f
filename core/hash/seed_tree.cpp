#include "core/hash/seed_tree.hpp"

#include <bit>

namespace oneof {

std::vector<std::size_t> cover(std::size_t leaves, std::span<const std::size_t> excluded) {
  const std::size_t width = std::bit_ceil(leaves);
  std::vector<std::size_t> paths;  // The nodes below the root that have an excluded leaf.
  for (const std::size_t leaf : excluded) {
    for (std::size_t node = width + leaf; node > 1; node /= 2) paths.push_back(node);
  }
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());

  std::vector<std::size_t> nodes;
  for (const std::size_t node : paths) {
    const std::size_t sibling = node ^ 1;
    const std::size_t first_leaf = sibling * (width / std::bit_floor(sibling)) - width;
    if (first_leaf < leaves && !std::ranges::binary_search(paths, sibling))
      nodes.push_back(sibling);
  }
  return nodes;
}

Secret<Seed> descend_to_leaf(const Domain& domain, StreamUse use, std::size_t number,
                             const Seed& root, std::size_t leaf, std::span<Seed> cover) {
  Secret<Seed> seed;
  put(seed, root);
  SecretVector<Seed> children(2);
  std::size_t node = 1;
  for (std::size_t level = 0; level < cover.size(); ++level) {
    domain.stream(seed, use, number, node, writable_bytes_of(children));
    const std::size_t side = leaf >> (cover.size() - 1 - level) & 1;
    put(seed, children[side]);
    cover[level] = children[1 - side];
    node = 2 * node + side;
  }
  return seed;
}

SeedForest::SeedForest(const Domain& domain, StreamUse use, std::size_t leaves,
                       std::size_t capacity)
    : domain_(domain),
      use_(use),
      width_(std::bit_ceil(leaves)),
      capacity_(capacity),
      seeds_(2 * width_ * capacity),
      counters_(width_ / 2 * capacity) {}

void SeedForest::plant(std::size_t number, const Seed& root) {
  plant(number, std::array<std::size_t, 1>{1}, {&root, 1});
}

void SeedForest::plant(std::size_t number, std::span<const std::size_t> nodes,
                       std::span<const Seed> seeds) {
  seeds_[place(numbers_.size(), 1)] = {};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    known_.push_back({numbers_.size(), nodes[i], &seeds[i]});
  }
  numbers_.push_back(number);
}

void SeedForest::grow() {
  for (std::size_t level = 1;; level *= 2) {
    for (const Known& known : known_) {
      if (std::bit_floor(known.node) == level) seeds_[place(known.tree, known.node)] = *known.seed;
    }
    if (level == width_) return;
    std::size_t count = 0;
    for (const std::size_t number : numbers_) {
      domain_.set_counters(std::span(counters_).subspan(count, level), use_, number, level);
      count += level;
    }
    domain_.kernels().aes->expand(
        {seeds_[place(0, level)].data(), bytes_of(counters_).data(), count},
        seeds_[place(0, 2 * level)].data());
  }
}

void SeedForest::clear() {
  numbers_.clear();
  known_.clear();
}

std::span<const Seed> SeedForest::leaves(std::size_t tree) const {
  return std::span(seeds_).subspan(place(tree, width_), width_);
}

std::vector<Seed> SeedForest::reveal(std::size_t tree, std::span<const std::size_t> nodes) const {
  std::vector<Seed> seeds;
  seeds.reserve(nodes.size());
  for (const std::size_t node : nodes) seeds.push_back(seeds_[place(tree, node)]);
  return seeds;
}

std::size_t SeedForest::place(std::size_t tree, std::size_t node) const {
  const std::size_t level = std::bit_floor(node);
  return level * (capacity_ + tree) + node - level;
}

}  // namespace oneof
