#include "core/kernels/field_generic.hpp"

namespace oneof::kernels {
namespace {

// Carry-less products from integer products, whose time does not depend on their factors.
struct IntegerProducts {
  using Vector [[gnu::vector_size(16)]] = std::uint64_t;

  static Vector load(const std::uint64_t* words) {
    return Vector{big_endian_word(words[0]), big_endian_word(words[1])};
  }
  static Vector load_pair(const std::uint64_t* words) { return load(words); }

  // By Karatsuba's method, from halves, since WebAssembly has no wider product than 64 bits.
  template <int kLeft, int kRight>
  static Vector times(Vector a, Vector b) {
    const std::uint64_t left = a[kLeft];
    const std::uint64_t right = b[kRight];
    const std::uint64_t low = carry_less(left, right);
    const std::uint64_t high = carry_less(left >> 32, right >> 32);
    const std::uint64_t middle = carry_less(left ^ left >> 32, right ^ right >> 32) ^ low ^ high;
    return Vector{low ^ middle << 32, high ^ middle >> 32};
  }

  // Of the low 32 bits. Each factor is cut into four, with every fourth bit. At most 8 bits meet in
  // one place of a product of two such parts, so their carries stay in the three places above it.
  static std::uint64_t carry_less(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t kEveryFourth = 0x11111111;
    constexpr std::uint64_t kEveryFourthOfProduct = kEveryFourth << 32 | kEveryFourth;
    std::uint64_t product = 0;
#pragma GCC unroll 4
    for (unsigned place = 0; place < 4; ++place) {
      std::uint64_t sum = 0;
#pragma GCC unroll 4
      for (unsigned i = 0; i < 4; ++i)
        sum ^= (a & kEveryFourth << i) * (b & kEveryFourth << (4 + place - i) % 4);
      product |= sum & kEveryFourthOfProduct << place;
    }
    return product;
  }
};

}  // namespace

const Field kFieldPortable{"portable", GenericField<IntegerProducts>::multiply};

}  // namespace oneof::kernels
