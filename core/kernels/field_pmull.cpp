#include <arm_neon.h>

#include "core/kernels/field_generic.hpp"

namespace oneof::kernels {
namespace {

struct Pmull {
  using Vector = uint64x2_t;

  static Vector load(const std::uint64_t* words) {
    return vreinterpretq_u64_u8(vrev64q_u8(vreinterpretq_u8_u64(vld1q_u64(words))));
  }
  static Vector load_pair(const std::uint64_t* words) { return load(words); }

  // The instructions take both low words or both high ones.
  template <int kLeft, int kRight>
  static Vector times(Vector a, Vector b) {
    const poly64x2_t left = vreinterpretq_p64_u64(a);
    const poly64x2_t right = vreinterpretq_p64_u64(kLeft == kRight ? b : vextq_u64(b, b, 1));
    return vreinterpretq_u64_p128(
        kLeft == 1 ? vmull_high_p64(left, right)
                   : vmull_p64(vgetq_lane_p64(left, 0), vgetq_lane_p64(right, 0)));
  }
};

}  // namespace

const Field kFieldPmull{"pmull", GenericField<Pmull>::multiply};

}  // namespace oneof::kernels
