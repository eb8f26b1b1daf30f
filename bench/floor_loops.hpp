// Loops of nothing but the instructions that AES-256 and SHA-256 cannot do without. Each file
// that defines one is built for its instruction set.
#pragma once

namespace oneof::bench {

inline constexpr int kLoopPasses = 20'000;

// Each returns the number of blocks that its instructions would have served.
double spin_aes_ni();
double spin_vaes();
double spin_vaes512();
double spin_sha_ni();

// Ten independent chains of 14 rounds keep every AES unit busy.
template <class Register, class Round>
double spin_aes(Round round) {
  constexpr int kChains = 10;
  Register key{};
  Register chains[kChains] = {};
  asm volatile("" : "+x"(key));
  for (int i = 0; i < 14 * kLoopPasses; ++i) {
#pragma GCC unroll 10
    for (Register& chain : chains) {
      chain = round(chain, key);
      asm volatile("" : "+x"(chain));
    }
  }
  constexpr int kBlocksPerRegister = sizeof(Register) / 16;
  return double{kLoopPasses} * kChains * kBlocksPerRegister;
}

}  // namespace oneof::bench
