#include "core/kernels/packed_matrix.hpp"

#include <cstring>
#include <stdexcept>

namespace oneof {
namespace {

using kernels::kPassTables;
using kernels::kSliceBits;
using kernels::kSliceBytes;
using kernels::kTableColumns;

// One transposition gives 256 rows a byte for each of 32 tables, which is three whole passes.
constexpr std::size_t kTileTables = kSliceBytes / kPassTables * kPassTables;
using Tile = std::array<std::array<std::uint8_t, kSliceBytes>, kSliceBits>;

// Lays out 256 bits of some columns so that transposing makes the entries of their tables.
void stage_columns(const std::uint8_t* first, std::size_t stride, std::size_t count, Tile& tile) {
  if (count < kTileTables * kTableColumns) tile = {};
  for (std::size_t column = 0; column < count; ++column) {
    const std::size_t bit = kernels::kEntryShift + column % kTableColumns;
    std::memcpy(tile[8 * (column / kTableColumns) + 7 - bit].data(), first + column * stride,
                kSliceBytes);
  }
}

void copy_pass(const Tile& tile, std::size_t first_table, std::size_t tables, std::uint8_t* out) {
  if (tables == kPassTables) {  // A copy of a fixed size needs no call.
    for (std::size_t row = 0; row < kSliceBits; ++row) {
      std::memcpy(out + row * kPassTables, tile[row].data() + first_table, kPassTables);
    }
    return;
  }
  for (std::size_t table = 0; table < tables; ++table) {
    for (std::size_t row = 0; row < kSliceBits; ++row) {
      out[row * tables + table] = tile[row][first_table + table];
    }
  }
}

}  // namespace

void PackedMatrix::set_rows(std::size_t first_row, std::size_t count, ByteView columns,
                            const kernels::Slices& slices) {
  const std::size_t stride = count / 8;
  if (count % 8 != 0 || count < kSliceBits || first_row + count > rows_ ||
      columns.size() != columns_ * stride) {
    throw std::logic_error("these columns do not fit the matrix");
  }
  const std::size_t tables = divide_up(columns_, kTableColumns);
  Tile staged{};
  Tile transposed;
  for (std::size_t table = 0; table < tables; table += kTileTables) {
    const std::size_t column = table * kTableColumns;
    for (std::size_t done = 0; done < count; done += kSliceBits) {
      const std::size_t row = std::min(done, count - kSliceBits);  // The last tile may overlap.
      stage_columns(&columns[column * stride + row / 8], stride,
                    std::min(kTileTables * kTableColumns, columns_ - column), staged);
      slices.transpose(bytes_of(staged).data(), kSliceBytes, writable_bytes_of(transposed).data(),
                       kSliceBytes);
      for (std::size_t pass = table; pass < std::min(tables, table + kTileTables);
           pass += kPassTables) {
        const std::size_t width = std::min(kPassTables, tables - pass);
        copy_pass(transposed, pass - table, width,
                  &entries_[pass * rows_ + (first_row + row) * width]);
      }
    }
  }
}

}  // namespace oneof
