#include "tests/core/textbook_lowmc.hpp"

namespace oneof::testing {
namespace {

using lowmc::BitMatrix;
using lowmc::BitVector;
using Sbox = std::array<unsigned, 8>;

BitVector to_bits(ByteView block) {
  BitVector bits;
  for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = bit_at(block, i) != 0;
  return bits;
}

lowmc::Block to_block(const BitVector& bits) {
  lowmc::Block block;
  for (std::size_t i = 0; i < bits.size(); ++i) xor_bit(block, i, bits[i] ? 1 : 0);
  return block;
}

BitVector times(const BitMatrix& matrix, const BitVector& vector) {
  BitVector product;
  for (std::size_t i = 0; i < product.size(); ++i)
    product[i] = (matrix[i] & vector).count() % 2 != 0;
  return product;
}

// The x with matrix * x = product.
BitVector solve(BitMatrix matrix, BitVector product) {
  for (std::size_t column = 0; column < matrix.size(); ++column) {
    const auto add_row = [&](std::size_t to, std::size_t from) {
      matrix[to] ^= matrix[from];
      product[to] = product[to] != product[from];
    };
    for (std::size_t row = column + 1; !matrix[column][column]; ++row) add_row(column, row);
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row != column && matrix[row][column]) add_row(row, column);
    }
  }
  return product;
}

BitVector substitute(BitVector state, const Sbox& sbox) {
  for (std::size_t at = 0; at < 30; at += 3) {
    const unsigned out = sbox[((state >> at) & BitVector(7)).to_ulong()];
    for (std::size_t i = 0; i < 3; ++i) state[at + i] = (out >> i & 1) != 0;
  }
  return state;
}

}  // namespace

const lowmc::Instance& instance_of_58_rounds() {
  static const lowmc::Instance instance = lowmc::draw_instance(58);
  return instance;
}

lowmc::Block textbook_encrypt(const lowmc::Instance& instance, ByteView key, ByteView block) {
  const BitVector k = to_bits(key);
  BitVector state = to_bits(block) ^ times(instance.key_matrices[0], k);
  for (std::size_t round = 0; round < instance.linear_layers.size(); ++round) {
    state = times(instance.linear_layers[round], substitute(state, {0, 1, 3, 6, 7, 4, 5, 2})) ^
            instance.round_constants[round] ^ times(instance.key_matrices[round + 1], k);
  }
  return to_block(state);
}

lowmc::Block textbook_decrypt(ByteView key, ByteView ciphertext) {
  const lowmc::Instance& instance = instance_of_58_rounds();
  const BitVector k = to_bits(key);
  BitVector state = to_bits(ciphertext);
  for (std::size_t round = instance.linear_layers.size(); round-- > 0;) {
    state ^= instance.round_constants[round] ^ times(instance.key_matrices[round + 1], k);
    state = substitute(solve(instance.linear_layers[round], state), {0, 1, 7, 2, 5, 6, 3, 4});
  }
  return to_block(state ^ times(instance.key_matrices[0], k));
}

}  // namespace oneof::testing
