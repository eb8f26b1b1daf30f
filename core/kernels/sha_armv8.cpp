#include <arm_neon.h>

#include "core/kernels/sha_generic.hpp"

namespace oneof::kernels {
namespace {

struct Armv8Sha {
  static constexpr std::size_t kInterleave = 2;

  static ShaState pack(ShaState state) { return state; }
  static ShaState unpack(ShaState state) { return state; }

  static ShaWords next_words(ShaWords w0, ShaWords w1, ShaWords w2, ShaWords w3) {
    return vsha256su1q_u32(vsha256su0q_u32(w0, w1), w2, w3);
  }

  static ShaState four_rounds(ShaState state, ShaWords input) {
    return {vsha256hq_u32(state.first, state.second, input),
            vsha256h2q_u32(state.second, state.first, input)};
  }
};

}  // namespace

const Sha kShaArmv8{"armv8", GenericSha<Armv8Sha>::hash};

}  // namespace oneof::kernels
