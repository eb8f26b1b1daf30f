// "I know secret inputs on which this program, with these public inputs, gives these outputs"
// (circuit spec 2).
#pragma once

#include "core/circuit/program.hpp"
#include "oneof/suite.hpp"

namespace oneof::systems {

struct CircuitStatement {
  CircuitStatement(const circuit::Program& program, const circuit::PublicInputs& inputs);

  [[nodiscard]] Digest digest(Suite suite = Suite::kKkw) const;

  Digest circuit_id;
  Digest public_inputs;
  circuit::Circuit circuit;
  Bytes output;  // For the caller to set.
};

}  // namespace oneof::systems
