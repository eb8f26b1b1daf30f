// The cipher E of the spec (section 2): LowMC with a 256-bit block and key, 10 S-boxes and
// 58 rounds. It is described once, as a circuit, and runs in constant time.
#pragma once

#include <functional>

#include "core/circuit/builder.hpp"
#include "core/kernels/kernels.hpp"
#include "core/lowmc/reduced.hpp"

namespace oneof::lowmc {

// A key, plaintext or ciphertext.
using Block = Bytes32<struct BlockTag>;

// Adds the kGates gates of E_key(block) to a circuit.
circuit::Wires encrypt(circuit::Builder& builder, circuit::Wires key, circuit::Wires block);

struct Input {
  Block key;
  Block block;
};

// Sets out[i] = E_key(block) for the key and block that `load(i, input)` supplies. It works on
// 256 at a time, and calls `load` from several threads.
void encrypt_many(std::span<Block> out, const std::function<void(std::size_t, Input&)>& load,
                  const Compute& compute);

// `key` has 32 bytes.
Block encrypt(ByteView key, const Block& block);

}  // namespace oneof::lowmc
