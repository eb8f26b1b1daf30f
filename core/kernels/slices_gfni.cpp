// The bit-sliced kernels with AVX-512 and GFNI, where one instruction multiplies eight pairs of
// 8x8 bit matrices. Here a pair is a block of the public matrix and one byte of eight slices.
#include <immintrin.h>

#include "core/kernels/slices_avx2.hpp"

namespace oneof::kernels {
namespace {

using Wide [[gnu::vector_size(64)]] = long long;

// Eight slices: either in order, two to a register, or as blocks, where word p has their bytes p.
struct Eight {
  Wide parts[4];
};

constexpr long long kEachByte = 0x0101010101010101;
constexpr Wide kWordNumbers{0, 1, 2, 3, 4, 5, 6, 7};

std::size_t least(std::size_t a, std::size_t b) { return a < b ? a : b; }

// A byte of `order` names one of the 128 in `first` and `second`.
Wide pick_bytes(Wide first, Wide second, Wide order) {
  return _mm512_permutex2var_epi8(first, order, second);
}

// In each word, bit i of byte j is the inner product of byte j of `rows` and byte 7 - i of `block`.
Wide times(Wide rows, Wide block) { return _mm512_gf2p8affine_epi64_epi8(rows, block, 0); }

// Zeros stand for what lies past `size`.
Wide load_within(const std::uint8_t* bytes, std::size_t at, std::size_t size) {
  if (at + sizeof(Wide) <= size) [[likely]]
    return _mm512_loadu_si512(bytes + at);
  if (at >= size) return Wide{};
  return _mm512_maskz_loadu_epi8((__mmask64{1} << (size - at)) - 1, bytes + at);
}

// Ready for times(): byte 7 - i of block p has bit i of byte p of each slice, the first lowest.
Eight transposed_blocks(const Eight& slices) {
  const auto& [a, b, c, d] = slices.parts;
  // The first sixteen bytes of each slice, and then the last sixteen.
  const Wide halves[2][2] = {{__builtin_shufflevector(a, b, 0, 1, 4, 5, 8, 9, 12, 13),
                              __builtin_shufflevector(c, d, 0, 1, 4, 5, 8, 9, 12, 13)},
                             {__builtin_shufflevector(a, b, 2, 3, 6, 7, 10, 11, 14, 15),
                              __builtin_shufflevector(c, d, 2, 3, 6, 7, 10, 11, 14, 15)}};
  const Wide top_bit_first = _mm512_set1_epi64(0x0102040810204080);
  Eight blocks;
#pragma GCC unroll 4
  for (long long i = 0; i < 4; ++i) {
    const Wide last_slice_first = 0x0010203040506070 + (kWordNumbers + i % 2 * 8) * kEachByte;
    blocks.parts[i] =
        times(top_bit_first, pick_bytes(halves[i / 2][0], halves[i / 2][1], last_slice_first));
  }
  return blocks;
}

// From each block of `a` and `b`, its first four bytes or its last four.
template <bool kLast>
Wide half_blocks(Wide a, Wide b) {
  return _mm512_castps_si512(
      _mm512_shuffle_ps(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b), kLast ? 0xDD : 0x88));
}

[[gnu::always_inline]] inline Eight slices_of(const Eight& blocks) {
  const auto& [a, b, c, d] = blocks.parts;
  const Wide halves[2][2] = {{half_blocks<false>(a, b), half_blocks<false>(c, d)},
                             {half_blocks<true>(a, b), half_blocks<true>(c, d)}};
  constexpr Wide kFirstTwo = 0x3430242014100400 + Wide{0, 8, 64, 72, 1, 9, 65, 73} * kEachByte;
  Eight slices;
#pragma GCC unroll 4
  for (long long i = 0; i < 4; ++i)
    slices.parts[i] =
        pick_bytes(halves[i / 2][0], halves[i / 2][1], kFirstTwo + i % 2 * 2 * kEachByte);
  return slices;
}

// Adds as many of the slices as there are rows.
[[gnu::always_inline]] inline void add_to_rows(const Eight& slices, std::size_t first,
                                               std::size_t rows, Slice* out) {
#pragma GCC unroll 4
  for (const Wide pair : slices.parts) {
    if (first + 1 < rows) [[likely]] {
      _mm512_storeu_si512(out + first, pair ^ _mm512_loadu_si512(out + first));
    } else if (first < rows) {
      for (std::size_t i = 0; i < kSliceWords; ++i)
        out[first].words[i] ^= static_cast<std::uint64_t>(pair[i]);
    }
    first += 2;
  }
}

constexpr std::size_t kPassColumns = kPassTables * kTableColumns;
constexpr std::size_t kPassGroups = 8;

// One pass of a matrix, read in groups of eight columns. An entry leaves its two low bits free, so
// the first six tables each take in two columns of the last two, and ten tables make eight groups.
class Pass {
  static_assert(kPassTables == 10 && kTableColumns == 6 && kEntryShift == 2);

 public:
  Pass(const Matrix& matrix, std::size_t first_column)
      : entries_(matrix.entries + first_column / kTableColumns * matrix.rows),
        columns_(least(matrix.columns - first_column, kPassColumns)),
        tables_((columns_ + kTableColumns - 1) / kTableColumns),
        size_(tables_ * matrix.rows) {}

  // An even number.
  [[nodiscard]] std::size_t groups() const { return least(tables_ + tables_ % 2, kPassGroups); }

  // The slices that the columns of a group multiply, with zeros where there is no column.
  [[nodiscard]] Eight inputs(const Slice* in, std::size_t group) const {
    const auto pair = [&](std::size_t column) {
      return load_within(reinterpret_cast<const std::uint8_t*>(in), column * kSliceBytes,
                         columns_ * kSliceBytes);
    };
    const std::size_t own = group * kTableColumns;
    return {pair(kPassGroups * kTableColumns + 2 * group), pair(own), pair(own + 2), pair(own + 4)};
  }

  // For each group, a byte of each of eight rows. Bits where there is no column mean nothing.
  [[nodiscard]] Wide blocks(std::size_t first_row) const {
    const std::size_t at = first_row * tables_;
    const Wide first = load_within(entries_, at, size_);
    const Wide second = load_within(entries_, at + sizeof(Wide), size_);
    const auto row_starts = static_cast<long long>(tables_) * 0x0706050403020100;
    const auto entries_of = [&](Wide tables) {
      return pick_bytes(first, second, row_starts + tables * kEachByte);
    };
    const Wide taken_in = entries_of(Wide{8, 8, 8, 9, 9, 9, 0, 0}) >> Wide{2, 4, 6, 2, 4, 6, 0, 0};
    return entries_of(kWordNumbers) | (taken_in & 3 * kEachByte);
  }

 private:
  const std::uint8_t* entries_;
  std::size_t columns_;
  std::size_t tables_;
  std::size_t size_;
};

// So many passes are summed in registers, which is enough for a key of LowMC.
constexpr std::size_t kPassesAtOnce = 5;
constexpr std::size_t kGroupsAtOnce = kPassesAtOnce * kPassGroups;

// The blocks of some rows. There is room for those that a round of LowMC has.
constexpr std::size_t kBandRows = 272;
struct alignas(Wide) Band {
  long long blocks[kBandRows / 8][kGroupsAtOnce];
};

// Sixteen rows share each load of an input, and two groups share each three-way XOR.
void add_band(const Band& band, std::size_t rows, const Eight* inputs, std::size_t groups,
              Slice* out) {
  constexpr int kThreeWayXor = 0x96;
  for (std::size_t row = 0; row < rows; row += 16) {
    Eight sums[2] = {};
    for (std::size_t group = 0; group < groups; group += 2) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) {
        Wide first = inputs[group].parts[i];
        Wide second = inputs[group + 1].parts[i];
#ifndef __clang__
        asm("" : "+v"(first), "+v"(second));  // Or GCC loads each of them twice.
#endif
#pragma GCC unroll 2
        for (std::size_t half = 0; half < 2; ++half) {
          const long long* blocks = band.blocks[row / 8 + half] + group;
          Wide& sum = sums[half].parts[i];
          sum =
              _mm512_ternarylogic_epi64(sum, times(_mm512_set1_epi64(blocks[0]), first),
                                        times(_mm512_set1_epi64(blocks[1]), second), kThreeWayXor);
        }
      }
    }
    add_to_rows(slices_of(sums[0]), row, rows, out);
    add_to_rows(slices_of(sums[1]), row + 8, rows, out);
  }
}

void add_passes(const Matrix& matrix, std::size_t first_column, const Slice* in, Slice* out) {
  const std::size_t end = least(matrix.columns, first_column + kPassesAtOnce * kPassColumns);
  Eight inputs[kGroupsAtOnce];
  std::size_t groups = 0;
  for (std::size_t column = first_column; column < end; column += kPassColumns) {
    const Pass pass(matrix, column);
    for (std::size_t group = 0; group < pass.groups(); ++group)
      inputs[groups++] = transposed_blocks(pass.inputs(in + column, group));
  }
  Band band;
  for (std::size_t first_row = 0; first_row < matrix.rows; first_row += kBandRows) {
    const std::size_t rows = least(matrix.rows - first_row, kBandRows);
    for (std::size_t column = first_column, group = 0; column < end;
         column += kPassColumns, group += kPassGroups) {
      const Pass pass(matrix, column);
      for (std::size_t i = 0; i < (rows + 15) / 16 * 2; ++i)
        _mm512_store_si512(band.blocks[i] + group, pass.blocks(first_row + 8 * i));
    }
    add_band(band, rows, inputs, groups, out + first_row);
  }
}

struct Gfni : Avx2Shuffles<Gfni> {
  static void add_product(const Matrix& matrix, const Slice* in, Slice* out) {
    for (std::size_t column = 0; column < matrix.columns; column += kPassesAtOnce * kPassColumns)
      add_passes(matrix, column, in, out);
  }
};

}  // namespace

const Slices kSlicesGfni = GenericSlices<Gfni>::named("gfni");

}  // namespace oneof::kernels
