// The circuit that shows a leaf to be in a tree (spec 6).
#pragma once

#include "core/circuit/builder.hpp"
#include "merkle/tree.hpp"

namespace oneof::merkle {

inline constexpr std::uint32_t kMaxCapHeight = 16;

constexpr std::uint32_t max_cap_height(std::uint32_t depth) {
  return std::min(depth, kMaxCapHeight);
}

// The 2^height nodes at that distance from the root, joined. Without `nodes`, a circuit gets its
// shape and no more, which is all that a reader of a proof needs.
struct Cap {
  std::uint32_t height = 0;
  ByteView nodes;
};

// Adds the gates of H(left, right) and leaves its value in `out`, which may be either input.
void set_hash(circuit::Builder& builder, circuit::Wires out, circuit::Wires left,
              circuit::Wires right);

// Member of the spec. Takes a path as Tree::append_path() writes it, and outputs 256 bits that are
// all zero if the path leads from `leaf` to the node of `cap` that it names.
void check_membership(circuit::Builder& builder, circuit::Wires leaf, std::uint32_t depth,
                      const Cap& cap);

}  // namespace oneof::merkle
