#pragma once

#include "core/circuit/builder.hpp"
#include "core/circuit/clear.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {

// A circuit with every kind of step, a witness, and the output worked out bit by bit beside it.
struct RandomCircuit {
  explicit RandomCircuit(std::uint64_t seed, std::uint32_t steps = 40);

  circuit::Circuit circuit;
  BitString witness;
  Bytes output;

  [[nodiscard]] circuit::Assignment values() const {
    return circuit::evaluate(circuit, witness, Kernels::best());
  }
};

}  // namespace oneof::testing
