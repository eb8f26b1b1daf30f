#include "core/kkw/verifier.hpp"

namespace oneof::kkw {
namespace {

bool has_right_sizes(const Proof& proof, const Parameters& parameters, const circuit::Shape& shape,
                     std::size_t nodes) {
  return proof.master_seeds.size() == nodes && proof.openings.size() == parameters.opened &&
         std::all_of(
             proof.openings.begin(), proof.openings.end(),
             [&](const OpenedExecution& opening) { return opening.fits(parameters, shape); });
}

}  // namespace

std::optional<Commitments> recompute(const Parameters& parameters, const circuit::Circuit& circuit,
                                     ByteView output, const Challenge& challenge,
                                     const Proof& proof, const Compute& compute) {
  parameters.validate();
  const auto nodes = cover(parameters.executions, challenge.executions);
  if (!has_right_sizes(proof, parameters, circuit.shape, nodes.size())) return std::nullopt;
  if (output.size() != bytes_for(circuit.shape.output_bits)) return std::nullopt;

  const Setting setting{parameters, circuit, Domain(proof.salt, compute.kernels)};
  SeedForest master_tree(setting.domain, StreamUse::kMasterTree, parameters.executions, 1);
  master_tree.plant(0, nodes, proof.master_seeds);
  master_tree.grow();

  std::vector<Execution> opened;
  std::vector<Execution> checked;
  for (std::size_t j = 0; j < parameters.executions; ++j) {
    const std::size_t i = opened.size();
    if (i < parameters.opened && challenge.executions[i] == j) {
      opened.push_back(
          {.index = j, .opening = &proof.openings[i], .hidden_party = challenge.hidden_parties[i]});
    } else {
      checked.push_back({.index = j, .master_seed = &master_tree.leaves(0)[j]});
    }
  }

  // The short jobs come last, where they even out the threads.
  const unsigned threads = affordable_threads(compute.threads, setting.workspace_bytes());
  const Lanes with_shares = Lanes::with_shares(parameters);
  const auto to_check = batches_of(checked, Lanes::total_only().capacity(), threads);
  const auto to_replay = batches_of(opened, with_shares.capacity(), 1);
  Commitments commitments(parameters);
  share_jobs(threads, to_check.size() + to_replay.size(), [&](Jobs& jobs) {
    Tapes tapes(setting);
    Simulator simulator(setting);
    while (const auto job = jobs.next()) {
      if (*job < to_check.size()) {
        tapes.deal(to_check[*job], Lanes::total_only());
        simulator.preprocess(tapes, commitments);
      } else {
        tapes.deal(to_replay[*job - to_check.size()], with_shares);
        simulator.replay(tapes, output, commitments);
      }
    }
  });
  return commitments;
}

bool verify(const Parameters& parameters, const circuit::Circuit& circuit, ByteView output,
            const Digest& statement, const Proof& proof, const Compute& compute) {
  parameters.validate();
  const Challenge challenge = expand_challenge(parameters, proof.challenge);
  const auto nodes = cover(parameters.executions, challenge.executions);
  if (proof.online_hashes.size() != nodes.size()) return false;
  const auto commitments = recompute(parameters, circuit, output, challenge, proof, compute);
  if (!commitments) return false;
  const HashTree online(Domain(proof.salt, compute.kernels), commitments->online, nodes,
                        proof.online_hashes);
  return proof.challenge == challenge_digest(parameters, statement, proof.salt,
                                             commitments->preprocessing, online.root());
}

}  // namespace oneof::kkw
