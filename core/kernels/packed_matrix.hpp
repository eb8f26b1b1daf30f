#pragma once

#include "core/base/bits.hpp"
#include "core/kernels/api.hpp"

namespace oneof {

// Builds and owns a public matrix in the layout that kernels::Matrix describes.
class PackedMatrix {
 public:
  PackedMatrix(std::uint32_t rows, std::uint32_t columns)
      : entries_(rows * divide_up(columns, kernels::kTableColumns)),
        rows_(rows),
        columns_(columns) {}

  // Many times faster than set_column(). `blocks` has parts of the matrix from the top down, each
  // as `columns` strings of `height` bits. `height` is a multiple of 8, and at least 256.
  static PackedMatrix from_columns(std::uint32_t height, std::uint32_t columns, ByteView blocks,
                                   const kernels::Slices& slices);

  // Sets `count` entries of a column, from `first_row` down, to the given bits.
  void set_column(std::size_t column, std::size_t first_row, ByteView bits, std::size_t count) {
    const std::size_t table = column / kernels::kTableColumns;
    const std::size_t earlier = table - table % kernels::kPassTables;
    const std::size_t width =
        std::min(kernels::kPassTables, divide_up(columns_, kernels::kTableColumns) - earlier);
    const std::size_t shift = kernels::kEntryShift + column % kernels::kTableColumns;
    std::uint8_t* const entries = &entries_[earlier * rows_ + first_row * width + table - earlier];
    const std::uint8_t* const source = bits.first(bytes_for(count)).data();
#pragma GCC unroll 8
    for (std::size_t row = 0; row < count; ++row) {
      entries[row * width] |=
          static_cast<std::uint8_t>((source[row / 8] >> (7 - row % 8) & 1) << shift);
    }
  }

  // Sets `count` rows to those of a matrix with as many columns.
  void copy_rows(std::size_t first_row, const PackedMatrix& from, std::size_t its_first_row,
                 std::size_t count);

  [[nodiscard]] ByteView entries() const { return entries_; }
  [[nodiscard]] kernels::Matrix view() const { return {entries_.data(), rows_, columns_}; }

 private:
  void set_block(std::size_t first_row, std::size_t height, ByteView block,
                 const kernels::Slices& slices);

  Bytes entries_;
  std::uint32_t rows_;
  std::uint32_t columns_;
};

// out += matrix * in, for slices whose instances are all equal. It works on one bit of each, and so
// is several times faster than a kernel. It takes constant time.
void add_product_of_equal_instances(const kernels::Matrix& matrix, const kernels::Slice* in,
                                    kernels::Slice* out);

}  // namespace oneof
