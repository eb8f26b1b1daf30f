#include <arm_neon.h>

#include "core/kernels/slices_generic.hpp"

namespace oneof::kernels {
namespace {

// A whole slice in two registers, so that a matrix is walked once and a look-up is one load.
struct Neon {
  using Vector [[gnu::vector_size(32)]] = std::uint64_t;

  static uint8x16x2_t halves(Vector whole) { return __builtin_bit_cast(uint8x16x2_t, whole); }
  static Vector whole(uint8x16_t low, uint8x16_t high) {
    return __builtin_bit_cast(Vector, (uint8x16x2_t{low, high}));
  }

  static Vector zip_low(Vector a, Vector b) {
    return whole(vzip1q_u8(halves(a).val[0], halves(b).val[0]),
                 vzip1q_u8(halves(a).val[1], halves(b).val[1]));
  }
  static Vector zip_high(Vector a, Vector b) {
    return whole(vzip2q_u8(halves(a).val[0], halves(b).val[0]),
                 vzip2q_u8(halves(a).val[1], halves(b).val[1]));
  }
  static Vector load_halves(const std::uint8_t* first, std::size_t distance) {
    return whole(vld1q_u8(first), vld1q_u8(first + distance));
  }

  // Left to itself, the compiler works out the address of each half from the first table's.
  static const std::uint8_t* in_register(const std::uint8_t* address) {
    asm("" : "+r"(address));
    return address;
  }
};

}  // namespace

const Slices kSlicesNeon = GenericSlices<Neon>::named("neon");

}  // namespace oneof::kernels
