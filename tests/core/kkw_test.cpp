#include <cmath>
#include <set>

#include "core/base/binary_fields.hpp"
#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"
#include "tests/core/random_circuit.hpp"

namespace oneof::testing {
namespace {

constexpr kkw::Parameters kQuick{.parties = 8, .executions = 75, .opened = 36};

Bytes encoding_of(const kkw::Proof& proof) {
  Writer out;
  write_fields(out, proof, kkw::Parameters{}, circuit::Shape{});
  return out.finish();
}

// Equation (1) of the paper, as it stands there.
double soundness_by_equation(const kkw::Parameters& parameters) {
  const auto log_choose = [](std::size_t from, std::size_t taken) {
    double sum = 0;
    for (std::size_t i = 1; i <= from - taken; ++i) sum += std::log2(double(taken + i) / double(i));
    return sum;
  };
  const auto [n, m, tau] = parameters;
  double error = -1e9;
  for (std::size_t k = m - tau; k <= m; ++k) {
    error = std::max(error, log_choose(k, m - tau) - log_choose(m, m - tau) -
                                double(k + tau - m) * std::log2(n));
  }
  return -error;
}

TEST_CASE("core: every entry of the paper's Table 1 has its soundness") {
  for (const auto& [table, bits] :
       {std::pair(kkw::kSound128, 128), std::pair(kkw::kSound256, 256)}) {
    for (const kkw::Parameters& parameters : table) {
      CAPTURE(parameters.executions);
      CHECK(soundness_by_equation(parameters) >= bits);
      CHECK(parameters.soundness_bits() == doctest::Approx(soundness_by_equation(parameters)));
    }
  }
  CHECK(soundness_by_equation({64, 1662, 44}) == doctest::Approx(256.01).epsilon(0.0001));
  CHECK(soundness_by_equation({64, 1662, 43}) < 256);
}

TEST_CASE("core: impossible KKW parameters are refused") {
  for (const kkw::Parameters& parameters : std::to_array<kkw::Parameters>(
           {{1, 4, 2}, {3, 4, 2}, {256, 4, 2}, {4, 4, 0}, {4, 4, 5}, {4, 4097, 2}})) {
    CHECK_ERROR(kUsage, parameters.validate());
  }
}

TEST_CASE("core: a cover is exactly the other leaves, with no empty node") {
  using Nodes = std::vector<std::size_t>;
  CHECK(cover(8, Nodes{2}) == Nodes{3, 4, 11});
  CHECK(cover(5, Nodes{4}) == Nodes{2});
  CHECK(cover(5, Nodes{0, 3}) == Nodes{3, 9, 10});
  CHECK(cover(2, Nodes{0, 1}).empty());
}

TEST_CASE("core: a challenge opens distinct executions and reaches every party") {
  std::set<std::size_t> executions;
  std::set<std::size_t> parties;
  for (int i = 0; i < 20; ++i) {
    const kkw::Challenge challenge = kkw::expand_challenge(kQuick, digest_of(std::to_string(i)));
    CHECK(std::set(challenge.executions.begin(), challenge.executions.end()).size() ==
          kQuick.opened);
    executions.insert(challenge.executions.begin(), challenge.executions.end());
    parties.insert(challenge.hidden_parties.begin(), challenge.hidden_parties.end());
  }
  CHECK(executions.size() == kQuick.executions);
  CHECK(parties.size() == kQuick.parties);
}

TEST_CASE("core: KKW proves random circuits at every setting of Table 1") {
  std::uint64_t seed = 0;
  for (const auto& table : {kkw::kSound128, kkw::kSound256}) {
    for (const kkw::Parameters& parameters : table) {
      RandomCircuit sample(++seed);
      const Digest statement = digest_of("statement");
      const Bytes file =
          encoding_of(kkw::prove(parameters, sample.circuit, sample.values(), statement, {}, {}));
      Reader in(file);
      const auto proof = read_fields<kkw::Proof>(in, parameters, sample.circuit.shape);
      in.expect_end();
      CHECK(kkw::verify(parameters, sample.circuit, sample.output, statement, proof, {}));
      CHECK(!kkw::verify(parameters, sample.circuit, sample.output, digest_of("other"), proof, {}));
      xor_bit(sample.output, seed, 1);
      CHECK(!kkw::verify(parameters, sample.circuit, sample.output, statement, proof, {}));
    }
  }
}

TEST_CASE("core: KKW refuses a proof whose parts have the wrong sizes") {
  const RandomCircuit sample(1);
  const kkw::Proof proof = kkw::prove(kQuick, sample.circuit, sample.values(), {}, {}, {});
  const auto passes_with = [&](const std::function<void(kkw::Proof&)>& change) {
    kkw::Proof changed = proof;
    change(changed);
    return kkw::verify(kQuick, sample.circuit, sample.output, {}, changed, {});
  };
  CHECK(passes_with([](kkw::Proof&) {}));
  CHECK(!passes_with([](kkw::Proof& p) { p.master_seeds.emplace_back(); }));
  CHECK(!passes_with([](kkw::Proof& p) { p.online_hashes.emplace_back(); }));
  CHECK(!passes_with([](kkw::Proof& p) { p.openings.push_back(p.openings[0]); }));
  CHECK(!passes_with([](kkw::Proof& p) { p.openings[1].party_seeds.emplace_back(); }));
  CHECK(!passes_with([](kkw::Proof& p) { p.openings[1].masked_witness.emplace_back(); }));
  CHECK(!passes_with([](kkw::Proof& p) { p.openings[1].masked_gates.emplace_back(); }));
  CHECK(!passes_with([](kkw::Proof& p) { p.openings[1].corrections.emplace_back(); }));
  Bytes longer = sample.output;
  longer.push_back(0);
  CHECK(!kkw::verify(kQuick, sample.circuit, longer, {}, proof, {}));
}

TEST_CASE("core: every bit of a KKW proof is bound") {
  const kkw::Parameters parameters{.parties = 4, .executions = 37, .opened = 2};
  const RandomCircuit sample(3, 12);
  const Bytes file =
      encoding_of(kkw::prove(parameters, sample.circuit, sample.values(), {}, {}, {}));
  std::size_t accepted = 0;
  for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
    Bytes changed = file;
    xor_bit(changed, bit, 1);
    error_of([&] {
      Reader in(changed);
      const auto proof = read_fields<kkw::Proof>(in, parameters, sample.circuit.shape);
      if (kkw::verify(parameters, sample.circuit, sample.output, {}, proof, {1})) ++accepted;
    });
  }
  CHECK(accepted == 0);
}

TEST_CASE("core: the prover's coins change with each of their inputs") {
  Random random(1);
  const auto entropy = random.value<Entropy>();
  std::set<Bytes> seen;
  for (const kkw::Coins& coins : {kkw::Coins::derive(kQuick, entropy, {}, Bytes{0}),
                                  kkw::Coins::derive(kQuick, {}, {}, Bytes{0}),
                                  kkw::Coins::derive(kQuick, entropy, digest_of("other"), Bytes{0}),
                                  kkw::Coins::derive(kQuick, entropy, {}, Bytes{1}),
                                  kkw::Coins::derive({4, 75, 36}, entropy, {}, Bytes{0}),
                                  kkw::Coins::derive({8, 76, 36}, entropy, {}, Bytes{0}),
                                  kkw::Coins::derive({8, 75, 35}, entropy, {}, Bytes{0})}) {
    for (const ByteView value :
         {ByteView(coins.salt), ByteView(coins.root), ByteView(coins.blinding_key)}) {
      CHECK(seen.emplace(value.begin(), value.end()).second);
    }
  }
}

}  // namespace
}  // namespace oneof::testing
