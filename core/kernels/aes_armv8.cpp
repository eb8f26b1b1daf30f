#include <arm_neon.h>

#include "core/kernels/aes_generic.hpp"

namespace oneof::kernels {
namespace {

// Here an instruction adds its key first, and MixColumns is one of its own.
struct Armv8Aes {
  using Wide = uint8x16_t;
  static constexpr std::size_t kMaxTile = 8;  // Its three arrays then stay in registers.

  static Wide round(Wide state, Wide key, std::size_t n) {
    const Wide substituted = vaeseq_u8(state, key);
    return n == 13 ? substituted : vaesmcq_u8(substituted);
  }
  static Wide last_round(Wide state, Wide key) { return state ^ key; }
  static Wide substitute(Wide words, Wide added) { return vaeseq_u8(words, Wide{}) ^ added; }
  static Wide shuffle(Wide bytes, Wide order) { return vqtbl1q_u8(bytes, order); }
  template <int kBytes>
  static Wide shift_left(Wide block) {
    return vextq_u8(Wide{}, block, 16 - kBytes);
  }
  static Wide broadcast(AesBlock block) { return reinterpret_cast<Wide>(block); }
  static Wide join(auto block_at) { return broadcast(block_at(0)); }
};

}  // namespace

const Aes kAesArmv8{"armv8", GenericAes<Armv8Aes>::expand, GenericAes<Armv8Aes>::fold};

}  // namespace oneof::kernels
