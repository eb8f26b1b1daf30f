// The circuit that the cheaters of every proof system lie about.
#pragma once

#include "core/circuit/builder.hpp"

namespace oneof::testing {

// Outputs a·b. With a = 1 and b = 0 that is 0, and the cheaters claim 1.
inline circuit::Circuit one_gate_circuit() {
  circuit::Builder builder;
  const circuit::Wires inputs = builder.input(2);
  const circuit::Wires product = builder.fresh(1);
  builder.set_products(product, inputs[0], inputs[1]);
  builder.output(product);
  return builder.finish();
}

}  // namespace oneof::testing
