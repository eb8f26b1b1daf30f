// The hash tree (spec 4.2), whose nodes are numbered as those of a seed tree.
#pragma once

#include "core/hash/seed_tree.hpp"

namespace oneof::kkw {

class HashTree {
 public:
  // `given` replaces the hashes of `nodes`, so leaves below those do not matter.
  HashTree(const Domain& domain, std::span<const Digest> leaves,
           std::span<const std::size_t> nodes = {}, std::span<const Digest> given = {});

  [[nodiscard]] const Digest& root() const { return nodes_[1]; }
  [[nodiscard]] std::vector<Digest> reveal(std::span<const std::size_t> nodes) const;

 private:
  std::vector<Digest> nodes_;
};

}  // namespace oneof::kkw
