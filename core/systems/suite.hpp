// The one door from a signature to the proof system of its suite.
#pragma once

#include <variant>

#include "core/base/random.hpp"
#include "core/circuit/clear.hpp"
#include "core/kkw/proof.hpp"
#include "core/vole/proof.hpp"

namespace oneof::systems {

// A proof with its suite's own parameters, which no file can choose.
struct SuiteProof {
  // In the order of kSuites.
  std::variant<kkw::Proof, vole::Proof> body;

  // An empty one.
  static SuiteProof of(Suite suite);
  [[nodiscard]] Suite suite() const { return kSuites.at(body.index()).suite; }
  [[nodiscard]] std::uint32_t soundness_bits() const;

  // Its suite is that of the file. Only reading needs the circuit's shape, and asks for it.
  void fields(Fields& list, const std::function<circuit::Shape()>& shape_of_circuit);
};

// All proofs of suite 2 for one circuit have this length.
std::size_t vole_proof_size(const circuit::Shape& shape);

// `statement` must bind the suite, the circuit and its output.
SuiteProof prove(Suite suite, const circuit::Circuit& circuit, const circuit::Assignment& values,
                 const Digest& statement, const Entropy& entropy, const Compute& compute);
[[nodiscard]] bool verify(const SuiteProof& given, const circuit::Circuit& circuit, ByteView output,
                          const Digest& statement, const Compute& compute);

}  // namespace oneof::systems
