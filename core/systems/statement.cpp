#include "core/systems/statement.hpp"

namespace oneof::systems {

Transcript Statement::start_digest() const {
  Transcript transcript("statement");
  transcript.add("version", kFormatVersion)
      .add("suite", static_cast<std::uint8_t>(header.suite))
      .add("kind", static_cast<std::uint8_t>(header.kind))
      .add("witness bits", circuit.shape.witness_bits)
      .add("gates", circuit.shape.gates)
      .add("output", output);
  return transcript;
}

SuiteProof Statement::prove(const BitString& witness, const Entropy& entropy,
                            const Compute& compute) const {
  const circuit::Assignment values = circuit::evaluate(circuit, witness, compute.kernels);
  unsigned difference = 0;
  for (std::size_t i = 0; i < output.size(); ++i) difference |= output[i] ^ values.output[i];
  // Whether there is a proof at all is public.
  if (declassified(difference != 0)) {
    throw Error(ErrorCode::kNotAMember, "this key cannot make that signature");
  }
  return systems::prove(header.suite, circuit, values, digest, entropy, compute);
}

bool Statement::is_proven_by(const SuiteProof& proof, const Compute& compute) const {
  return verify(proof, circuit, output, digest, compute);
}

}  // namespace oneof::systems
