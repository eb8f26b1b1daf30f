#include "core/kkw/interactive.hpp"

#include "core/base/binary_fields.hpp"
#include "core/hash/transcript.hpp"
#include "core/kkw/verifier.hpp"

namespace oneof::kkw {
namespace {

Digest digest_of_preprocessing(const Commitments& commitments) {
  return Transcript("kkw live preprocessing")
      .add("commitments", bytes_of(commitments.preprocessing))
      .finish();
}

Digest digest_of_online(const Commitments& commitments, std::span<const std::size_t> opened) {
  Transcript transcript("kkw live online");
  for (const std::size_t j : opened) transcript.add("commitment", commitments.online[j]);
  return transcript.finish();
}

Challenge send_challenge(Channel& prover, const Parameters& parameters) {
  const auto coins = random_value<Digest>();
  prover.send(coins);
  return expand_challenge(parameters, coins);
}

}  // namespace

void prove_live(Channel& verifier, const Parameters& parameters, const circuit::Circuit& circuit,
                const circuit::Assignment& values, const Digest& session, const Compute& compute) {
  const Coins coins = Coins::derive(parameters, random_value<Entropy>(), session, values.witness);
  Prover prover(parameters, circuit, coins, compute);
  prover.commit_preprocessing();
  verifier.send(prover.salt());
  verifier.send(digest_of_preprocessing(prover.commitments()));

  Challenge challenge = expand_challenge(parameters, verifier.receive_value<Digest>());
  prover.commit(values, challenge.executions);
  verifier.send(bytes_of(prover.master_seeds_but(challenge.executions)));
  verifier.send(digest_of_online(prover.commitments(), challenge.executions));

  challenge.hidden_parties =
      expand_challenge(parameters, verifier.receive_value<Digest>()).hidden_parties;
  Writer openings;
  for (const OpenedExecution& opening : prover.open(values, challenge))
    write_fields(openings, opening, parameters, circuit.shape);
  verifier.send(openings.written());
}

bool verify_live(Channel& prover, const Parameters& parameters, const circuit::Circuit& circuit,
                 ByteView output, const Compute& compute) {
  Proof proof;
  proof.salt = prover.receive_value<Salt>();
  const auto preprocessing = prover.receive_value<Digest>();

  Challenge challenge = send_challenge(prover, parameters.validate());
  const std::size_t nodes = cover(parameters.executions, challenge.executions).size();
  proof.master_seeds = Reader(prover.receive(nodes * Seed::kSize)).values<Seed>(nodes);
  const auto online = prover.receive_value<Digest>();

  // Fresh coins: the prover must not know the hidden parties before it has committed.
  challenge.hidden_parties = send_challenge(prover, parameters).hidden_parties;
  const Bytes openings =
      prover.receive(parameters.opened * OpenedExecution::size(parameters, circuit.shape));
  for (Reader in(openings); proof.openings.size() < parameters.opened;) {
    proof.openings.push_back(read_fields<OpenedExecution>(in, parameters, circuit.shape));
  }

  // The channel has fixed the size of every part.
  const Commitments commitments =
      recompute(parameters, circuit, output, challenge, proof, compute).value();
  if (digest_of_preprocessing(commitments) != preprocessing) return false;
  return digest_of_online(commitments, challenge.executions) == online;
}

}  // namespace oneof::kkw
