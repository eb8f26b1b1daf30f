// An attacker who holds every member's secret key tries to name the signer.
#include <cmath>

#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

constexpr kkw::Parameters kParameters = kkw::kSuiteParameters;

struct Scene {
  KnownRing known{4};
  ring::Signature blank{known.ring.summary(), 2, {}, {}, {}};
  systems::Statement claim = ring::statement_of(blank, known.ring);

  [[nodiscard]] circuit::Assignment values_of(std::size_t member) const {
    return circuit::evaluate(claim.circuit, ring::witness_of(known.keys[member], known.ring, 2),
                             Kernels::best());
  }

  // The commitments of the given executions, had `member` signed with `blinder` in all of them.
  void simulate(const Salt& salt, std::span<const kkw::Execution> executions, std::size_t member,
                const kkw::Blinder& blinder, kkw::Commitments& out) const {
    const kkw::Setting setting{kParameters, claim.circuit, Domain(salt, Kernels::best())};
    const circuit::Assignment values = values_of(member);
    kkw::Tapes tapes(setting);
    kkw::Simulator simulator(setting);
    const kkw::Lanes lanes = kkw::Lanes::with_shares(setting.parameters);
    for (const auto batch : kkw::batches_of(executions, lanes.capacity(), 1)) {
      tapes.deal(batch, lanes);
      simulator.simulate(tapes, values, std::vector(kParameters.executions, blinder), out);
    }
  }

  // The paper's variant: a constant blinder is as good as none.
  [[nodiscard]] kkw::Proof prove_without_blinders(std::size_t signer) const {
    const Domain domain({}, Kernels::best());
    SeedForest masters(domain, StreamUse::kMasterTree, kParameters.executions, 1);
    const Seed root;
    masters.plant(0, root);
    masters.grow();
    std::vector<kkw::Execution> all;
    for (std::size_t j = 0; j < kParameters.executions; ++j)
      all.push_back({j, &masters.leaves(0)[j]});
    kkw::Commitments commitments(kParameters);
    simulate({}, all, signer, {}, commitments);

    const kkw::HashTree online(domain, commitments.online);
    const Digest digest = kkw::challenge_digest(kParameters, claim.digest, {},
                                                commitments.preprocessing, online.root());
    const kkw::Challenge challenge = kkw::expand_challenge(kParameters, digest);
    kkw::Prover prover(kParameters, claim.circuit, {}, {});
    kkw::Proof proof{{},
                     digest,
                     prover.master_seeds_but(challenge.executions),
                     online.reveal(cover(kParameters.executions, challenge.executions)),
                     prover.open(values_of(signer), challenge)};
    for (kkw::OpenedExecution& opening : proof.openings) opening.blinder = {};
    return proof;
  }

  // A proof shows both the seed and the online commitment of a neighbour of each opened execution.
  // Tries no blinder, one that the proof shows, and the execution's seed.
  [[nodiscard]] std::vector<std::size_t> suspects(const kkw::Proof& proof) const {
    const auto nodes = cover(kParameters.executions,
                             kkw::expand_challenge(kParameters, proof.challenge).executions);
    const std::size_t width = std::bit_ceil(kParameters.executions);
    REQUIRE(nodes.back() >= width);
    const kkw::Execution neighbour{nodes.back() - width, &proof.master_seeds.back()};
    std::vector<std::size_t> found;
    for (std::size_t member = 0; member < known.keys.size(); ++member) {
      for (const auto& blinder : {kkw::Blinder{}, proof.openings.back().blinder,
                                  kkw::Blinder::from(proof.master_seeds.back())}) {
        kkw::Commitments guess(kParameters);
        simulate(proof.salt, {&neighbour, 1}, member, blinder, guess);
        if (guess.online[neighbour.index] != proof.online_hashes.back()) continue;
        found.push_back(member);
        break;
      }
    }
    return found;
  }
};

TEST_CASE("anonymity: all secret keys name the signer without blinders, and not with them") {
  const Scene scene;
  for (std::size_t signer = 0; signer < 4; ++signer) {
    const kkw::Proof weakened = scene.prove_without_blinders(signer);
    CHECK(scene.claim.is_proven_by({weakened}, {}));
    CHECK(scene.suspects(weakened) == std::vector{signer});
    CHECK(scene
              .suspects(kkw_of(ring::sign(scene.known.keys[signer], scene.known.ring, {},
                                          ring::Form::kCompact, {})
                                   .proof))
              .empty());
  }
}

TEST_CASE("anonymity: signatures by different members have the same lengths and byte statistics") {
  constexpr std::size_t kSignatures = 16;
  const KnownRing known(4);
  Random random(1);
  std::array<double, 2> mean_length{};
  for (const std::size_t member : {0U, 3U}) {
    std::array<double, 256> counts{};
    std::vector<std::size_t> ones(258);
    double total = 0;
    for (std::size_t i = 0; i < kSignatures; ++i) {
      const auto signature = ring::sign(known.keys[member], known.ring, {}, ring::Form::kCompact,
                                        {}, random.value<Entropy>());
      const Bytes file = signature.encode();
      // But for the challenge's tree nodes, the length is a constant.
      CHECK(file.size() - 64 * kkw_of(signature.proof).master_seeds.size() == 32'074);
      mean_length[member / 3] += static_cast<double>(file.size()) / kSignatures;
      for (const kkw::OpenedExecution& opening : kkw_of(signature.proof).openings) {
        for (std::size_t bit = 0; bit < ones.size(); ++bit)
          ones[bit] += bit_at(opening.masked_witness, bit);
        for (const Bytes* part :
             {&opening.masked_witness, &opening.masked_gates, &opening.corrections}) {
          for (const std::uint8_t byte : ByteView(*part).first(part->size() - 1)) ++counts[byte];
          total += static_cast<double>(part->size() - 1);
        }
      }
    }
    // All bounds are five standard deviations.
    double chi_square = 0;
    for (const double count : counts)
      chi_square += std::pow(count - total / 256, 2) / (total / 256);
    CHECK(std::abs(chi_square - 255) < 5 * std::sqrt(2 * 255.0));
    constexpr double kOpenings = kSignatures * kParameters.opened;
    for (const std::size_t count : ones)
      CHECK(std::abs(static_cast<double>(count) - kOpenings / 2) < 2.5 * std::sqrt(kOpenings));
  }
  CHECK(std::abs(mean_length[0] - mean_length[1]) < 800);
}

// It takes a few minutes, so it runs only when asked for with --no-skip.
TEST_CASE("long: a compact signature is refused with any one of its bytes changed" *
          doctest::skip()) {
  const KnownRing known(2);
  const Bytes file = ring::sign(known.keys[0], known.ring, {}, ring::Form::kCompact, {}).encode();
  std::atomic<std::size_t> refused = 0;
  share_jobs(available_cores(), file.size(), [&](Jobs& jobs) {
    while (const auto at = jobs.next()) {
      Bytes changed = file;
      changed[*at] ^= static_cast<std::uint8_t>(1U << *at % 8);
      Verdict verdict = Verdict::kInvalidProof;
      error_of([&] {
        verdict = ring::verify(formats::decode<ring::Signature>(changed), {}, known.ring, {}, {1});
      });
      if (verdict != Verdict::kValid) ++refused;
    }
  });
  MESSAGE("bytes: ", file.size());
  CHECK(refused == file.size());
}

}  // namespace
}  // namespace oneof::testing
