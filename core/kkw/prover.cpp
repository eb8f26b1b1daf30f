#include "core/kkw/prover.hpp"

#include <utility>

#include "core/hash/hedged.hpp"
#include "oneof/error.hpp"

namespace oneof::kkw {

// Spec 4.7.
Coins Coins::derive(const Parameters& parameters, const Entropy& entropy, const Digest& statement,
                    ByteView witness) {
  HedgedCoins coins("kkw coins", entropy, witness);
  coins.bind("statement", statement);
  coins.bind("parties", parameters.parties);
  coins.bind("executions", parameters.executions);
  coins.bind("opened", parameters.opened);
  return {coins.salt(), coins.draw("root"), coins.draw("blinders")};
}

Prover::Prover(const Parameters& parameters, const circuit::Circuit& circuit, const Coins& coins,
               const Compute& compute)
    : setting_{parameters.validate(), circuit, Domain(coins.salt, compute.kernels)},
      threads_(affordable_threads(compute.threads, setting_.workspace_bytes())),
      salt_(coins.salt),
      master_tree_(setting_.domain, StreamUse::kMasterTree, parameters.executions, 1),
      blinders_(parameters.executions),
      commitments_(parameters) {
  // The blinders have a key of their own. If they followed from the seeds, whoever learned a
  // member's secret key could recompute an h'[j], and so test whether that member signed.
  setting_.domain.stream(coins.blinding_key, StreamUse::kBlinder, 0, 0,
                         writable_bytes_of(blinders_));
  master_tree_.plant(0, coins.root);
  master_tree_.grow();
  for (std::size_t j = 0; j < parameters.executions; ++j) {
    executions_.push_back({.index = j, .master_seed = &master_tree_.leaves(0)[j]});
  }
}

void Prover::deal_ahead() {
  const Lanes lanes = Lanes::with_shares(setting_.parameters);
  const auto batches = batches_of(executions_, lanes.capacity(), threads_);
  dealt_ahead_.resize(batches.size());
  share_jobs(threads_, batches.size(), [&](Jobs& jobs) {
    while (const auto job = jobs.next()) {
      dealt_ahead_[*job] = std::make_unique<Tapes>(setting_);
      dealt_ahead_[*job]->deal(batches[*job], lanes);
    }
  });
}

void Prover::commit_preprocessing() {
  for_each_batch(executions_, Lanes::total_only(), [&](Simulator& simulator, Tapes& tapes) {
    simulator.preprocess(tapes, commitments_);
  });
}

void Prover::commit(const circuit::Assignment& values) {
  const auto simulate = [&](Simulator& simulator, Tapes& tapes) {
    simulator.simulate(tapes, values, blinders_, commitments_);
  };
  if (dealt_ahead_.empty())
    return for_each_batch(executions_, Lanes::with_shares(setting_.parameters), simulate);
  share_jobs(threads_, dealt_ahead_.size(), [&](Jobs& jobs) {
    Simulator simulator(setting_);
    while (const auto job = jobs.next())
      simulate(simulator, *std::exchange(dealt_ahead_[*job], nullptr));
  });
  dealt_ahead_.clear();
}

void Prover::commit(const circuit::Assignment& values, std::span<const std::size_t> executions) {
  for_each_batch(select(executions), Lanes::with_shares(setting_.parameters),
                 [&](Simulator& simulator, Tapes& tapes) {
                   simulator.simulate(tapes, values, blinders_, commitments_);
                 });
}

std::vector<Seed> Prover::master_seeds_but(std::span<const std::size_t> opened) const {
  check_unspent();
  return master_tree_.reveal(0, cover(executions_.size(), opened));
}

// The openings of spec 4.6. Running the few opened executions again is cheaper than having stored
// all of them.
std::vector<OpenedExecution> Prover::open(const circuit::Assignment& values,
                                          const Challenge& challenge) {
  check_unspent();
  is_spent_ = true;
  const std::vector<Execution> executions = select(challenge.executions);
  std::vector<OpenedExecution> openings(executions.size());
  for_each_batch(executions, Lanes::total_only(), [&](Simulator& simulator, Tapes& tapes) {
    const auto first = static_cast<std::size_t>(tapes.executions().data() - executions.data());
    const std::size_t count = tapes.executions().size();
    simulator.open(tapes, values, std::span(openings).subspan(first, count));
    Parties parties(setting_);
    for (std::size_t i = first; i < first + count; ++i) {
      const std::size_t hidden = challenge.hidden_parties[i];
      parties.grow({&executions[i], 1});
      openings[i].party_seeds =
          parties.seeds().reveal(0, cover(setting_.parameters.parties, {&hidden, 1}));
      openings[i].hidden_commitment = parties.commitment(0, hidden);
      openings[i].blinder = blinders_[executions[i].index];
    }
  });
  return openings;
}

Proof Prover::finish(const circuit::Assignment& values, const Digest& statement) {
  // Spec 4.3 and 4.4: h[j] and h'[j] of every execution.
  commit(values);

  // Spec 4.5. The challenge is published, and hashes only hiding commitments.
  const HashTree online(setting_.domain, commitments_.online);
  const Digest digest = declassified(challenge_digest(setting_.parameters, statement, salt_,
                                                      commitments_.preprocessing, online.root()));
  const Challenge challenge = expand_challenge(setting_.parameters, digest);

  // Spec 4.6.
  return {.salt = salt_,
          .challenge = digest,
          .master_seeds = master_seeds_but(challenge.executions),
          .online_hashes = online.reveal(cover(executions_.size(), challenge.executions)),
          .openings = open(values, challenge)};
}

std::vector<Execution> Prover::select(std::span<const std::size_t> indices) const {
  std::vector<Execution> selected;
  selected.reserve(indices.size());
  for (const std::size_t j : indices) selected.push_back(executions_.at(j));
  return selected;
}

void Prover::for_each_batch(std::span<const Execution> executions, const Lanes& lanes,
                            const std::function<void(Simulator&, Tapes&)>& work) const {
  // A thread must set up a workspace, which is not worth it for a handful of executions.
  const auto threads =
      static_cast<unsigned>(std::min<std::size_t>(threads_, divide_up(executions.size(), 16)));
  const auto batches = batches_of(executions, lanes.capacity(), threads);
  share_jobs(threads, batches.size(), [&](Jobs& jobs) {
    Tapes tapes(setting_);
    Simulator simulator(setting_);
    while (const auto job = jobs.next()) {
      tapes.deal(batches[*job], lanes);
      work(simulator, tapes);
    }
  });
}

void Prover::check_unspent() const {
  if (is_spent_) throw Error(ErrorCode::kUsage, "a prover answers only one challenge");
}

Proof prove(const Parameters& parameters, const circuit::Circuit& circuit,
            const circuit::Assignment& values, const Digest& statement, const Entropy& entropy,
            const Compute& compute) {
  const Coins coins = Coins::derive(parameters, entropy, statement, values.witness);
  return Prover(parameters, circuit, coins, compute).finish(values, statement);
}

Precomputed::Precomputed(const Parameters& parameters, const circuit::Circuit& circuit,
                         const Compute& compute)
    : prover_(std::make_unique<Prover>(parameters, circuit,
                                       Coins::derive(parameters, random_value<Entropy>(), {}, {}),
                                       compute)) {
  prover_->deal_ahead();
}

Proof Precomputed::prove(const circuit::Assignment& values, const Digest& statement) && {
  if (!prover_) throw Error(ErrorCode::kUsage, "an offline phase serves only one proof");
  return std::exchange(prover_, nullptr)->finish(values, statement);
}

}  // namespace oneof::kkw
