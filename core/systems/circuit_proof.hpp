// A proof of any circuit, in any system that needs no interaction (circuit spec 3).
#pragma once

#include "core/base/binary_fields.hpp"
#include "core/kkw/proof.hpp"
#include "core/systems/circuit_statement.hpp"
#include "core/systems/suite.hpp"
#include "core/zkboo/zkboo.hpp"
#include "oneof/verdict.hpp"

namespace oneof::systems {

inline constexpr std::uint32_t kMaxSoundness = 256;

// The entry of the paper's Table 1 with that many parties and at least that soundness.
kkw::Parameters kkw_parameters(std::size_t parties, std::size_t soundness_bits);

struct KkwProof {
  kkw::Parameters parameters{};
  kkw::Proof proof;

  void fields(Fields& list, const circuit::Shape& shape);
};

struct CircuitProof {
  static constexpr Kind kKind{12};
  // In the order of `body`. A file numbers them from 1.
  static constexpr std::array<std::string_view, 3> kSystems{"kkw", "zkboo", "vole"};

  Digest circuit_id;
  circuit::Shape shape;
  // The first two choose their own parameters. VOLE has only those of its suite.
  std::variant<KkwProof, zkboo::Proof, SuiteProof> body;

  [[nodiscard]] std::string_view system() const { return kSystems.at(body.index()); }
  [[nodiscard]] Suite suite() const {
    const auto* of_suite = std::get_if<SuiteProof>(&body);
    return of_suite != nullptr ? of_suite->suite() : Suite::kKkw;
  }
  // Worked out from its parameters; the file claims none.
  [[nodiscard]] std::uint32_t soundness_bits() const;

  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind, suite()}, *this); }
};

CircuitProof prove_with_kkw(const CircuitStatement& statement, const circuit::Assignment& values,
                            const kkw::Parameters& parameters, const Compute& compute,
                            const Entropy& entropy = random_value<Entropy>());
CircuitProof prove_with_zkboo(const CircuitStatement& statement, const circuit::Assignment& values,
                              std::size_t repetitions, const Compute& compute,
                              const Entropy& entropy = random_value<Entropy>());
CircuitProof prove_with_vole(const CircuitStatement& statement, const circuit::Assignment& values,
                             const Compute& compute,
                             const Entropy& entropy = random_value<Entropy>());

[[nodiscard]] Verdict verify(const CircuitProof& proof, const CircuitStatement& statement,
                             std::uint32_t demanded_soundness, const Compute& compute);

}  // namespace oneof::systems
