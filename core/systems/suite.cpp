#include "core/systems/suite.hpp"

#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"
#include "core/vole/prover.hpp"
#include "core/vole/verifier.hpp"

namespace oneof::systems {
namespace {

const kkw::Parameters& parameters_for(const kkw::Proof& /*proof*/) { return kkw::kSuiteParameters; }
const vole::Parameters& parameters_for(const vole::Proof& /*proof*/) {
  return vole::kSuiteParameters;
}

}  // namespace

SuiteProof SuiteProof::of(Suite suite) {
  if (suite == Suite::kVole) return {vole::Proof()};
  return {kkw::Proof()};
}

void SuiteProof::fields(Fields& list, const std::function<circuit::Shape()>& shape_of_circuit) {
  circuit::Shape shape;
  list.on_reading([&] {
    *this = of(list.header().suite);
    shape = shape_of_circuit();
  });
  list.object("proof", [&](Fields& parts) {
    std::visit([&](auto& proof) { proof.fields(parts, parameters_for(proof), shape); }, body);
  });
}

SuiteProof prove(Suite suite, const circuit::Circuit& circuit, const circuit::Assignment& values,
                 const Digest& statement, const Entropy& entropy, const Compute& compute) {
  if (suite == Suite::kVole) {
    return {vole::prove(vole::kSuiteParameters, circuit, values, statement, entropy, compute)};
  }
  return {kkw::prove(kkw::kSuiteParameters, circuit, values, statement, entropy, compute)};
}

bool verify(const SuiteProof& proof, const circuit::Circuit& circuit, ByteView output,
            const Digest& statement, const Compute& compute) {
  if (const auto* vole = std::get_if<vole::Proof>(&proof.body)) {
    return vole::verify(vole::kSuiteParameters, circuit, output, statement, *vole, compute);
  }
  return kkw::verify(kkw::kSuiteParameters, circuit, output, statement,
                     std::get<kkw::Proof>(proof.body), compute);
}

}  // namespace oneof::systems
