#include "core/kernels/slices_generic.hpp"

namespace oneof::kernels {
namespace {

// Compiles to SSE2 or NEON, and to plain integers where there is neither.
struct Portable {
  using Vector [[gnu::vector_size(16)]] = std::uint64_t;
  using Octets [[gnu::vector_size(16)]] = std::uint8_t;

  static Vector zip_low(Vector a, Vector b) {
    return reinterpret_cast<Vector>(
        __builtin_shufflevector(reinterpret_cast<Octets>(a), reinterpret_cast<Octets>(b), 0, 16, 1,
                                17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
  }
  static Vector zip_high(Vector a, Vector b) {
    return reinterpret_cast<Vector>(
        __builtin_shufflevector(reinterpret_cast<Octets>(a), reinterpret_cast<Octets>(b), 8, 24, 9,
                                25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31));
  }
  static Vector load_halves(const std::uint8_t* first, std::size_t /*distance*/) {
    Vector half;
    __builtin_memcpy(&half, first, sizeof half);
    return half;
  }
};

}  // namespace

const Slices kSlicesPortable = GenericSlices<Portable>::named("portable");

}  // namespace oneof::kernels
