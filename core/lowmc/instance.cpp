#include "core/lowmc/instance.hpp"

namespace oneof::lowmc {
namespace {

// The Grain register in self-shrinking mode.
class Grain {
 public:
  Grain() {
    for (int i = 0; i < 80; ++i) two_steps();
  }

  BitVector vector() {
    BitVector bits;
    for (std::size_t i = 0; i < bits.size();) {
      const unsigned pair = two_steps();
      bits[i] = (pair & 2U) != 0;
      i += pair & 1U;
    }
    return bits;
  }

 private:
  __extension__ using Register = unsigned __int128;

  // The first step's bit is the lower one.
  unsigned two_steps() {
    const Register g = state_;
    const auto pair =
        static_cast<unsigned>(g ^ g >> 13 ^ g >> 23 ^ g >> 38 ^ g >> 51 ^ g >> 62) & 3U;
    state_ = g >> 2 | Register{pair} << 78;
    return pair;
  }

  Register state_ = (Register{1} << 80) - 1;
};

bool is_invertible(BitMatrix matrix) {
  for (std::size_t column = 0; column < kBlockBits; ++column) {
    std::size_t pivot = column;
    while (pivot < kBlockBits && !matrix[pivot][column]) ++pivot;
    if (pivot == kBlockBits) return false;
    std::swap(matrix[column], matrix[pivot]);
    for (std::size_t row = column + 1; row < kBlockBits; ++row) {
      if (matrix[row][column]) matrix[row] ^= matrix[column];
    }
  }
  return true;
}

BitMatrix draw_invertible(Grain& grain) {
  BitMatrix matrix;
  do {
    for (BitVector& row : matrix) row = grain.vector();
  } while (!is_invertible(matrix));
  return matrix;
}

}  // namespace

Instance draw_instance(std::size_t rounds) {
  Grain grain;
  Instance instance;
  for (std::size_t r = 0; r < rounds; ++r) instance.linear_layers.push_back(draw_invertible(grain));
  for (std::size_t r = 0; r < rounds; ++r) instance.round_constants.push_back(grain.vector());
  for (std::size_t r = 0; r <= rounds; ++r) instance.key_matrices.push_back(draw_invertible(grain));
  return instance;
}

}  // namespace oneof::lowmc
