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

PackedMatrix PackedMatrix::from_columns(std::uint32_t rows, ByteView columns,
                                        const kernels::Slices& slices) {
  const std::size_t stride = rows / 8;
  if (rows % 8 != 0 || rows < kSliceBits || columns.size() % stride != 0) {
    throw std::logic_error("these columns do not make a matrix");
  }
  PackedMatrix matrix(rows, static_cast<std::uint32_t>(columns.size() / stride));
  const std::size_t tables = divide_up(matrix.columns_, kTableColumns);
  alignas(kernels::Slice) Tile staged{};
  alignas(kernels::Slice) Tile transposed;
  for (std::size_t first = 0; first < tables; first += kTileTables) {
    const std::size_t column = first * kTableColumns;
    const std::size_t count = std::min(kTileTables * kTableColumns, matrix.columns_ - column);
    for (std::size_t done = 0; done < rows; done += kSliceBits) {
      const std::size_t row = std::min(done, rows - kSliceBits);  // The last tile may overlap.
      stage_columns(&columns[column * stride + row / 8], stride, count, staged);
      slices.transpose(bytes_of(staged).data(), kSliceBytes, writable_bytes_of(transposed).data(),
                       kSliceBytes);
      for (std::size_t table = first; table < std::min(tables, first + kTileTables);
           table += kPassTables) {
        const std::size_t width = std::min(kPassTables, tables - table);
        copy_pass(transposed, table - first, width, &matrix.entries_[table * rows + row * width]);
      }
    }
  }
  return matrix;
}

}  // namespace oneof
