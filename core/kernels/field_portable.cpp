#include "core/kernels/field_generic.hpp"

namespace oneof::kernels {
namespace {

// Carry-less products from integer products, whose time does not depend on their factors.
struct IntegerProducts {
  using Vector [[gnu::vector_size(16)]] = std::uint64_t;
  using Product = __uint128_t;

  static Vector load(const std::uint64_t* words) {
    return Vector{big_endian_word(words[0]), big_endian_word(words[1])};
  }
  static Vector load_pair(const std::uint64_t* words) { return load(words); }

  template <int kLeft, int kRight>
  static Vector times(Vector a, Vector b) {
    const Product product = carry_less(a[kLeft], b[kRight]);
    return Vector{static_cast<std::uint64_t>(product), static_cast<std::uint64_t>(product >> 64)};
  }

  // Each factor is cut into five, with every fifth bit. At most 13 bits meet in one place of a
  // product of two such parts, so their carries stay in the four unused places above it.
  static Product carry_less(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t kEveryFifth = 0x1084210842108421;
    constexpr Product kEveryFifthOfProduct = Product{kEveryFifth} << 65 | kEveryFifth;
    Product product = 0;
#pragma GCC unroll 5
    for (unsigned place = 0; place < 5; ++place) {
      Product sum = 0;
#pragma GCC unroll 5
      for (unsigned i = 0; i < 5; ++i) {
        sum ^= Product{a & kEveryFifth << i} * (b & kEveryFifth << (5 + place - i) % 5);
      }
      product |= sum & kEveryFifthOfProduct << place;
    }
    return product;
  }
};

}  // namespace

const Field kFieldPortable{"portable", GenericField<IntegerProducts>::multiply};

}  // namespace oneof::kernels
