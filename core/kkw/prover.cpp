#include "core/kkw/prover.hpp"

#include "core/hash/transcript.hpp"
#include "oneof/error.hpp"

namespace oneof::kkw {

Coins Coins::derive(const Parameters& parameters, const Entropy& entropy, const Digest& statement,
                    ByteView witness) {
  const auto draw = [&](std::string_view use) {
    return Transcript("kkw coins")
        .add("entropy", entropy)
        .add("witness", witness)
        .add("statement", statement)
        .add("parties", parameters.parties)
        .add("executions", parameters.executions)
        .add("opened", parameters.opened)
        .add("use", bytes_of(use))
        .finish<Secret<Seed>>();
  };
  // The salt is published, and is a hash of 256 fresh bits.
  return {declassified(Salt::from(draw("salt"))), draw("root"), draw("blinders")};
}

Prover::Prover(const Parameters& parameters, const circuit::Circuit& circuit,
               const circuit::Assignment& values, const Coins& coins, const Compute& compute)
    : setting_{parameters, circuit, Domain(coins.salt, compute.kernels)},
      threads_(compute.threads),
      values_(values),
      salt_(coins.salt),
      commitments_(parameters) {
  parameters.validate();
  draw_blinders(coins.blinding_key);
  master_tree_.emplace(setting_.domain, StreamUse::kMasterTree, parameters.executions, 1);
  master_tree_->plant(0, coins.root);
  master_tree_->grow();

  std::vector<Execution> executions(parameters.executions);
  for (std::size_t j = 0; j < executions.size(); ++j) {
    executions[j] = {.index = j, .master_seed = &master_tree_->leaves(0)[j]};
  }
  const auto batches = batches_of(executions, kernels::kLaneBits, threads_);
  share_jobs(threads_, batches.size(), [&](Jobs& jobs) {
    Tapes tapes(setting_);
    Simulator simulator(setting_);
    while (const auto job = jobs.next()) {
      tapes.deal(batches[*job], Tapes::Folding::kWithShares);
      simulator.simulate(tapes, values, blinders_, commitments_);
    }
  });
  online_tree_.emplace(setting_.domain, commitments_.online);
}

Proof Prover::respond(const Challenge& challenge) && {
  if (!master_tree_) throw Error(ErrorCode::kUsage, "a prover answers only one challenge");
  const auto nodes = cover(setting_.parameters.executions, challenge.executions);
  Proof proof{.salt = salt_,
              .challenge = {},
              .master_seeds = master_tree_->reveal(0, nodes),
              .online_hashes = online_tree_->reveal(nodes),
              .openings = open(challenge)};
  master_tree_.reset();
  return proof;
}

// From a key of their own: were they tied to the seeds, whoever learned a member's secret key
// could recompute an online commitment and so test whether that member signed.
void Prover::draw_blinders(const Seed& key) {
  blinders_.resize(setting_.parameters.executions);
  CounterBlock counter;
  setting_.domain.set_counter(counter, StreamUse::kBlinder, 0, 0);
  const ByteSpan stream = writable_bytes_of(blinders_);
  setting_.domain.kernels().aes->fold({key.data(), counter.data(), 1},
                                      {stream.size(), stream.data(), 0, nullptr, 0});
}

// Running the few opened executions again is cheaper than having stored all of them.
std::vector<Opening> Prover::open(const Challenge& challenge) const {
  std::vector<Execution> executions;
  std::vector<Opening> openings(challenge.executions.size());
  for (const std::size_t j : challenge.executions) {
    executions.push_back({.index = j, .master_seed = &master_tree_->leaves(0)[j]});
  }
  const auto batches = batches_of(executions, kernels::kSliceBits, std::min(threads_, 2U));
  share_jobs(threads_, batches.size(), [&](Jobs& jobs) {
    Tapes tapes(setting_);
    Simulator simulator(setting_);
    Parties parties(setting_);
    while (const auto job = jobs.next()) {
      const auto batch = batches[*job];
      const auto first = static_cast<std::size_t>(batch.data() - executions.data());
      tapes.deal(batch, Tapes::Folding::kTotalOnly);
      simulator.open(tapes, values_, std::span(openings).subspan(first, batch.size()));
      for (std::size_t i = first; i < first + batch.size(); ++i) {
        const std::size_t hidden = challenge.hidden_parties[i];
        parties.grow({&executions[i], 1});
        openings[i].party_seeds =
            parties.seeds().reveal(0, cover(setting_.parameters.parties, {&hidden, 1}));
        openings[i].hidden_commitment = parties.commitment(0, hidden);
        openings[i].blinder = blinders_[executions[i].index];
      }
    }
  });
  return openings;
}

Proof prove(const Parameters& parameters, const circuit::Circuit& circuit,
            const circuit::Assignment& values, const Digest& statement, const Entropy& entropy,
            const Compute& compute) {
  const Coins coins = Coins::derive(parameters, entropy, statement, values.witness);
  Prover prover(parameters, circuit, values, coins, compute);
  // The challenge is published, and hashes only hiding commitments.
  const Digest digest = declassified(challenge_digest(
      parameters, statement, coins.salt, prover.commitments().preprocessing, prover.online_root()));
  Proof proof = std::move(prover).respond(expand_challenge(parameters, digest));
  proof.challenge = digest;
  return proof;
}

}  // namespace oneof::kkw
