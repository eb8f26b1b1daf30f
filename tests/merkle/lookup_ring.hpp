#pragma once

#include "core/circuit/clear.hpp"
#include "merkle/lookup.hpp"

namespace oneof::testing {

inline void append_index(BitString& witness, std::uint64_t index, std::uint32_t depth) {
  for (std::uint32_t bit = 0; bit < depth; ++bit) witness.append_bit(index >> bit & 1);
}

// Takes a secret key and an index, and outputs zeros if its public key is there.
inline circuit::Circuit lookup_ring_circuit(std::uint32_t depth, ByteView public_keys) {
  circuit::Builder builder;
  const circuit::Wires key = builder.input(lowmc::kBlockBits);
  merkle::check_lookup(builder, lowmc::encrypt(builder, key, builder.zeros(lowmc::kBlockBits)),
                       depth, public_keys);
  return builder.finish();
}

// The witness is `secret` and then `index`.
inline circuit::Assignment lookup_values(const circuit::Circuit& circuit, ByteView secret,
                                         std::size_t index, std::uint32_t depth) {
  BitString witness(secret);
  append_index(witness, index, depth);
  return circuit::evaluate(circuit, witness, Kernels::best());
}

}  // namespace oneof::testing
