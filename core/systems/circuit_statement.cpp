#include "core/systems/circuit_statement.hpp"

#include "core/base/header.hpp"
#include "core/hash/transcript.hpp"

namespace oneof::systems {
namespace {

Digest digest_of_inputs(const circuit::PublicInputs& inputs) {
  Transcript transcript("circuit inputs");
  for (const auto& value : inputs)
    transcript.add(value ? "public" : "secret", value ? value->bytes() : ByteView());
  return transcript.finish();
}

}  // namespace

CircuitStatement::CircuitStatement(const circuit::Program& program,
                                   const circuit::PublicInputs& inputs)
    : circuit_id(program.id),
      public_inputs(digest_of_inputs(inputs)),
      circuit(program.build(inputs)) {}

Digest CircuitStatement::digest(Suite suite) const {
  return Transcript("circuit statement")
      .add("version", kFormatVersion)
      .add("suite", static_cast<std::uint8_t>(suite))
      .add("circuit", circuit_id)
      .add("inputs", public_inputs)
      .add("output", output)
      .finish();
}

}  // namespace oneof::systems
