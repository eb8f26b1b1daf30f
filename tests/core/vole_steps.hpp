// The product's VOLE prover, taken one step at a time so that a test can interfere.
#pragma once

#include "core/base/binary_fields.hpp"
#include "core/circuit/builder.hpp"
#include "core/vole/challenges.hpp"
#include "core/vole/prover.hpp"
#include "core/vole/verifier.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {

// Quick, yet no false claim passes by luck.
inline constexpr vole::Parameters kQuickVole{.trees = 20, .depth = 2, .grinding_bits = 2};

struct VoleSteps {
  vole::Parameters parameters = kQuickVole;
  vole::Coins coins{};
  Compute compute{1};
  // Sees the proof after steps 1, 2 and 3, with the challenge that the step answered.
  std::function<void(unsigned step, const Digest& challenge, vole::Proof&)> tamper =
      [](unsigned, const Digest&, vole::Proof&) {};
  // The counter goes up until challenge 3 is to the prover's liking.
  std::function<bool(const vole::Parameters&, const Digest&)> likes = vole::has_clear_grinding_bits;

  // For the statement of all zeros.
  [[nodiscard]] vole::Proof prove(const circuit::Circuit& circuit,
                                  const circuit::Assignment& values) const {
    vole::Prover prover(parameters, circuit, coins, compute);
    vole::Proof proof;
    const auto commitments = prover.commit(proof);
    tamper(1, {}, proof);
    const Digest first =
        vole::first_challenge(parameters, {}, proof.salt, commitments, proof.corrections);
    const auto hashed_v = prover.show_consistency(first, values, proof);
    tamper(2, first, proof);
    const Digest second =
        vole::second_challenge(first, proof.hashed_u, hashed_v, proof.masked_values);
    const vole::ElementBytes a0 = prover.check_gates(second, proof);
    tamper(3, second, proof);
    const auto third = [&] { return vole::third_challenge(second, a0, proof.a1, proof.counter); };
    while (!likes(parameters, third())) ++proof.counter;
    prover.open(third(), proof);
    return proof;
  }

  [[nodiscard]] bool passes(const circuit::Circuit& circuit, const circuit::Assignment& values,
                            ByteView output) const {
    return vole::verify(parameters, circuit, output, {}, prove(circuit, values), compute);
  }
};

inline Bytes vole_bytes(const vole::Proof& proof) {
  Writer out;
  write_fields(out, proof, vole::kSuiteParameters, circuit::Shape{});
  return out.finish();
}

// Takes a and b, has that many gates a·b, and outputs a.
inline circuit::Circuit repeated_gate(std::size_t gates) {
  constexpr std::uint32_t kAtOnce = 1024;
  circuit::Builder builder;
  const circuit::Wires inputs = builder.input(2);
  const circuit::Wires copies = builder.fresh(kAtOnce);
  const circuit::Wires products = builder.fresh(kAtOnce);
  for (std::uint32_t i = 0; i < kAtOnce; ++i) builder.set_copy(copies[i], inputs[1]);
  for (std::size_t done = 0; done < gates; done += kAtOnce) {
    const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(kAtOnce, gates - done));
    builder.set_weighted_sums(products.part(0, count), inputs[0], copies.part(0, count));
  }
  builder.output(inputs[0]);
  return builder.finish();
}

// Of a circuit that takes two bits, with a = 1 and b = 0.
inline circuit::Assignment on_one_and_zero(const circuit::Circuit& circuit) {
  BitString witness;
  witness.append(Bytes{0x80}, 0, 2);
  return circuit::evaluate(circuit, witness, Kernels::best());
}

}  // namespace oneof::testing
