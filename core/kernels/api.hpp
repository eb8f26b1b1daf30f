// What a kernel offers. Files built for one instruction set use
// no inline library code, so that the linker cannot pick their copy for the whole program.
// Every kernel runs in time independent of the data; matrices and sizes are public.
#pragma once

#include <cstddef>
#include <cstdint>

namespace oneof::kernels {

// One wire in 256 independent instances. Instance r is bit r of the 32 bytes.
inline constexpr std::size_t kSliceWords = 4;
struct alignas(32) Slice {
  std::uint64_t words[kSliceWords];
};
inline constexpr std::size_t kSliceBits = 256;
inline constexpr std::size_t kSliceBytes = 32;

// Between a word of a slice and the number whose top bit is the first of its 64 instances.
[[gnu::always_inline]] constexpr std::uint64_t big_endian_word(std::uint64_t word) {
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap64(word) : word;
}

// AES-256 in counter mode under `count` keys of 32 bytes. Each has its first counter block of 16
// bytes, whose last three bytes count the blocks. They start at zero, or at a multiple of a power
// of two that is at least the number of blocks wanted, so that counting never carries.
struct Streams {
  const std::uint8_t* keys;
  const std::uint8_t* counters;
  std::size_t count;
};

inline constexpr std::size_t kMaxSplits = 7;

struct Folds {
  std::size_t size;  // Bytes of each stream, a multiple of 32.
  std::uint8_t* total;
  std::size_t split_count = 0;  // 0, or the base-2 logarithm of the number of streams.
  std::uint8_t* splits[kMaxSplits] = {};
};

struct Aes {
  const char* name;
  // Writes the first 64 bytes of each stream, one stream after another.
  void (*expand)(const Streams& streams, std::uint8_t* out);
  // Writes the XOR of all streams, and for split d the XOR of those whose index has bit d clear.
  void (*fold)(const Streams& streams, const Folds& out);
};

// `count` messages of one size. Each must be readable up to the next multiple of 64 above its size.
struct Messages {
  const std::uint8_t* first;
  std::size_t size;
  std::size_t stride;
  std::size_t count;
};

struct Sha {
  const char* name;
  // Writes SHA-256(prefix || message) for each message. The prefix has 64 bytes.
  void (*hash)(const std::uint8_t* prefix, const Messages& messages, std::uint8_t* digests);
};

// A public matrix over GF(2), packed for the method of four Russians. The columns are cut into
// passes, and a pass into tables. A pass holds, row after row, one byte for each of its tables:
// the row's bits in that table's columns, the first column lowest, shifted left by kEntryShift.
struct Matrix {
  const std::uint8_t* entries;
  std::uint32_t rows;
  std::uint32_t columns;
};
inline constexpr std::size_t kTableColumns = 6;
inline constexpr std::size_t kPassTables = 10;
inline constexpr unsigned kEntryShift = 2;  // Lets an x86 address scale an entry to 32 bytes.

// `count` sums of `terms` products each. All sums may share their left factors.
struct Products {
  const Slice* left;
  const Slice* right;
  std::size_t count;
  std::size_t terms;
  bool shared_left;

  [[gnu::always_inline]] const Slice& left_factor(std::size_t t, std::size_t k) const {
    return left[shared_left ? t : t * count + k];
  }
  [[gnu::always_inline]] const Slice& right_factor(std::size_t t, std::size_t k) const {
    return right[t * count + k];
  }
};

struct Slices {
  const char* name;
  // Transposes 256 rows of 256 bits.
  void (*transpose)(const std::uint8_t* in, std::size_t in_stride, std::uint8_t* out,
                    std::size_t out_stride);
  // The same, but it adds the result to `out`.
  void (*add_transposed)(const std::uint8_t* in, std::size_t in_stride, std::uint8_t* out,
                         std::size_t out_stride);
  // out = left XOR right. `out` may be one of the two.
  void (*add)(const std::uint8_t* left, const std::uint8_t* right, std::size_t size,
              std::uint8_t* out);
  // out[i] = `one` where public bit i is set, zero elsewhere.
  void (*spread)(const std::uint8_t* bits, std::size_t count, const Slice& one, Slice* out);
  // out += matrix * in.
  void (*add_product)(const Matrix& matrix, const Slice* in, Slice* out);
  // out[k] = the sum over t of left_factor(t, k) AND right_factor(t, k).
  void (*multiply)(const Products& products, Slice* out);
  // KKW's gates (spec 4.4). Each word has up to eight lanes of `width` bits, from its lowest bit
  // up, and the true bit on top. With v(x) for lane 0 of x plus its true bit, a term a·b gives
  //   in lane 0:        a·b, as multiply() does;
  //   in other lanes:   v(a)·b + v(b)·a.
  void (*cross_multiply)(const Products& products, unsigned width, Slice* out);
  // ZKBoo's gates (circuit spec 4), with a word for each of three parties. `gates` comes with their
  // randomness and gets their shares, or its fourth word wherever `given` is set.
  void (*share_products)(const Products& products, const Slice& given, Slice* gates);
};

// The field of 2^256 elements (VOLE spec 1). Bit i of a slice is the coefficient of x^i.
struct Field {
  const char* name;
  // out[k] = the sum over t of left_factor(t, k) times right_factor(t, k).
  void (*multiply)(const Products& products, Slice* out);
};

#ifndef __wasm__
extern const Aes kAesOpenSsl;
extern const Sha kShaOpenSsl;
#endif
extern const Aes kAesBitsliced;
extern const Sha kShaInLanes;
extern const Slices kSlicesPortable;
extern const Field kFieldPortable;
#ifdef __x86_64__
extern const Aes kAesNi;
extern const Aes kAesVaes;
extern const Aes kAesVaes512;
extern const Sha kShaNi;
extern const Sha kShaNiAvx512;
extern const Slices kSlicesAvx2;
extern const Slices kSlicesGfni;
extern const Field kFieldPclmul;
extern const Field kFieldVpclmul;
#endif
#ifdef __AARCH64EL__
extern const Aes kAesArmv8;
extern const Sha kShaArmv8;
extern const Slices kSlicesNeon;
extern const Field kFieldPmull;
#endif

}  // namespace oneof::kernels
