#include "core/kkw/verifier.hpp"

namespace oneof::kkw {
namespace {

// The nodes of the master tree and of the hash tree that a proof sends (spec 4.6).
std::vector<std::size_t> sent_nodes(const Parameters& parameters, const Challenge& challenge) {
  return cover(parameters.executions, challenge.executions);
}

bool has_every_master_seed(const Proof& proof, std::span<const std::size_t> nodes) {
  return proof.master_seeds.size() == nodes.size();
}

bool has_every_online_hash(const Proof& proof, std::span<const std::size_t> nodes) {
  return proof.online_hashes.size() == nodes.size();
}

bool has_every_opening(const Proof& proof, const Parameters& parameters,
                       const circuit::Shape& shape) {
  const auto fits = [&](const OpenedExecution& opening) { return opening.fits(parameters, shape); };
  return proof.openings.size() == parameters.opened && std::ranges::all_of(proof.openings, fits);
}

bool is_whole_output(ByteView output, const circuit::Shape& shape) {
  return output.size() == bytes_for(shape.output_bits);
}

struct Executions {
  std::vector<Execution> unopened;
  std::vector<Execution> opened;
};

Executions sort_executions(const Parameters& parameters, const Challenge& challenge,
                           const Proof& proof, std::span<const Seed> master_seeds) {
  Executions executions;
  for (std::size_t j = 0; j < parameters.executions; ++j) {
    const std::size_t i = executions.opened.size();
    if (i < parameters.opened && challenge.executions[i] == j) {
      executions.opened.push_back(
          {.index = j, .opening = &proof.openings[i], .hidden_party = challenge.hidden_parties[i]});
    } else {
      executions.unopened.push_back({.index = j, .master_seed = &master_seeds[j]});
    }
  }
  return executions;
}

// Steps 2 and 3 of spec 4.8. The jobs of step 3 are short, so they come last to even out the
// threads.
Commitments commitments_of(const Setting& setting, const Executions& executions, ByteView output,
                           unsigned threads) {
  const Lanes with_shares = Lanes::with_shares(setting.parameters);
  const auto unopened = batches_of(executions.unopened, Lanes::total_only().capacity(), threads);
  const auto opened = batches_of(executions.opened, with_shares.capacity(), 1);
  Commitments commitments(setting.parameters);
  share_jobs(threads, unopened.size() + opened.size(), [&](Jobs& jobs) {
    Tapes tapes(setting);
    Simulator simulator(setting);
    while (const auto job = jobs.next()) {
      if (*job < unopened.size()) {
        // Step 2: h[j] from the master seed.
        tapes.deal(unopened[*job], Lanes::total_only());
        simulator.preprocess(tapes, commitments);
      } else {
        // Step 3: h[j] and h'[j] from the opening and the expected output.
        tapes.deal(opened[*job - unopened.size()], with_shares);
        simulator.replay(tapes, output, commitments);
      }
    }
  });
  return commitments;
}

}  // namespace

std::optional<Commitments> recompute(const Parameters& parameters, const circuit::Circuit& circuit,
                                     ByteView output, const Challenge& challenge,
                                     const Proof& proof, const Compute& compute) {
  // The lengths of step 1.
  const auto nodes = sent_nodes(parameters.validate(), challenge);
  if (!has_every_master_seed(proof, nodes)) return std::nullopt;
  if (!has_every_opening(proof, parameters, circuit.shape)) return std::nullopt;
  if (!is_whole_output(output, circuit.shape)) return std::nullopt;

  // Steps 2 and 3.
  const Setting setting{parameters, circuit, Domain(proof.salt, compute.kernels)};
  SeedForest master_tree(setting.domain, StreamUse::kMasterTree, parameters.executions, 1);
  master_tree.plant(0, nodes, proof.master_seeds);
  master_tree.grow();
  return commitments_of(setting,
                        sort_executions(parameters, challenge, proof, master_tree.leaves(0)),
                        output, affordable_threads(compute.threads, setting.workspace_bytes()));
}

bool verify(const Parameters& parameters, const circuit::Circuit& circuit, ByteView output,
            const Digest& statement, const Proof& proof, const Compute& compute) {
  // Step 1: expand the challenge and check the lengths. Proof::read() checks the unused bits.
  const Challenge challenge = expand_challenge(parameters.validate(), proof.challenge);
  const auto nodes = sent_nodes(parameters, challenge);
  if (!has_every_online_hash(proof, nodes)) return false;

  // Steps 2 and 3: every h[j], and h'[j] of the opened executions.
  const auto commitments = recompute(parameters, circuit, output, challenge, proof, compute);
  if (!commitments) return false;

  // Step 4: the root of the hash tree.
  const HashTree online(Domain(proof.salt, compute.kernels), commitments->online, nodes,
                        proof.online_hashes);

  // Step 5: they must give the challenge again.
  return proof.challenge == challenge_digest(parameters, statement, proof.salt,
                                             commitments->preprocessing, online.root());
}

}  // namespace oneof::kkw
