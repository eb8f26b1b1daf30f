#include "merkle/one_hot.hpp"

namespace oneof::merkle {

circuit::Wires one_hot(circuit::Builder& builder, circuit::Wires bits) {
  const circuit::Wires hot = builder.zeros(1U << bits.count);
  builder.set_copy(hot[0], builder.constant(Bytes{0x80}, 1));
  for (std::uint32_t bit = 0; bit < bits.count; ++bit) {
    const std::uint32_t size = 1U << bit;
    const circuit::Wires upper = hot.part(size, size);
    if (size > 1)
      builder.set_weighted_sums(upper.part(0, size - 1), bits[bit], hot.part(0, size - 1));
    // The upper half adds up to the new bit, so its last wire needs no gate.
    builder.set_copy(upper[size - 1], bits[bit]);
    for (std::uint32_t i = 0; i + 1 < size; ++i) builder.add(upper[size - 1], upper[i]);
    builder.add(hot.part(0, size), upper);
  }
  return hot;
}

}  // namespace oneof::merkle
