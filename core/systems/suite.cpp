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

template <class... Proofs>
void choose(std::variant<Proofs...>& body, Suite suite) {
  static_assert(sizeof...(Proofs) == kSuites.size());
  const std::array<std::variant<Proofs...>, kSuites.size()> empty{Proofs()...};
  body = empty.at(static_cast<std::size_t>(&about(suite) - kSuites.data()));
}

}  // namespace

SuiteProof SuiteProof::of(Suite suite) {
  SuiteProof proof;
  choose(proof.body, suite);
  return proof;
}

std::uint32_t SuiteProof::soundness_bits() const {
  const auto bits = [](const auto& proof) {
    return static_cast<std::uint32_t>(parameters_for(proof).soundness_bits());
  };
  return std::visit(bits, body);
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

std::size_t vole_proof_size(const circuit::Shape& shape) {
  return vole::Proof::size(vole::kSuiteParameters, shape);
}

SuiteProof prove(Suite suite, const circuit::Circuit& circuit, const circuit::Assignment& values,
                 const Digest& statement, const Entropy& entropy, const Compute& compute) {
  SuiteProof made = SuiteProof::of(suite);
  // The type of the parameters picks kkw::prove() or vole::prove().
  std::visit(
      [&](auto& proof) {
        proof = prove(parameters_for(proof), circuit, values, statement, entropy, compute);
      },
      made.body);
  return made;
}

bool verify(const SuiteProof& given, const circuit::Circuit& circuit, ByteView output,
            const Digest& statement, const Compute& compute) {
  return std::visit(
      [&](const auto& proof) {
        return verify(parameters_for(proof), circuit, output, statement, proof, compute);
      },
      given.body);
}

}  // namespace oneof::systems
