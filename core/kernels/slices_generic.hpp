// The bit-sliced kernels in the compiler's vector extensions. `Isa` is private to the including
// file and supplies Vector, of two or four words, and the shuffles on it. It may also bring an
// add_product() of its own.
#pragma once

#include "core/kernels/api.hpp"
#include "core/kernels/transpose_bits.hpp"

namespace oneof::kernels {

template <class Isa>
class GenericSlices {
 public:
  static constexpr Slices named(const char* name) {
    Slices slices{name,    transpose<false>, transpose<true>, add,           spread,
                  nullptr, multiply,         cross_multiply,  share_products};
    if constexpr (requires { Isa::add_product; }) {
      slices.add_product = Isa::add_product;
    } else {
      slices.add_product = add_product;
    }
    return slices;
  }

 private:
  using Vector = typename Isa::Vector;
  static constexpr std::size_t kParts = kSliceBytes / sizeof(Vector);
  static constexpr std::size_t kTableSize = std::size_t{1} << kTableColumns;

  static Vector load(const void* from, std::size_t part = 0) {
    Vector vector;
    __builtin_memcpy(&vector, static_cast<const char*>(from) + part * sizeof vector, sizeof vector);
    return vector;
  }
  static void store(Vector vector, void* to, std::size_t part = 0) {
    __builtin_memcpy(static_cast<char*>(to) + part * sizeof vector, &vector, sizeof vector);
  }

  // Only for a processor that cannot scale and displace an address within the load.
  static const std::uint8_t* in_register(const std::uint8_t* address) {
    if constexpr (requires { Isa::in_register(address); }) return Isa::in_register(address);
    return address;
  }

  // Transposes the 16x16 byte matrix in each 16-byte half of sixteen rows.
  static void transpose_bytes(Vector (&rows)[16]) {
#pragma GCC unroll 4
    for (int stage = 0; stage < 4; ++stage) {
      Vector next[16];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        next[2 * i] = Isa::zip_low(rows[i], rows[i + 8]);
        next[2 * i + 1] = Isa::zip_high(rows[i], rows[i + 8]);
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < 16; ++i) rows[i] = next[i];
    }
  }

  template <bool kAdds>
  static void transpose(const std::uint8_t* in, std::size_t in_stride, std::uint8_t* out,
                        std::size_t out_stride) {
    // staged[bit][group] has in byte j what eight rows have at column 8 * j + bit.
    alignas(Slice) std::uint8_t staged[8][32][kSliceBytes];
    for (std::size_t group = 0; group < 32; ++group) {
      for (std::size_t part = 0; part < kParts; ++part) {
        Vector rows[8];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 8; ++i) rows[i] = load(in + (8 * group + i) * in_stride, part);
          // The hardware follows a few streams, not 256.
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 8; ++i) {
          __builtin_prefetch(in + (8 * group + i) * in_stride + 64, 0, 2);
          __builtin_prefetch(out + (8 * group + i) * out_stride + 64, 1, 2);
        }
        transpose_bits(rows);
#pragma GCC unroll 8
        for (std::size_t bit = 0; bit < 8; ++bit) store(rows[bit], staged[bit][group], part);
      }
    }
    for (std::size_t bit = 0; bit < 8; ++bit) {
      for (std::size_t block = 0; block < 2 * kParts; ++block) {
        const std::size_t first_byte = 16 * (block % 2);
        const std::size_t part = block / 2;
        Vector rows[16];
#pragma GCC unroll 16
        for (std::size_t i = 0; i < 16; ++i) {
          rows[i] = Isa::load_halves(staged[bit][16 * part + i] + first_byte, 16 * kSliceBytes);
        }
        transpose_bytes(rows);
#pragma GCC unroll 16
        for (std::size_t i = 0; i < 16; ++i) {
          std::uint8_t* const row = out + (8 * (first_byte + i) + bit) * out_stride;
          store(kAdds ? rows[i] ^ load(row, part) : rows[i], row, part);
        }
      }
    }
  }

  static void add(const std::uint8_t* left, const std::uint8_t* right, std::size_t size,
                  std::uint8_t* out) {
    const std::size_t vectors = size / sizeof(Vector);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < vectors; ++i) store(load(left, i) ^ load(right, i), out, i);
    for (std::size_t i = vectors * sizeof(Vector); i < size; ++i) out[i] = left[i] ^ right[i];
  }

  static void spread(const std::uint8_t* bits, std::size_t count, const Slice& one, Slice* out) {
    for (std::size_t part = 0; part < kParts; ++part) {
      const Vector choices[2] = {Vector{}, load(&one, part)};  // The bits are public.
      for (std::size_t i = 0; i + 8 <= count; i += 8) {
        const unsigned byte = bits[i / 8];
#pragma GCC unroll 8
        for (unsigned bit = 0; bit < 8; ++bit)
          store(choices[byte >> (7 - bit) & 1], out + i + bit, part);
      }
      for (std::size_t i = count - count % 8; i < count; ++i)
        store(choices[bits[i / 8] >> (7 - i % 8) & 1], out + i, part);
    }
  }

  // All sums of up to six slices, as an outer sum of two sets of eight.
  static void fill_table(const Slice* in, std::size_t columns, std::size_t part, Vector* table) {
    Vector column[kTableColumns];
#pragma GCC unroll 6
    for (std::size_t i = 0; i < kTableColumns; ++i) {
      column[i] = i < columns ? load(in + i, part) : Vector{};
    }
    const auto sums_of = [&column](std::size_t first, Vector(&sums)[8]) {
      sums[0] = Vector{};
#pragma GCC unroll 7
      for (unsigned i = 1; i < 8; ++i)
        sums[i] = sums[i & (i - 1)] ^ column[first + unsigned(__builtin_ctz(i))];
    };
    Vector lows[8];
    Vector highs[8];
    sums_of(0, lows);
    sums_of(3, highs);
    // Unrolled, this loop would spill.
#pragma GCC unroll 1
    for (const Vector high : highs) {
#pragma GCC unroll 8
      for (const Vector low : lows) *table++ = high ^ low;
    }
  }

  template <std::size_t kTables>
  static void add_rows(std::size_t table_count, const Vector* tables, const std::uint8_t* entries,
                       std::size_t rows, std::size_t part, Slice* out) {
    if constexpr (kTables > 1) {
      if (table_count < kTables) {
        return add_rows<kTables - 1>(table_count, tables, entries, rows, part, out);
      }
    }
    const auto look_up = [tables](std::size_t table, std::size_t entry) {
      const auto* base = reinterpret_cast<const std::uint8_t*>(tables + table * kTableSize);
      return load(in_register(in_register(base) + entry * (sizeof(Vector) >> kEntryShift)));
    };
    for (std::size_t row = 0; row < rows; ++row, entries += kTables) {
      Vector sum = load(out + row, part);
      // Loads are the bottleneck, so one load fetches two entries.
#pragma GCC unroll 5
      for (std::size_t t = 0; t + 1 < kTables; t += 2) {
        unsigned pair = entries[t] | unsigned{entries[t + 1]} << 8;
        asm("" : "+r"(pair));
        sum ^= look_up(t, pair & 0xFF) ^ look_up(t + 1, pair >> 8);
      }
      if constexpr (kTables % 2 != 0) sum ^= look_up(kTables - 1, entries[kTables - 1]);
      store(sum, out + row, part);
    }
  }

  static void add_product(const Matrix& matrix, const Slice* in, Slice* out) {
    Vector tables[kPassTables * kTableSize];
    for (std::size_t part = 0; part < kParts; ++part) {
      const std::uint8_t* entries = matrix.entries;
      for (std::size_t column = 0; column < matrix.columns;) {
        std::size_t count = 0;
        for (; count < kPassTables && column < matrix.columns; ++count, column += kTableColumns) {
          fill_table(in + column, matrix.columns - column, part, tables + count * kTableSize);
        }
        add_rows<kPassTables>(count, tables, entries, matrix.rows, part, out);
        entries += count * matrix.rows;
      }
    }
  }

  // times(a) gives the function that multiplies by a.
  template <class Times>
  [[gnu::always_inline]] static void sum_products(const Products& given, Slice* out, Times times) {
    if (given.count == 1 && given.terms == 1) {  // Every gate of a Bristol circuit.
      for (std::size_t part = 0; part < kParts; ++part)
        store(times(load(given.left, part))(load(given.right, part)), out, part);
      return;
    }
    const Products products = given;  // A copy, which the stores below cannot alias.
    for (std::size_t t = 0; t < products.terms; ++t) {
      for (std::size_t part = 0; part < kParts; ++part) {
        auto times_left = times(load(&products.left_factor(t, 0), part));
        for (std::size_t k = 0; k < products.count; ++k) {
          const Vector right = load(&products.right_factor(t, k), part);
          const Vector term = products.shared_left
                                  ? times_left(right)
                                  : times(load(&products.left_factor(t, k), part))(right);
          store(t == 0 ? term : term ^ load(out + k, part), out + k, part);
        }
      }
    }
  }

  static void multiply(const Products& products, Slice* out) {
    sum_products(products, out, [](Vector a) { return [a](Vector b) { return a & b; }; });
  }

  static void cross_multiply(const Products& products, unsigned width, Slice* out) {
    const std::uint64_t first_lane = (std::uint64_t{1} << width) - 1;
    const unsigned four_lanes = width < 16 ? 4 * width : 63;
    // Adds the true bit to lane 0, and copies the sum into 2, 4 and then 8 lanes.
    const auto value_in_other_lanes = [=](Vector wire) {
      Vector value = (wire ^ -(wire >> 63)) & first_lane;
      value |= value << width;
      value |= value << 2 * width;
      value |= value << four_lanes;
      return value & ~first_lane;
    };
    sum_products(products, out, [=](Vector a) {
      // This is a in lane 0 and v(a) in the others, so that one AND serves both formulas.
      const Vector times_b = value_in_other_lanes(a) | (a & first_lane);
      return [=](Vector b) { return (times_b & b) ^ (value_in_other_lanes(b) & a); };
    });
  }

  // Words 1, 2 and 0 of a slice, in the places of 0, 1 and 2.
  static Vector of_next_party(const Slice& slice, std::size_t part) {
    if constexpr (kParts == 1) {
      return __builtin_shufflevector(load(&slice), load(&slice), 1, 2, 0, 0);
    } else {
      return part == 0 ? Vector{slice.words[1], slice.words[2]} : load(&slice);
    }
  }

  static void share_products(const Products& products, const Slice& given, Slice* gates) {
    for (std::size_t k = 0; k < products.count; ++k) {
      const Slice random = gates[k];
      for (std::size_t part = 0; part < kParts; ++part) {
        Vector share = load(&random, part) ^ of_next_party(random, part);
        for (std::size_t t = 0; t < products.terms; ++t) {
          const Slice& left = products.left_factor(t, k);
          const Slice& right = products.right_factor(t, k);
          const Vector a = load(&left, part);
          share ^= ((a ^ of_next_party(left, part)) & load(&right, part)) ^
                   (a & of_next_party(right, part));
        }
        store(share ^ ((share ^ random.words[3]) & load(&given, part)), gates + k, part);
      }
    }
  }
};

}  // namespace oneof::kernels
