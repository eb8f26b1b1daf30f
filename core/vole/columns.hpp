// From the tapes to the prover's V or the verifier's Q (spec 5 and 6). Tapes give the matrix column
// by column, and all later steps want it row by row. So it is made in bands of rows, each of which
// is transposed while it is in the cache.
#pragma once

#include <functional>

#include "core/circuit/rows.hpp"
#include "core/vole/trees.hpp"

namespace oneof::vole {

// One band of every column, and of each tree's XOR of all tapes.
class Band {
 public:
  // A power of two, as the AES kernels need to start a stream there.
  static constexpr std::size_t kMaxBytes = 4096;

  explicit Band(const Setting& setting);

  // Clears the band, which then starts at that byte of the tapes.
  void move_to(std::size_t first_byte);

  [[nodiscard]] std::size_t first_byte() const { return first_byte_; }
  // Padded to whole slices, so it may reach beyond the last row.
  [[nodiscard]] std::size_t size() const { return size_; }
  ByteSpan column(std::size_t index) { return columns_[index].first(size_); }
  ByteSpan total(std::size_t tree) { return ByteSpan(totals_).subspan(tree * size_, size_); }

  // The bytes of a whole column that lie in this band.
  template <class Byte>
  [[nodiscard]] std::span<Byte> part_of(std::span<Byte> whole) const {
    return whole.subspan(first_byte_, std::min(size_, whole.size() - first_byte_));
  }

  // Sets this band's part of `rows`, which is padded to whole slices.
  void transpose_into(std::span<Slice> rows);

 private:
  const Setting& setting_;
  std::size_t tape_bytes_;
  std::size_t first_byte_ = 0;
  std::size_t size_;
  circuit::Rows columns_;
  SecretBytes totals_;
};

struct FoldedTrees {
  std::vector<Digest> commitments;  // h[t]
  SecretVector<Slice> rows;         // all_rows() of them.
};

// Column depth · t + d is the XOR of the tapes of tree t whose number differs from
// trees[t].hidden_leaf in bit d. The prover's V is that for a hidden leaf of 0. `adjust` sees each
// band before it becomes rows.
FoldedTrees fold_trees(const Setting& setting, std::span<const Tree> trees,
                       const std::function<void(Band&)>& adjust);

}  // namespace oneof::vole
