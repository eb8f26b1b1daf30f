// Multiplication in GF(2)[x] modulo x^256 + x^10 + x^5 + x^2 + 1, for any register width.
//
// Bit i of a slice is the coefficient of x^i. So a word that is read as a big-endian number has
// its lowest power on top, and multiplying by x is a shift to the right.
//
// `Isa` is private to the including file. It supplies Vector, of one or two pairs of words, and:
//   load(bytes)         big-endian words;
//   load_pair(bytes)    two big-endian words, in each pair;
//   times<i, j>(a, b)   in each pair, the carry-less product of a's word i and b's word j, low
//                       word first.
#pragma once

#include "core/kernels/api.hpp"

namespace oneof::kernels {

template <class Isa>
class GenericField {
 public:
  static void multiply(const Products& products, Slice* out) {
    for (std::size_t k = 0; k < products.count; ++k) {
      Sum sum{};
      for (std::size_t t = 0; t < products.terms; ++t) {
        add_product(products.left_factor(t, k), products.right_factor(t, k), sum);
      }
      out[k] = reduce(sum);
    }
  }

 private:
  using Vector = typename Isa::Vector;
  static constexpr std::size_t kVectorWords = sizeof(Vector) / sizeof(std::uint64_t);
  static constexpr std::size_t kParts = kSliceWords / kVectorWords;
  static constexpr std::size_t kPlaces = 2 * kSliceWords - kVectorWords + 1;

  // A sum of products, not yet reduced. The first pair of at[n] belongs to words n and n + 1 of
  // the result, and a second pair to the two words after those.
  struct Sum {
    Vector at[kPlaces];
  };

  [[gnu::always_inline]] static void add_product(const Slice& left, const Slice& right, Sum& sum) {
#pragma GCC unroll 2
    for (std::size_t part = 0; part < kParts; ++part) {
      const std::size_t i = part * kVectorWords;
      const Vector a = Isa::load(&left.words[i]);
#pragma GCC unroll 2
      for (std::size_t j = 0; j < kSliceWords; j += 2) {
        const Vector b = Isa::load_pair(&right.words[j]);
        sum.at[i + j] ^= Isa::template times<0, 0>(a, b);
        sum.at[i + j + 1] ^= Isa::template times<0, 1>(a, b);
        sum.at[i + j + 1] ^= Isa::template times<1, 0>(a, b);
        sum.at[i + j + 2] ^= Isa::template times<1, 1>(a, b);
      }
    }
  }

  [[gnu::always_inline]] static Slice reduce(const Sum& sum) {
    std::uint64_t words[2 * kSliceWords] = {};
#pragma GCC unroll 7
    for (std::size_t n = 0; n < kPlaces; ++n) {
#pragma GCC unroll 2
      for (std::size_t pair = 0; pair < kVectorWords; pair += 2) {
        words[n + pair] ^= sum.at[n][pair + 1];
        words[n + pair + 1] ^= sum.at[n][pair];
      }
    }
    // A product of two words has 127 bits, so x^0 is still one place below the top.
#pragma GCC unroll 7
    for (std::size_t n = 0; n < 7; ++n) words[n] = words[n] << 1 | words[n + 1] >> 63;
    words[7] <<= 1;

    // x^256 = 1 + x^2 + x^5 + x^10. The last word goes first, since it spills into word 4.
#pragma GCC unroll 4
    for (std::size_t n = 7; n >= kSliceWords; --n) {
      const std::uint64_t high = words[n];
      words[n - 4] ^= high ^ high >> 2 ^ high >> 5 ^ high >> 10;
      words[n - 3] ^= high << 62 ^ high << 59 ^ high << 54;
    }
    Slice result;
#pragma GCC unroll 4
    for (std::size_t n = 0; n < kSliceWords; ++n) result.words[n] = big_endian_word(words[n]);
    return result;
  }
};

}  // namespace oneof::kernels
