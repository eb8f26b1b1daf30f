#include "core/systems/suite.hpp"

#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"

namespace oneof::systems {

SuiteProof SuiteProof::of(Suite /*suite*/) { return {}; }

void SuiteProof::fields(Fields& list, const std::function<circuit::Shape()>& shape_of_circuit) {
  circuit::Shape shape;
  list.on_reading([&] {
    *this = of(list.header().suite);
    shape = shape_of_circuit();
  });
  list.object("proof", [&](Fields& parts) {
    std::get<kkw::Proof>(body).fields(parts, kkw::kSuiteParameters, shape);
  });
}

SuiteProof prove(Suite /*suite*/, const circuit::Circuit& circuit,
                 const circuit::Assignment& values, const Digest& statement, const Entropy& entropy,
                 const Compute& compute) {
  return {kkw::prove(kkw::kSuiteParameters, circuit, values, statement, entropy, compute)};
}

bool verify(const SuiteProof& proof, const circuit::Circuit& circuit, ByteView output,
            const Digest& statement, const Compute& compute) {
  return kkw::verify(kkw::kSuiteParameters, circuit, output, statement,
                     std::get<kkw::Proof>(proof.body), compute);
}

}  // namespace oneof::systems
