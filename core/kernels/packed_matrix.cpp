#include "core/kernels/packed_matrix.hpp"

#include <cstring>
#include <stdexcept>

#include "core/base/secret.hpp"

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

// Folds the entries of a row in a whole pass into one word, which keeps their parity.
std::uint64_t selected_in_pass(const std::uint8_t* entries, const std::uint8_t* selector) {
  struct [[gnu::packed]] Row {
    std::uint64_t first;
    std::uint16_t rest;
  } row, wanted;
  static_assert(sizeof(Row) == kPassTables);
  std::memcpy(&row, entries, sizeof row);
  std::memcpy(&wanted, selector, sizeof wanted);
  return (row.first & wanted.first) ^ (row.rest & wanted.rest);
}

}  // namespace

PackedMatrix PackedMatrix::from_columns(std::uint32_t height, std::uint32_t columns,
                                        ByteView blocks, const kernels::Slices& slices) {
  const std::size_t block_bytes = std::size_t{height} / 8 * columns;
  if (height % 8 != 0 || height < kSliceBits || columns == 0 || blocks.size() % block_bytes != 0) {
    throw std::logic_error("these columns do not make a matrix");
  }
  const auto count = static_cast<std::uint32_t>(blocks.size() / block_bytes);
  PackedMatrix matrix(count * height, columns);
  for (std::size_t i = 0; i < count; ++i) {
    matrix.set_block(i * height, height, blocks.subspan(i * block_bytes, block_bytes), slices);
  }
  return matrix;
}

void PackedMatrix::set_block(std::size_t first_row, std::size_t height, ByteView block,
                             const kernels::Slices& slices) {
  const std::size_t stride = height / 8;
  const std::size_t tables = divide_up(columns_, kTableColumns);
  alignas(kernels::Slice) Tile staged{};
  alignas(kernels::Slice) Tile transposed;
  for (std::size_t first = 0; first < tables; first += kTileTables) {
    const std::size_t column = first * kTableColumns;
    const std::size_t count = std::min(kTileTables * kTableColumns, columns_ - column);
    for (std::size_t done = 0; done < height; done += kSliceBits) {
      const std::size_t row = std::min(done, height - kSliceBits);  // The last tile may overlap.
      stage_columns(&block[column * stride + row / 8], stride, count, staged);
      slices.transpose(bytes_of(staged).data(), kSliceBytes, writable_bytes_of(transposed).data(),
                       kSliceBytes);
      for (std::size_t table = first; table < std::min(tables, first + kTileTables);
           table += kPassTables) {
        const std::size_t width = std::min(kPassTables, tables - table);
        copy_pass(transposed, table - first, width,
                  &entries_[table * rows_ + (first_row + row) * width]);
      }
    }
  }
}

void PackedMatrix::copy_rows(std::size_t first_row, const PackedMatrix& from,
                             std::size_t its_first_row, std::size_t count) {
  const std::size_t tables = divide_up(columns_, kTableColumns);
  for (std::size_t table = 0; table < tables; table += kPassTables) {
    const std::size_t width = std::min(kPassTables, tables - table);
    put(ByteSpan(entries_).subspan(table * rows_ + first_row * width),
        from.entries().subspan(table * from.rows_ + its_first_row * width, count * width));
  }
}

void add_product_of_equal_instances(const kernels::Matrix& matrix, const kernels::Slice* in,
                                    kernels::Slice* out) {
  // The bits of `in`, laid out as the entries of a row.
  const std::size_t tables = divide_up(matrix.columns, kTableColumns);
  SecretBytes selector(tables);
  for (std::size_t column = 0; column < matrix.columns; ++column) {
    selector[column / kTableColumns] |= static_cast<std::uint8_t>(
        (in[column].words[0] & 1) << (kernels::kEntryShift + column % kTableColumns));
  }
  const std::size_t rest = tables % kPassTables;
  const std::size_t whole = tables - rest;
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    std::uint64_t selected = 0;
    for (std::size_t table = 0; table < whole; table += kPassTables) {
      selected ^= selected_in_pass(matrix.entries + table * matrix.rows + row * kPassTables,
                                   selector.data() + table);
    }
    for (std::size_t i = 0; i < rest; ++i)
      selected ^= matrix.entries[whole * matrix.rows + row * rest + i] & selector.data()[whole + i];
    const std::uint64_t sum = 0 - static_cast<std::uint64_t>(__builtin_parityll(selected));
    for (std::uint64_t& word : out[row].words) word ^= sum;
  }
}

}  // namespace oneof
