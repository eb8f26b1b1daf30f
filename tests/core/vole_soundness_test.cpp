// Dishonest VOLE provers against the product's verifier. With 3 trees of 4 leaves Delta has 64
// values, and a prover meets each of them by trying counters.
#include "core/vole/weights.hpp"
#include "tests/core/one_gate.hpp"
#include "tests/core/vole_steps.hpp"

namespace oneof::testing {
namespace {

using Deltas = std::vector<std::size_t>;

struct OneGate {
  // Each Delta as the number that its six bits spell, first bit highest.
  [[nodiscard]] Deltas passing(std::uint8_t claimed, VoleSteps steps = {}) const {
    steps.parameters = {.trees = 3, .depth = 2, .grinding_bits = 1};
    Deltas deltas;
    for (std::size_t delta = 0; delta < 64; ++delta) {
      steps.likes = [delta](const vole::Parameters&, const Digest& third) {
        return third.bytes[0] / 2U == 2 * delta;
      };
      if (steps.passes(circuit, values, Bytes{claimed})) deltas.push_back(delta);
    }
    return deltas;
  }

  circuit::Circuit circuit = one_gate_circuit();
  circuit::Assignment values = on_one_and_zero(circuit);
};

TEST_CASE("vole: an honest prover passes all 64 challenges, and a wrong output one") {
  CHECK(OneGate().passing(0x00).size() == 64);
  CHECK(OneGate().passing(0x80) == Deltas{0});
}

TEST_CASE("vole: a false gate passes one challenge in 64, and two with the best a1") {
  OneGate claim;
  xor_bit(claim.values.gates, 0, 1);
  CHECK(claim.passing(0x80) == Deltas{0});

  // The verifier's a0 is off by chi·Delta^2. Adding chi·guess to a1 gives that a second root.
  for (const std::size_t guess : {1U, 42U, 63U}) {
    const auto tamper = [guess](unsigned step, const Digest& second, vole::Proof& proof) {
      if (step != 3) return;
      const Domain domain(proof.salt, Kernels::best());
      vole::WeightedSum weighed(domain, second, vole::WeightsOf::kGates);
      weighed.add(vole::element_of(big_endian<1>(guess << 2)));
      proof.a1 = vole::encoded(vole::element_of(proof.a1) ^ weighed.finish());
    };
    CHECK(claim.passing(0x80, {.tamper = tamper}) == Deltas{0, guess});
  }
}

TEST_CASE("vole: a bad correction passes only if its tree's hidden leaf is guessed") {
  const OneGate claim;
  // In a witness bit, the gate, and either mask.
  for (const std::size_t row : {0U, 2U, 3U, 530U}) {
    const auto spoil = [row](std::size_t trees) {
      return [=](unsigned step, const Digest&, vole::Proof& proof) {
        for (std::size_t i = 0; step == 1 && i < trees; ++i) xor_bit(proof.corrections[i], row, 1);
      };
    };
    const Deltas deltas = claim.passing(0x00, {.tamper = spoil(1)});
    CHECK(deltas.size() == 16);
    for (const std::size_t delta : deltas) CHECK((delta & 0b00'11'00) == 0);
    CHECK(claim.passing(0x00, {.tamper = spoil(2)}).size() == 4);
  }
}

TEST_CASE("vole: a wrong H u or d passes one challenge in 64") {
  const auto flip = [](Bytes vole::Proof::*field, std::size_t bit) {
    return [=](unsigned step, const Digest&, vole::Proof& proof) {
      if (step == 2) xor_bit(proof.*field, bit, 1);
    };
  };
  CHECK(OneGate().passing(0x00, {.tamper = flip(&vole::Proof::hashed_u, 271)}) == Deltas{0});
  CHECK(OneGate().passing(0x80, {.tamper = flip(&vole::Proof::masked_values, 2)}) == Deltas{0});
}

TEST_CASE("vole: any counter will do, but each grinding bit must be clear") {
  const OneGate claim;
  const vole::Parameters parameters{.trees = 125, .depth = 2, .grinding_bits = 6};
  for (const unsigned bits : {0U, 1U, 2U, 4U, 8U, 16U, 32U}) {
    const VoleSteps steps{
        .parameters = parameters,
        .tamper = [](unsigned, const Digest&, vole::Proof& proof) { proof.counter = 0xFFFF0000; },
        .likes = [bits](const vole::Parameters&,
                        const Digest& third) { return third.bytes[31] % 64U == bits; }};
    CHECK(steps.passes(claim.circuit, claim.values, Bytes{0}) == (bits == 0));
  }
}

TEST_CASE("vole: two errors do not cancel") {
  const circuit::Circuit circuit = repeated_gate(2049);
  const circuit::Assignment honest = on_one_and_zero(circuit);
  CHECK(VoleSteps().passes(circuit, honest, Bytes{0x80}));
  circuit::Assignment values = honest;
  xor_bit(values.gates, 0, 1);
  CHECK(!VoleSteps().passes(circuit, values, Bytes{0x00}));  // Gate 0 and output 0.
  for (const std::size_t other : {1U, 1024U, 2048U}) {
    xor_bit(values.gates, other, 1);
    CHECK(!VoleSteps().passes(circuit, values, Bytes{0x80}));
    xor_bit(values.gates, other, 1);
  }
}

// One stream of weights would start again there.
TEST_CASE("long: two false gates that are 2^23 apart do not cancel" * doctest::skip()) {
  constexpr std::size_t kApart = std::size_t{1} << 23;
  const circuit::Circuit circuit = repeated_gate(kApart + 5000);
  circuit::Assignment values = on_one_and_zero(circuit);
  const VoleSteps steps{.parameters = vole::kSuiteParameters, .compute = {}};
  CHECK(steps.passes(circuit, values, Bytes{0x80}));
  xor_bit(values.gates, 7, 1);
  xor_bit(values.gates, 7 + kApart, 1);
  CHECK(!steps.passes(circuit, values, Bytes{0x80}));
}

}  // namespace
}  // namespace oneof::testing
