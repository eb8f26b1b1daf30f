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

Domain domain_of(const Terms& terms, const Compute& compute) {
  return {Salt::from(terms.session), compute.kernels};
}

// All that the verifier sends follows from one seed, so opening the seed opens all of it.
Puzzle make_puzzle(const Terms& terms, const Seed& seed, std::span<const Point> request,
                   const Compute& compute, Phase garbling, Phase transfer) {
  const Domain domain = domain_of(terms, compute);
  SecretVector<Label> labels(round_up(1 + request.size(), 2));
  domain.stream(seed, StreamUse::kLabels, 0, 0, writable_bytes_of(labels));
  const Label& offset = labels[0];
  const auto zero_labels = std::span(labels).subspan(1, request.size());

  const Garbling garbled = garble(terms.circuit, domain, offset, zero_labels, terms.output);
  terms.ended(garbling);
  const Transfers transfers =
      answer(terms.session, seed, request, zero_labels, offset, compute.threads);
  terms.ended(transfer);
  Writer message;
  message.bytes(transfers.sender);
  message.bytes(bytes_of(transfers.encrypted));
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

void prove_live(Channel& verifier, const Terms& terms, ByteView witness, const Compute& compute) {
  const std::size_t bits = terms.circuit.shape.witness_bits;
  const std::size_t products = count_products(terms.circuit);
  HedgedCoins coins("garbled coins", random_value<Entropy>(), witness);
  coins.bind("session", terms.session);
  const Receiver receiver(terms.session, witness, bits, coins.draw("transfers"), compute.threads);
  verifier.send(bytes_of(receiver.request()));
  terms.ended(Phase::kTransfer);

  const Bytes message = verifier.receive(Point::kSize + (2 * bits + products) * sizeof(Label));
  terms.ended(Phase::kWaiting);
  Reader in(message);
  const SecretVector<Label> labels =
      receiver.open({in.value<Point>(), in.values<std::array<Label, 2>>(bits)});
  terms.ended(Phase::kTransfer);
  const Secret<Digest> solution = evaluate(terms.circuit, domain_of(terms, compute),
                                           in.values<Label>(products), labels, witness);
  terms.ended(Phase::kGarbling);
  if (terms.trust == Trust::kHonestVerifier) return verifier.send(solution);

  const Secret<Seed> blinder = coins.draw("blinder");
  verifier.send(commit(terms.session, solution, blinder));
  const auto seed = verifier.receive_value<Seed>();
  terms.ended(Phase::kWaiting);
  // This compares only what both sides know, so its result says nothing about the witness.
  if (make_puzzle(terms, seed, receiver.request(), compute, Phase::kChecking, Phase::kChecking)
          .message != message) {
    throw Error(ErrorCode::kPeerCheated,
                "the verifier's garbled circuit or transfers were wrong; nothing was revealed");
  }
  verifier.send(blinder);
}

bool verify_live(Channel& prover, const Terms& terms, const Compute& compute) {
  const std::size_t bits = terms.circuit.shape.witness_bits;
  const auto request = Reader(prover.receive(bits * Point::kSize)).values<Point>(bits);
  terms.ended(Phase::kWaiting);
  const auto seed = random_value<Secret<Seed>>();
  const Puzzle puzzle =
      make_puzzle(terms, seed, request, compute, Phase::kGarbling, Phase::kTransfer);
  prover.send(puzzle.message);
  const auto answer = prover.receive_value<Digest>();
  if (terms.trust == Trust::kHonestVerifier) return ct::equal(answer, puzzle.solution) != 0;

  // Only now that the prover is committed may it learn every label.
  prover.send(seed);
  return commit(terms.session, puzzle.solution, prover.receive_value<Seed>()) == answer;
}

}  // namespace oneof::garble
