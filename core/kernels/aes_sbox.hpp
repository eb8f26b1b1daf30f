// The S-box of AES (FIPS 197) as gates, for the built-in circuit and the bit-sliced kernel. It
// inverts in a tower of fields, with three products in GF(16) at nine AND gates each and one
// inverse there at five.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

namespace oneof::aes {

constexpr unsigned field_product(unsigned a, unsigned b) {
  unsigned product = 0;
  for (; b != 0; b >>= 1, a = a << 1 ^ (a >> 7) * 0x11B) product ^= (b & 1) * a;
  return product;
}

// Level k is the subfield with 2^k bits. Its basis is that of the level below times g, then times
// g + 1, where g is the first element whose conjugate is g + 1.
class Tower {
 public:
  constexpr Tower() {
    for (std::size_t level = 1; level < bases_.size(); ++level) {
      const std::size_t below = std::size_t{1} << (level - 1);
      const auto conjugate = [below](unsigned x) {
        for (std::size_t i = 0; i < below; ++i) x = field_product(x, x);
        return x;
      };
      unsigned g = 0;
      while (conjugate(g) != (g ^ 1)) ++g;
      norms_[level] = field_product(g, g ^ 1);
      for (std::size_t i = 0; i < 2 * below; ++i)
        bases_[level][i] = field_product(bases_[level - 1][i % below], i < below ? g : g ^ 1);
    }
  }

  // g (g + 1), which lies in the level below.
  [[nodiscard]] constexpr unsigned norm(std::size_t level) const { return norms_[level]; }

  [[nodiscard]] constexpr unsigned element(std::size_t level, unsigned coordinates) const {
    unsigned sum = 0;
    for (std::size_t i = 0; i < 8; ++i) sum ^= (coordinates >> i & 1) * bases_[level][i];
    return sum;
  }

  [[nodiscard]] constexpr unsigned coordinates(std::size_t level, unsigned wanted) const {
    unsigned found = 0;
    while (element(level, found) != wanted) ++found;
    return found;
  }

 private:
  std::array<std::array<unsigned, 8>, 4> bases_{{{1}}};
  std::array<unsigned, 4> norms_{};
};

inline constexpr Tower kTower;

// Row k picks the inputs that sum to bit k of a function that is linear over GF(2).
template <std::size_t kBits, class Function>
constexpr std::array<unsigned, kBits> matrix_of(Function function) {
  std::array<unsigned, kBits> rows{};
  for (std::size_t i = 0; i < kBits; ++i) {
    const unsigned column = function(1U << i);
    for (std::size_t k = 0; k < kBits; ++k) rows[k] |= (column >> k & 1) << i;
  }
  return rows;
}

// `Gates` has the type Bit, zero(), one(), exclusive_or(a, b) and both(a, b). Bit 0 is the lowest.
// The order of the gates is part of the built-in circuit's digest.
template <class Gates>
class ByteGates {
 public:
  using Bit = typename Gates::Bit;
  template <std::size_t kCount>
  struct Bits {
    Bit at[kCount];
  };
  using Byte = Bits<8>;

  explicit ByteGates(Gates gates = {}) : gates_(gates) {}

  template <std::size_t kCount>
  [[gnu::always_inline]] Bits<kCount> add(Bits<kCount> x, const Bits<kCount>& y) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i) x.at[i] = gates_.exclusive_or(x.at[i], y.at[i]);
    return x;
  }

  [[gnu::always_inline]] Byte constant(unsigned value) {
    Byte byte;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i)
      byte.at[i] = (value >> i & 1) != 0 ? gates_.one() : gates_.zero();
    return byte;
  }

  [[gnu::always_inline]] Byte doubled(const Byte& x) {
    constexpr auto kDoubling = matrix_of<8>([](unsigned value) { return field_product(value, 2); });
    return times(kDoubling, x);
  }

  // The inverse of an element is its conjugate over its norm.
  [[gnu::always_inline]] Byte substitute(const Byte& byte) {
    constexpr auto kIntoTower = matrix_of<8>([](unsigned x) { return kTower.coordinates(3, x); });
    constexpr auto kAffine = matrix_of<8>([](unsigned coordinates) {
      const unsigned twice = kTower.element(3, coordinates) * 0x101;
      return (twice ^ twice >> 4 ^ twice >> 5 ^ twice >> 6 ^ twice >> 7) & 0xFF;
    });
    const Byte in_tower = times(kIntoTower, byte);
    const Bits<4> a = half(in_tower, 0);
    const Bits<4> b = half(in_tower, 1);
    const Bits<4> product = multiply<2>(a, b);
    const Bits<4> scale = invert_nibble(add(product, times_norm<2, true>(add(a, b))));
    const Bits<4> low = multiply<2>(b, scale);
    const Byte affine = times(kAffine, joined(low, multiply<2>(a, scale)));
    return add(affine, constant(0x63));
  }

 private:
  template <std::size_t kCount>
  [[gnu::always_inline]] static Bits<kCount / 2> half(const Bits<kCount>& x, std::size_t which) {
    Bits<kCount / 2> part;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount / 2; ++i) part.at[i] = x.at[which * kCount / 2 + i];
    return part;
  }

  template <std::size_t kCount>
  [[gnu::always_inline]] static Bits<2 * kCount> joined(const Bits<kCount>& low,
                                                        const Bits<kCount>& high) {
    Bits<2 * kCount> whole;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 2 * kCount; ++i)
      whole.at[i] = (i < kCount ? low : high).at[i % kCount];
    return whole;
  }

  template <std::size_t kCount>
  [[gnu::always_inline]] Bit sum_of(const Bits<kCount>& bits, unsigned chosen) {
    Bit sum = gates_.zero();
#pragma GCC unroll 9
    for (std::size_t i = 0; i < kCount; ++i) {
      if ((chosen >> i & 1) != 0) sum = gates_.exclusive_or(sum, bits.at[i]);
    }
    return sum;
  }

  template <std::size_t kCount>
  [[gnu::always_inline]] Bits<kCount> times(const std::array<unsigned, kCount>& matrix,
                                            const Bits<kCount>& x) {
    Bits<kCount> y;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < kCount; ++k) y.at[k] = sum_of(x, matrix[k]);
    return y;
  }

  // x, or its square, times the norm of the level above.
  template <std::size_t kLevel, bool kSquare>
  [[gnu::always_inline]] Bits<1 << kLevel> times_norm(const Bits<1 << kLevel>& x) {
    constexpr auto kMatrix = matrix_of<1 << kLevel>([](unsigned coordinates) {
      const unsigned element = kTower.element(kLevel, coordinates);
      const unsigned factor = field_product(element, kSquare ? element : 1);
      return kTower.coordinates(kLevel, field_product(factor, kTower.norm(kLevel + 1)));
    });
    return times(kMatrix, x);
  }

  template <std::size_t kLevel>
  [[gnu::always_inline]] Bits<1 << kLevel> multiply(const Bits<1 << kLevel>& x,
                                                    const Bits<1 << kLevel>& y) {
    if constexpr (kLevel == 0) {
      return {gates_.both(x.at[0], y.at[0])};
    } else {
      const auto left = add(half(x, 0), half(x, 1));
      const auto shared =
          times_norm<kLevel - 1, false>(multiply<kLevel - 1>(left, add(half(y, 0), half(y, 1))));
      const auto low = add(multiply<kLevel - 1>(half(x, 0), half(y, 0)), shared);
      return joined(low, add(multiply<kLevel - 1>(half(x, 1), half(y, 1)), shared));
    }
  }

  // Found by exhaustive search. Each number picks a sum of the inputs and the products so far.
  [[gnu::always_inline]] Bits<4> invert_nibble(const Bits<4>& x) {
    constexpr std::array<std::pair<unsigned, unsigned>, 5> kFactors{
        {{1, 4}, {3, 24}, {2, 48}, {12, 18}, {8, 144}}};
    Bits<9> known{x.at[0], x.at[1], x.at[2], x.at[3]};
#pragma GCC unroll 5
    for (std::size_t i = 0; i < kFactors.size(); ++i) {
      const Bit left = sum_of(known, kFactors[i].first);
      known.at[4 + i] = gates_.both(left, sum_of(known, kFactors[i].second));
    }
    return {sum_of(known, 396), sum_of(known, 136), sum_of(known, 99), sum_of(known, 34)};
  }

  Gates gates_;
};

}  // namespace oneof::aes
