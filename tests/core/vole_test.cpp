// Honest VOLE proofs, and their form.
#include <set>

#include "tests/core/random_circuit.hpp"
#include "tests/core/vole_steps.hpp"

namespace oneof::testing {
namespace {

vole::Proof decode_vole(ByteView bytes, const vole::Parameters& parameters,
                        const circuit::Shape& shape) {
  Reader in(bytes);
  auto proof = read_fields<vole::Proof>(in, parameters, shape);
  in.expect_end();
  return proof;
}

TEST_CASE("vole: random circuits are proven, at any parameters") {
  const std::vector<vole::Parameters> choices{{1, 1, 0}, {3, 2, 1},  {255, 1, 1},
                                              {2, 7, 3}, {1, 12, 0}, kQuickVole};
  for (std::uint32_t seed = 0; seed < 18; ++seed) {
    const vole::Parameters& parameters = choices[seed % choices.size()];
    const RandomCircuit sample(seed, 15 * seed);
    const Digest statement = digest_of("statement");
    const Bytes bytes =
        vole_bytes(vole::prove(parameters, sample.circuit, sample.values(), statement, {}, {}));
    CHECK(bytes.size() == vole::Proof::size(parameters, sample.circuit.shape));
    const vole::Proof proof = decode_vole(bytes, parameters, sample.circuit.shape);
    CHECK(vole::verify(parameters, sample.circuit, sample.output, statement, proof, {}));
    CHECK(!vole::verify(parameters, sample.circuit, sample.output, {}, proof, {}));
  }
}

TEST_CASE("vole: a circuit may have no witness, gate or output") {
  const circuit::Circuit empty;
  CHECK(VoleSteps().passes(empty, {}, {}));
}

// A change here breaks every stored proof: it needs a new suite, not a new digest.
TEST_CASE("vole: the suite's proof is frozen, whatever the threads and kernels") {
  static_assert(vole::kSuiteParameters.soundness_bits() == 255);
  const RandomCircuit sample(1);
  const Digest statement = digest_of("statement");
  unsigned threads = 1;
  for (const Kernels& kernels : all_kernels()) {
    const Compute compute{threads++, kernels};
    const vole::Proof proof = vole::prove(vole::kSuiteParameters, sample.circuit, sample.values(),
                                          statement, {}, compute);
    CHECK(to_hex(sha256(vole_bytes(proof))).substr(0, 16) == "7270d97a151a46c2");
    CHECK(vole::verify(vole::kSuiteParameters, sample.circuit, sample.output, statement, proof,
                       compute));
  }
}

TEST_CASE("vole: a proof of many bands and pieces is the same whatever the threads and kernels") {
  const circuit::Circuit circuit = repeated_gate(70'001);
  const circuit::Assignment values = on_one_and_zero(circuit);
  const Bytes expected = vole_bytes(vole::prove(kQuickVole, circuit, values, {}, {}, {1}));
  unsigned threads = 4;
  for (const Kernels& kernels : all_kernels()) {
    const Compute compute{threads--, kernels};
    const vole::Proof proof = vole::prove(kQuickVole, circuit, values, {}, {}, compute);
    CHECK(vole_bytes(proof) == expected);
    CHECK(vole::verify(kQuickVole, circuit, values.output, {}, proof, compute));
  }
}

TEST_CASE("vole: a change to any byte of a proof is refused") {
  const vole::Parameters parameters{.trees = 3, .depth = 2, .grinding_bits = 1};
  const RandomCircuit sample(2, 8);
  const Bytes bytes =
      vole_bytes(vole::prove(parameters, sample.circuit, sample.values(), {}, {}, {1}));
  const auto is_valid = [&](ByteView file) {
    bool valid = false;
    const auto error = error_of([&] {
      valid = vole::verify(parameters, sample.circuit, sample.output, {},
                           decode_vole(file, parameters, sample.circuit.shape), {1});
    });
    CHECK((!error || error == ErrorCode::kMalformed));
    return valid;
  };
  CHECK(is_valid(bytes));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    Bytes changed = bytes;
    xor_bit(changed, 8 * i + i % 8, 1);
    CHECK(!is_valid(changed));
    CHECK(!is_valid(ByteView(bytes).first(i)));
  }
}

// The prover hashes the bad part as it is, so only the check of its form can refuse it.
TEST_CASE("vole: a part of the wrong size or with an unused bit set is refused") {
  const circuit::Circuit circuit = repeated_gate(1);
  const circuit::Assignment values = on_one_and_zero(circuit);
  const auto passes_with = [&](unsigned when, void (*change)(vole::Proof&)) {
    const auto tamper = [&](unsigned step, const Digest&, vole::Proof& proof) {
      if (step == when) change(proof);
    };
    return VoleSteps{.tamper = tamper}.passes(circuit, values, values.output);
  };
  CHECK(passes_with(1, [](vole::Proof&) {}));
  CHECK(!passes_with(1, [](vole::Proof& p) { p.corrections.push_back(p.corrections[0]); }));
  CHECK(!passes_with(1, [](vole::Proof& p) { p.corrections.pop_back(); }));
  CHECK(!passes_with(1, [](vole::Proof& p) { p.corrections.back().push_back(0); }));
  CHECK(!passes_with(1, [](vole::Proof& p) { p.corrections.back().clear(); }));
  CHECK(!passes_with(1, [](vole::Proof& p) { p.corrections.back().back() |= 1; }));
  CHECK(!passes_with(2, [](vole::Proof& p) { p.hashed_u.push_back(0); }));
  CHECK(!passes_with(2, [](vole::Proof& p) { p.hashed_u.pop_back(); }));
  CHECK(!passes_with(2, [](vole::Proof& p) { p.masked_values.push_back(0); }));
  CHECK(!passes_with(2, [](vole::Proof& p) { p.masked_values.clear(); }));
  CHECK(!passes_with(2, [](vole::Proof& p) { p.masked_values.back() |= 1; }));

  const vole::Proof honest = VoleSteps().prove(circuit, values);
  for (const bool longer : {false, true}) {
    const auto resize = [longer](auto& list) { list.resize(list.size() - 1 + (longer ? 2 : 0)); };
    vole::Proof proof = honest;
    resize(proof.seeds);
    CHECK(!vole::verify(kQuickVole, circuit, values.output, {}, proof, {1}));
    proof = honest;
    resize(proof.hidden_commitments);
    CHECK(!vole::verify(kQuickVole, circuit, values.output, {}, proof, {1}));
  }
  for (const Bytes& output : {Bytes{}, Bytes{0x80, 0}, Bytes{0x81}}) {
    CHECK(!vole::verify(kQuickVole, circuit, output, {}, honest, {1}));
  }
}

TEST_CASE("vole: the coins depend on the entropy, the statement, the witness and the parameters") {
  const auto entropy = Random(3).value<Entropy>();
  const std::vector<vole::Coins> all{vole::Coins::derive({3, 2, 1}, {}, {}, {}),
                                     vole::Coins::derive({3, 2, 1}, entropy, {}, {}),
                                     vole::Coins::derive({3, 2, 1}, {}, digest_of("other"), {}),
                                     vole::Coins::derive({3, 2, 1}, {}, {}, Bytes{0}),
                                     vole::Coins::derive({4, 2, 1}, {}, {}, {}),
                                     vole::Coins::derive({3, 3, 1}, {}, {}, {}),
                                     vole::Coins::derive({3, 2, 2}, {}, {}, {})};
  std::set<std::string> distinct;
  for (const vole::Coins& coins : all) {
    distinct.insert({to_hex(coins.salt), to_hex(coins.roots_key)});
  }
  CHECK(distinct.size() == 2 * all.size());
}

TEST_CASE("vole: a prover answers each challenge once, and in order") {
  const circuit::Circuit circuit = repeated_gate(1);
  const circuit::Assignment values = on_one_and_zero(circuit);
  vole::Prover prover(kQuickVole, circuit, {}, {1});
  vole::Proof proof;
  CHECK_ERROR(kUsage, prover.open({}, proof));
  prover.commit(proof);
  CHECK_ERROR(kUsage, prover.commit(proof));
  prover.show_consistency({}, values, proof);
  CHECK_ERROR(kUsage, prover.show_consistency({}, values, proof));
  prover.check_gates({}, proof);
  CHECK_ERROR(kUsage, prover.check_gates({}, proof));
  prover.open({}, proof);
  CHECK_ERROR(kUsage, prover.open({}, proof));
}

TEST_CASE("vole: parameters and circuits out of range are refused") {
  circuit::Circuit circuit;
  for (const vole::Parameters parameters :
       {vole::Parameters{0, 1, 0}, {1, 0, 0}, {1, 13, 0}, {32, 8, 0}, {25, 10, 7}, {1, 1, 17}}) {
    CHECK_ERROR(kUsage, vole::prove(parameters, circuit, {}, {}, {}, {}));
    CHECK_ERROR(kUsage, vole::verify(parameters, circuit, {}, {}, {}, {}));
  }
  for (const circuit::Shape shape :
       {circuit::Shape{0, vole::kMaxRows - 527, 0}, circuit::Shape{0, 0, vole::kMaxRows + 1}}) {
    circuit.shape = shape;
    CHECK_ERROR(kOverLimit, vole::prove(kQuickVole, circuit, {}, {}, {}, {}));
    CHECK_ERROR(kOverLimit, vole::verify(kQuickVole, circuit, {}, {}, {}, {}));
  }
}

}  // namespace
}  // namespace oneof::testing
