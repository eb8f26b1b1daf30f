#include "core/zkboo/zkboo.hpp"

#include <cmath>
#include <utility>

#include "core/hash/hedged.hpp"
#include "core/hash/sampler.hpp"
#include "core/zkboo/views.hpp"
#include "oneof/error.hpp"

namespace oneof::zkboo {
namespace {

constexpr std::size_t kLastParty = kParties - 1;

std::size_t after(std::size_t party, std::size_t steps) { return (party + steps) % kParties; }

void check_repetitions(std::size_t repetitions) {
  if (repetitions == 0 || repetitions > kMaxRepetitions)
    throw_malformed("ZKBoo takes 1 to 438 repetitions");
}

std::size_t last_input_bits(std::size_t first_party, const circuit::Shape& shape) {
  return first_party == 0 ? 0 : shape.witness_bits;
}

// Calls work(views, first repetition, count) for batches that the threads share evenly.
void for_each_batch(std::size_t repetitions, const circuit::Circuit& circuit, const Domain& domain,
                    unsigned threads,
                    const std::function<void(Views&, std::size_t, std::size_t)>& work) {
  const std::size_t batches = divide_up(repetitions, kBatch);
  const std::size_t size = divide_up(repetitions, batches);
  const std::size_t workspace = circuit.workspace_bytes(2);  // The tapes and the results.
  share_jobs(affordable_threads(threads, workspace), batches, [&](Jobs& jobs) {
    Views views(circuit, domain);
    while (const auto job = jobs.next())
      work(views, *job * size, std::min(size, repetitions - *job * size));
  });
}

// Sets the commitment and the output share of one party in each repetition of a batch.
void record(Views& views, std::size_t first,
            const std::function<std::size_t(std::size_t)>& party_of, std::span<Commitment> batch) {
  std::vector<Digest> digests(batch.size());
  views.commit(first, party_of, digests);
  for (std::size_t slot = 0; slot < batch.size(); ++slot) {
    const ByteView shares = views.output_shares(slot, party_of(slot));
    batch[slot].views[party_of(slot)] = digests[slot];
    batch[slot].outputs[party_of(slot)].assign(shares.begin(), shares.end());
  }
}

Digest challenge_digest(const Digest& statement, const Salt& salt,
                        std::span<const Commitment> commitments) {
  Writer first_move;
  for (const Commitment& commitment : commitments) {
    first_move.bytes(bytes_of(commitment.views));
    for (const Bytes& share : commitment.outputs) first_move.bytes(share);
  }
  return Transcript("zkboo challenge")
      .add("repetitions", commitments.size())
      .add("statement", statement)
      .add("salt", salt)
      .add("commitments", first_move.written())
      .finish();
}

}  // namespace

double soundness_bits(std::size_t repetitions) {
  return static_cast<double>(repetitions) * std::log2(1.5);
}

std::size_t repetitions_for(std::size_t soundness_bits) {
  return static_cast<std::size_t>(std::ceil(static_cast<double>(soundness_bits) / std::log2(1.5)));
}

std::vector<std::size_t> expand_challenge(std::size_t repetitions, const Digest& digest) {
  check_repetitions(repetitions);
  Sampler sampler(digest);
  std::vector<std::size_t> challenge(repetitions);
  for (std::size_t& party : challenge) party = sampler.below(kParties);
  return challenge;
}

std::size_t Proof::max_size(std::size_t repetitions, const circuit::Shape& shape) {
  const std::size_t response =
      2 * Seed::kSize + Digest::kSize + bytes_for(shape.witness_bits) + bytes_for(shape.gates);
  return Salt::kSize + Digest::kSize + repetitions * response;
}

void Proof::fields(Fields& list, std::size_t repetitions, const circuit::Shape& shape) {
  list.base64("salt", salt);
  list.base64("challenge", challenge);
  const std::vector<std::size_t> first_parties = expand_challenge(repetitions, challenge);
  auto party = first_parties.begin();
  list.packed("responses", [&](Fields& packed) {
    packed.list("responses", responses, repetitions, [&](Fields& item, Response& response) {
      item.base64("seeds", writable_bytes_of(response.seeds));
      item.base64("hidden_commitment", response.hidden_commitment);
      item.bits("last_input", response.last_input, last_input_bits(*party++, shape));
      item.bits("gates", response.gates, shape.gates);
    });
  });
}

Prover::Prover(std::size_t repetitions, const circuit::Circuit& circuit, ByteView witness,
               const Salt& salt, const Seed& root, const Compute& compute)
    : seeds_(kParties * repetitions), repetitions_(repetitions), commitments_(repetitions) {
  check_repetitions(repetitions);
  const Domain domain(salt, compute.kernels);
  domain.stream(root, StreamUse::kZkbooSeeds, 0, 0, writable_bytes_of(seeds_));
  for_each_batch(repetitions, circuit, domain, compute.threads,
                 [&](Views& views, std::size_t first, std::size_t count) {
                   for (std::size_t slot = 0; slot < count; ++slot) {
                     for (std::size_t party = 0; party < kParties; ++party) {
                       views.deal(slot, first + slot, party,
                                  seeds_[kParties * (first + slot) + party]);
                     }
                     const ByteSpan last = views.input_share(slot, kLastParty);
                     compute.kernels.add(witness, views.input_share(slot, 0), last);
                     compute.kernels.add(last, views.input_share(slot, 1), last);
                     repetitions_[first + slot].last_input.assign(last.begin(), last.end());
                   }
                   views.simulate();
                   for (std::size_t party = 0; party < kParties; ++party) {
                     record(
                         views, first, [party](std::size_t) { return party; },
                         std::span(commitments_).subspan(first, count));
                     for (std::size_t slot = 0; slot < count; ++slot) {
                       const ByteView gates = views.gate_shares(slot, party);
                       repetitions_[first + slot].gates[party].assign(gates.begin(), gates.end());
                     }
                   }
                 });
}

std::vector<Response> Prover::respond(std::span<const std::size_t> challenge) && {
  const std::vector<Repetition> repetitions = std::exchange(repetitions_, {});
  if (repetitions.size() != challenge.size())
    throw Error(ErrorCode::kUsage, "a prover answers only one challenge");
  std::vector<Response> responses(challenge.size());
  for (std::size_t i = 0; i < challenge.size(); ++i) {
    const std::size_t party = challenge[i];
    const SecretBytes& gates = repetitions[i].gates[after(party, 1)];
    const SecretBytes& last_input = repetitions[i].last_input;
    responses[i].seeds = {seeds_[kParties * i + party], seeds_[kParties * i + after(party, 1)]};
    responses[i].hidden_commitment = commitments_[i].views[after(party, 2)];
    if (party != 0) responses[i].last_input.assign(last_input.begin(), last_input.end());
    responses[i].gates.assign(gates.begin(), gates.end());
  }
  return responses;
}

std::optional<std::vector<Commitment>> recompute(const circuit::Circuit& circuit, ByteView output,
                                                 const Salt& salt,
                                                 std::span<const std::size_t> challenge,
                                                 std::span<const Response> responses,
                                                 const Compute& compute) {
  const circuit::Shape& shape = circuit.shape;
  const auto fits = [&shape](const Response& response, std::size_t party) {
    return response.last_input.size() == bytes_for(last_input_bits(party, shape)) &&
           response.gates.size() == bytes_for(shape.gates);
  };
  if (!std::ranges::equal(responses, challenge, fits)) return std::nullopt;
  if (output.size() != bytes_for(shape.output_bits)) return std::nullopt;

  const Domain domain(salt, compute.kernels);
  std::vector<Commitment> commitments(challenge.size());
  for_each_batch(challenge.size(), circuit, domain, compute.threads,
                 [&](Views& views, std::size_t first, std::size_t count) {
                   for (std::size_t slot = 0, i = first; slot < count; ++slot, ++i) {
                     views.deal(slot, i, challenge[i], responses[i].seeds[0]);
                     views.deal(slot, i, after(challenge[i], 1), responses[i].seeds[1]);
                     put(views.input_share(slot, kLastParty), responses[i].last_input);
                     views.give_gates(slot, after(challenge[i], 1), responses[i].gates);
                   }
                   views.simulate();
                   for (const std::size_t steps : {0U, 1U}) {
                     record(
                         views, first,
                         [&](std::size_t slot) { return after(challenge[first + slot], steps); },
                         std::span(commitments).subspan(first, count));
                   }
                 });
  // The hidden party's output share comes from the expected output, never from the proof.
  for (std::size_t i = 0; i < challenge.size(); ++i) {
    auto& [views, outputs] = commitments[i];
    const std::size_t hidden = after(challenge[i], 2);
    views[hidden] = responses[i].hidden_commitment;
    outputs[hidden].assign(output.begin(), output.end());
    for (const std::size_t steps : {1U, 2U})
      compute.kernels.add(outputs[hidden], outputs[after(hidden, steps)], outputs[hidden]);
  }
  return commitments;
}

Proof prove(std::size_t repetitions, const circuit::Circuit& circuit, ByteView witness,
            const Digest& statement, const Entropy& entropy, const Compute& compute) {
  HedgedCoins coins("zkboo coins", entropy, witness);
  coins.bind("statement", statement);
  coins.bind("repetitions", repetitions);
  const Salt salt = coins.salt();
  Prover prover(repetitions, circuit, witness, salt, coins.draw("root"), compute);
  // The challenge is published, and hashes only hiding commitments.
  const Digest digest = declassified(challenge_digest(statement, salt, prover.commitments()));
  return {salt, digest, std::move(prover).respond(expand_challenge(repetitions, digest))};
}

bool verify(std::size_t repetitions, const circuit::Circuit& circuit, ByteView output,
            const Digest& statement, const Proof& proof, const Compute& compute) {
  const auto commitments =
      recompute(circuit, output, proof.salt, expand_challenge(repetitions, proof.challenge),
                proof.responses, compute);
  if (!commitments) return false;
  return proof.challenge == challenge_digest(statement, proof.salt, *commitments);
}

}  // namespace oneof::zkboo
