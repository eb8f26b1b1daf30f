// Dishonest provers, at parameters so small that every challenge can be tried.
#include <cmath>

#include "core/circuit/builder.hpp"
#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"
#include "core/zkboo/zkboo.hpp"
#include "tests/core/one_gate.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

struct FalseClaim {
  FalseClaim() {
    witness.append(Bytes{0x80}, 0, 2);
    values = circuit::evaluate(circuit, witness, Kernels::best());
  }

  circuit::Circuit circuit = one_gate_circuit();
  BitString witness;
  circuit::Assignment values;
  Bytes claimed{0x80};
};

// Commits to every execution so that it holds if `guess` turns out to be the hidden party.
class KkwCheater {
 public:
  using Tamper = std::function<void(std::size_t execution, kkw::OpenedExecution&)>;

  KkwCheater(const kkw::Parameters& parameters, const FalseClaim& claim, std::size_t guess,
             Tamper tamper)
      : parameters_(parameters), claim_(claim), tamper_(std::move(tamper)), committed_(parameters) {
    for (std::size_t j = 0; j < parameters.executions; ++j) {
      const kkw::Commitments one =
          opened_by({{j}, {guess}}, {parameters.parties, parameters.executions, 1});
      committed_.preprocessing[j] = one.preprocessing[j];
      committed_.online[j] = one.online[j];
    }
  }

  // Commits as an honest prover would, to the honest values.
  KkwCheater(const kkw::Parameters& parameters, const FalseClaim& claim)
      : parameters_(parameters),
        claim_(claim),
        tamper_([](std::size_t, kkw::OpenedExecution&) {}),
        committed_(parameters) {
    kkw::Prover prover(parameters, claim.circuit, {}, {1});
    prover.commit(claim.values);
    committed_ = prover.commitments();
  }

  // Over all challenges that open one execution, or two.
  [[nodiscard]] std::size_t passes() const {
    const auto [n, m, tau] = parameters_;
    std::size_t count = 0;
    for (std::size_t i = 0; i < (tau == 1 ? m * n : m * n * m * n); ++i) {
      kkw::Challenge challenge{{i % m, i / (m * n) % m}, {i / m % n, i / (m * n * m)}};
      if (tau == 2 && challenge.executions[0] >= challenge.executions[1]) continue;
      challenge.executions.resize(tau);
      const kkw::Commitments seen = opened_by(challenge, parameters_);
      const auto fits = [&](std::size_t j) { return seen.online[j] == committed_.online[j]; };
      if (seen.preprocessing == committed_.preprocessing &&
          std::ranges::all_of(challenge.executions, fits))
        ++count;
    }
    return count;
  }

 private:
  // What the product's verifier makes of the answer to a challenge.
  [[nodiscard]] kkw::Commitments opened_by(const kkw::Challenge& challenge,
                                           const kkw::Parameters& parameters) const {
    kkw::Prover prover(parameters, claim_.circuit, {}, {1});
    kkw::Proof proof;
    proof.master_seeds = prover.master_seeds_but(challenge.executions);
    proof.openings = prover.open(claim_.values, challenge);
    for (std::size_t i = 0; i < proof.openings.size(); ++i)
      tamper_(challenge.executions[i], proof.openings[i]);
    return kkw::recompute(parameters, claim_.circuit, claim_.claimed, challenge, proof, {1})
        .value();
  }

  kkw::Parameters parameters_;
  const FalseClaim& claim_;
  Tamper tamper_;
  kkw::Commitments committed_;
};

void falsify_gate(std::size_t /*execution*/, kkw::OpenedExecution& opening) {
  xor_bit(opening.masked_gates, 0, 1);
}

// The first `spoiled` executions hide the false gate behind a bad correction.
KkwCheater::Tamper with_bad_corrections(std::size_t spoiled) {
  return [spoiled](std::size_t execution, kkw::OpenedExecution& opening) {
    falsify_gate(execution, opening);
    if (execution < spoiled) xor_bit(opening.corrections, 0, 1);
  };
}

TEST_CASE("soundness: a KKW cheater passes for one hidden party in n") {
  FalseClaim claim;
  for (const std::size_t n : {2U, 8U, 64U, 128U}) {
    const kkw::Parameters parameters{n, 2, 1};
    CAPTURE(n);
    // Of the 2 n challenges. A wrong witness, run honestly:
    CHECK(KkwCheater(parameters, claim).passes() == 2);
    for (const std::size_t guess : {std::size_t{0}, n / 2, n - 1}) {
      // One party's wrong output share, and one falsified gate:
      CHECK(KkwCheater(parameters, claim, guess, [](std::size_t, kkw::OpenedExecution&) {
            }).passes() == 2);
      CHECK(KkwCheater(parameters, claim, guess, falsify_gate).passes() == 2);
    }
  }
  claim.claimed = {0};
  CHECK(KkwCheater({8, 2, 1}, claim).passes() == 16);
}

TEST_CASE("soundness: bad corrections pass as often as equation (1) says") {
  const FalseClaim claim;
  const kkw::Parameters parameters{.parties = 4, .executions = 5, .opened = 2};
  const auto passes = [&](std::size_t spoiled) {
    return KkwCheater(parameters, claim, 1, with_bad_corrections(spoiled)).passes();
  };
  // 10 pairs of executions and 16 pairs of parties.
  CHECK(passes(0) == 10 * 1);
  CHECK(passes(1) == 4 * 4);
  CHECK(passes(2) == 1 * 16);
  CHECK(passes(3) == 0);
  CHECK(parameters.soundness_bits() == doctest::Approx(std::log2(160.0 / 16)));
}

TEST_CASE("soundness: a ZKBoo cheater passes two challenges in three") {
  const FalseClaim claim;
  const auto prover = [&](std::size_t repetitions) {
    return zkboo::Prover(repetitions, claim.circuit, claim.witness.bytes(), {}, {}, {1});
  };
  using Responses = std::vector<zkboo::Response>;
  const auto opened_by = [&](const std::vector<std::size_t>& challenge,
                             const Responses& responses) {
    return zkboo::recompute(claim.circuit, claim.claimed, {}, challenge, responses, {1}).value();
  };

  // A wrong witness, run honestly, has output shares that add up wrongly whatever is opened.
  for (std::size_t e = 0; e < 3; ++e)
    CHECK(opened_by({e}, prover(1).respond({{e}})) != prover(1).commitments());

  for (std::size_t liar = 0; liar < 3; ++liar) {
    // A wrong output share passes only while its party is hidden: in 1 of 9 for two repetitions.
    std::vector<zkboo::Commitment> committed = prover(2).commitments();
    for (zkboo::Commitment& commitment : committed) xor_bit(commitment.outputs[liar], 0, 1);
    std::size_t passes = 0;
    for (std::size_t i = 0; i < 9; ++i) {
      const std::vector<std::size_t> challenge{i % 3, i / 3};
      if (opened_by(challenge, prover(2).respond(challenge)) == committed) ++passes;
    }
    CHECK(passes == 1);

    // A falsified gate is caught only when its party's gates are recomputed: it passes 4 of 9.
    const auto falsified = [&](const std::vector<std::size_t>& challenge) {
      Responses responses = prover(2).respond(challenge);
      for (std::size_t r = 0; r < 2; ++r) {
        if ((challenge[r] + 1) % 3 == liar) xor_bit(responses[r].gates, 0, 1);
        if ((challenge[r] + 2) % 3 == liar)
          responses[r].hidden_commitment = committed[r].views[liar];
      }
      return opened_by(challenge, responses);
    };
    committed = falsified({(liar + 2) % 3, (liar + 2) % 3});
    passes = 0;
    for (std::size_t i = 0; i < 9; ++i) passes += falsified({i % 3, i / 3}) == committed ? 1U : 0U;
    CHECK(passes == 4);
  }
}

}  // namespace
}  // namespace oneof::testing
