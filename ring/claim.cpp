#include "ring/claim.hpp"

#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"
#include "oneof/error.hpp"

namespace oneof::ring {

Transcript Claim::start_statement(Kind kind) const {
  Transcript transcript("statement");
  transcript.add("version", kFormatVersion)
      .add("suite", kSuite)
      .add("kind", static_cast<std::uint8_t>(kind))
      .add("witness bits", circuit.shape.witness_bits)
      .add("gates", circuit.shape.gates)
      .add("output", output);
  return transcript;
}

kkw::Proof Claim::prove(const BitString& witness, const Entropy& entropy,
                        const Compute& compute) const {
  const circuit::Assignment values = circuit::evaluate(circuit, witness, compute.kernels);
  unsigned difference = 0;
  for (std::size_t i = 0; i < output.size(); ++i) difference |= output[i] ^ values.output[i];
  // Whether there is a proof at all is public.
  if (declassified(difference != 0)) {
    throw Error(ErrorCode::kNotAMember, "this key cannot make that signature");
  }
  return kkw::prove(kSuiteParameters, circuit, values, statement, entropy, compute);
}

bool Claim::is_proven_by(const kkw::Proof& proof, const Compute& compute) const {
  return kkw::verify(kSuiteParameters, circuit, output, statement, proof, compute);
}

kkw::Proof read_final_proof(Reader& in, const circuit::Shape& shape) {
  kkw::Proof proof = kkw::Proof::read(in, kSuiteParameters, shape);
  in.expect_end();
  return proof;
}

}  // namespace oneof::ring
