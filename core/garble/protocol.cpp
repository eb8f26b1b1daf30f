#include "core/garble/protocol.hpp"

#include "core/base/constant_time.hpp"
#include "core/base/cursor.hpp"
#include "core/hash/hedged.hpp"
#include "oneof/error.hpp"

namespace oneof::garble {
namespace {

struct Puzzle {
  Bytes message;  // The transfers, then the ciphertexts.
  Secret<Digest> solution;
};

Domain domain_of(const Statement& statement, const Compute& compute) {
  return {Salt::from(statement.session), compute.kernels};
}

// All that the verifier sends follows from one seed, so opening the seed opens all of it.
Puzzle make_puzzle(const Statement& statement, const Seed& seed, std::span<const Point> request,
                   const Compute& compute, Phase garbling, Phase transfer) {
  const Domain domain = domain_of(statement, compute);
  SecretVector<Label> labels(round_up(1 + request.size(), 2));
  domain.stream(seed, StreamUse::kLabels, 0, 0, writable_bytes_of(labels));
  const Label& offset = labels[0];
  const auto zero_labels = std::span(labels).subspan(1, request.size());

  const Garbling garbled = garble(statement.circuit, domain, offset, zero_labels, statement.output);
  statement.ended(garbling);
  const Transfers transfers =
      answer(statement.session, seed, request, zero_labels, offset, compute.threads);
  statement.ended(transfer);
  Writer message;
  message.bytes(transfers.sender);
  message.bytes(bytes_of(transfers.sealed));
  message.bytes(bytes_of(garbled.ciphertexts));
  return {message.finish(), garbled.output_key};
}

Digest commit(const Digest& session, const Digest& solution, const Seed& blinder) {
  return Transcript("garbled commitment")
      .add("session", session)
      .add("key", solution)
      .add("blinder", blinder)
      .finish();
}

}  // namespace

void prove_live(Channel& verifier, const Statement& statement, ByteView witness,
                const Compute& compute) {
  const std::size_t bits = statement.circuit.shape.witness_bits;
  const std::size_t products = count_products(statement.circuit);
  HedgedCoins coins("garbled coins", random_value<Entropy>(), witness);
  coins.bind("session", statement.session);
  const Receiver receiver(statement.session, witness, bits, coins.draw("transfers"),
                          compute.threads);
  verifier.send(bytes_of(receiver.request()));
  statement.ended(Phase::kTransfer);

  const Bytes message = verifier.receive(Point::kSize + (2 * bits + products) * sizeof(Label));
  statement.ended(Phase::kWaiting);
  Reader in(message);
  const SecretVector<Label> labels =
      receiver.open({in.value<Point>(), in.values<std::array<Label, 2>>(bits)});
  statement.ended(Phase::kTransfer);
  const Secret<Digest> solution = evaluate(statement.circuit, domain_of(statement, compute),
                                           in.values<Label>(products), labels, witness);
  statement.ended(Phase::kGarbling);
  if (statement.trust == Trust::kHonestVerifier) return verifier.send(solution);

  const Secret<Seed> blinder = coins.draw("blinder");
  verifier.send(commit(statement.session, solution, blinder));
  const auto seed = verifier.receive_value<Seed>();
  statement.ended(Phase::kWaiting);
  // This compares only what both sides know, so its result says nothing about the witness.
  if (make_puzzle(statement, seed, receiver.request(), compute, Phase::kChecking, Phase::kChecking)
          .message != message) {
    throw Error(ErrorCode::kPeerCheated,
                "the verifier's garbled circuit or transfers were wrong; nothing was revealed");
  }
  verifier.send(blinder);
}

bool verify_live(Channel& prover, const Statement& statement, const Compute& compute) {
  const std::size_t bits = statement.circuit.shape.witness_bits;
  const auto request = Reader(prover.receive(bits * Point::kSize)).values<Point>(bits);
  statement.ended(Phase::kWaiting);
  const auto seed = random_value<Secret<Seed>>();
  const Puzzle puzzle =
      make_puzzle(statement, seed, request, compute, Phase::kGarbling, Phase::kTransfer);
  prover.send(puzzle.message);
  const auto answer = prover.receive_value<Digest>();
  if (statement.trust == Trust::kHonestVerifier) return ct::equal(answer, puzzle.solution) != 0;

  // Only now that the prover is committed may it learn every label.
  prover.send(seed);
  return commit(statement.session, puzzle.solution, prover.receive_value<Seed>()) == answer;
}

}  // namespace oneof::garble
