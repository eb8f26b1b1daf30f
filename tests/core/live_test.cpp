// Live proofs between two threads, with a meddler on the verifier's side of the line.
#include <sys/socket.h>

#include <future>

#include "core/circuit/bristol.hpp"
#include "core/garble/protocol.hpp"
#include "core/kkw/interactive.hpp"
#include "core/systems/live.hpp"
#include "net/tcp.hpp"
#include "tests/core/fixed_randomness.hpp"
#include "tests/core/random_circuit.hpp"

namespace oneof::testing {
namespace {

using Meddle = std::function<void(std::size_t number, Bytes& message)>;

// Lets a test change what is sent, and counts the messages.
class MeddledChannel final : public Channel {
 public:
  MeddledChannel(int socket, Meddle meddle)
      : inner_(Descriptor(socket), std::chrono::minutes(1)), meddle_(std::move(meddle)) {}

  void send(ByteView message) override {
    Bytes changed(message.begin(), message.end());
    meddle_(sent_++, changed);
    inner_.send(changed);
  }
  Bytes receive(std::size_t size) override { return inner_.receive(size); }

 private:
  net::SocketChannel inner_;
  Meddle meddle_;
  std::size_t sent_ = 0;
};

struct Conversation {
  std::function<void(Channel&)> prover;
  std::function<bool(Channel&)> verifier;
  Meddle meddle_with_prover = [](std::size_t, Bytes&) {};
  Meddle meddle_with_verifier = [](std::size_t, Bytes&) {};

  bool convinced = false;
  std::optional<ErrorCode> prover_error = std::nullopt;
  std::vector<std::size_t> prover_sent = {};  // The size of each message.

  Conversation& run() {
    std::array<int, 2> ends{};
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
    convinced = false;
    prover_sent.clear();
    auto proving = std::async(std::launch::async, [&] {
      MeddledChannel channel(ends[0], [&](std::size_t number, Bytes& message) {
        meddle_with_prover(number, message);
        prover_sent.push_back(message.size());
      });
      return error_of([&] { prover(channel); });
    });
    error_of([&] {
      MeddledChannel channel(ends[1], meddle_with_verifier);
      convinced = verifier(channel);
    });
    prover_error = proving.get();
    return *this;
  }
};

Meddle flip(std::size_t in_message, std::size_t byte) {
  return [=](std::size_t number, Bytes& message) {
    message.at(number == in_message ? byte : 0) ^= number == in_message ? 1 : 0;
  };
}

// Both ends run the same code, so only fixed bytes show that two releases can still talk.
TEST_CASE("frozen: live conversations") {
  const circuit::Circuit circuit =
      circuit::parse_bristol("1 3\n1 2\n1 1\n2 1 0 1 2 AND\n").build({{}});
  BitString witness;
  witness.append(Bytes{0xC0}, 0, 2);
  const circuit::Assignment values = circuit::evaluate(circuit, witness, Kernels::best());
  const auto fingerprint = [&](const std::optional<kkw::Parameters>& system) {
    const systems::LiveStatement statement{circuit, values.output, digest_of("claim"), system};
    std::array<Sha256, 2> sent;
    Conversation talk{[&](Channel& peer) {
                        const FixedRandomness fixed(0);
                        static_cast<void>(systems::prove_live(peer, statement, values, {}));
                      },
                      [&](Channel& peer) {
                        const FixedRandomness fixed(128);
                        return systems::verify_live(peer, statement, {});
                      },
                      [&](std::size_t, Bytes& message) { sent[0].update(message); },
                      [&](std::size_t, Bytes& message) { sent[1].update(message); }};
    CHECK(talk.run().convinced);
    return to_hex(sent[0].update(sent[1].finish()).finish()).substr(0, 16);
  };
  CHECK(fingerprint(kkw::kSound128[0]) == "e44ed7a5acb4c21e");
  CHECK(fingerprint(std::nullopt) == "d9c248d89f03860c");
}

TEST_CASE("live: each system convinces of a true statement only, once both sides agree on it") {
  const std::array<std::optional<kkw::Parameters>, 3> kSystems{std::nullopt, kkw::kSound128[1],
                                                               kkw::kSound128[5]};
  for (std::size_t i = 0; i < 6; ++i) {
    RandomCircuit sample(i);
    circuit::Assignment values = sample.values();
    const systems::LiveStatement statement{sample.circuit, sample.output, {}, kSystems[i % 3]};
    systems::LiveStatement believed = statement;
    bool heard = false;
    Conversation talk{
        [&](Channel& peer) { heard = systems::prove_live(peer, believed, values, {}); },
        [&](Channel& peer) { return systems::verify_live(peer, statement, {}); }};
    CHECK(talk.run().convinced);
    CHECK(heard);

    xor_bit(values.witness, i, 1);
    CHECK(!talk.run().convinced);
    CHECK(!heard);
    values = sample.values();
    xor_bit(sample.output, 80, 1);
    CHECK(!talk.run().convinced);

    believed.digest = digest_of("other");
    talk.meddle_with_prover = [](std::size_t, Bytes& hello) {
      CHECK(std::count(hello.begin(), hello.begin() + 32, 0) == 32);
    };
    CHECK(talk.run().prover_error == ErrorCode::kStatementsDiffer);
    CHECK(talk.prover_sent.size() == 1);
    believed.digest = statement.digest;
    believed.kkw = kSystems[(i + 1) % 3];
    CHECK(talk.run().prover_error == ErrorCode::kStatementsDiffer);
  }
}

TEST_CASE("live: a KKW prover is held to each of its messages") {
  const RandomCircuit sample(1);
  const kkw::Parameters parameters = kkw::kSound128[1];
  Conversation talk{[&](Channel& peer) {
                      kkw::prove_live(peer, parameters, sample.circuit, sample.values(), {}, {});
                    },
                    [&](Channel& peer) {
                      return kkw::verify_live(peer, parameters, sample.circuit, sample.output, {});
                    }};
  std::vector<Bytes> challenges;
  talk.meddle_with_verifier = [&](std::size_t, Bytes& message) { challenges.push_back(message); };
  CHECK(talk.run().convinced);
  CHECK(challenges.at(0) != challenges.at(1));
  for (std::size_t message = 0; message < 5; ++message) {
    talk.meddle_with_prover = flip(message, 3);
    CHECK(!talk.run().convinced);
  }
}

// Outputs (a·b, a·b), which is 0 for the witnesses 00, 01 and 10.
circuit::Circuit two_products() {
  circuit::Builder builder;
  const circuit::Wires inputs = builder.input(2);
  const circuit::Wires products = builder.fresh(2);
  for (const std::uint32_t i : {0U, 1U})
    builder.set_products(products[i], inputs[i], inputs[1 - i]);
  builder.output(products);
  return builder.finish();
}

TEST_CASE("live: a cheating garbler makes the prover stop at one point, whatever the witness") {
  const circuit::Circuit circuit = two_products();
  const Bytes output{0};
  garble::Terms statement{circuit, output, digest_of("session")};
  Bytes witness;
  Conversation talk{[&](Channel& peer) { garble::prove_live(peer, statement, witness, {}); },
                    [&](Channel& peer) { return garble::verify_live(peer, statement, {}); }};
  const auto with = [&](std::uint8_t bits) -> Conversation& {
    witness = {static_cast<std::uint8_t>(bits << 6)};
    return talk.run();
  };
  CHECK(with(2).convinced);
  CHECK(talk.prover_sent == std::vector<std::size_t>{64, 32, 32});
  CHECK(!with(3).convinced);

  // The verifier's point takes 32 bytes; then come four encrypted labels and two ciphertexts.
  for (const Meddle& cheat : {flip(0, 32), flip(0, 48), flip(0, 64), flip(0, 80), flip(0, 96),
                              flip(0, 112), flip(1, 0)}) {
    talk.meddle_with_verifier = cheat;
    for (const std::uint8_t bits : {std::uint8_t{0}, std::uint8_t{1}, std::uint8_t{2}}) {
      CHECK(with(bits).prover_error == ErrorCode::kPeerCheated);
      CHECK(talk.prover_sent == std::vector<std::size_t>{64, 32});
    }
  }
  talk.meddle_with_verifier = flip(0, 0);  // No point has an odd first byte.
  CHECK(with(0).prover_error == ErrorCode::kPeerCheated);

  // The same spoiled transfer reads a bit of the witness in the honest-verifier form.
  statement.trust = garble::Trust::kHonestVerifier;
  talk.meddle_with_verifier = flip(0, 48);
  CHECK(with(0).convinced);
  CHECK(!with(2).convinced);
}

TEST_CASE("live: the garbler opens its seed only after the prover has committed") {
  const circuit::Circuit circuit = two_products();
  const Bytes output{0};
  const garble::Terms statement{circuit, output, {}};
  Conversation talk{[&](Channel& peer) { garble::prove_live(peer, statement, Bytes{0}, {}); },
                    [&](Channel& peer) { return garble::verify_live(peer, statement, {}); }};
  std::atomic<bool> committed = false;
  bool opened_early = false;
  talk.meddle_with_prover = [&](std::size_t number, Bytes&) { committed = number >= 1; };
  talk.meddle_with_verifier = [&](std::size_t number, Bytes&) {
    opened_early = number == 1 && !committed;
  };
  CHECK(talk.run().convinced);
  CHECK(!opened_early);
  talk.meddle_with_verifier = [](std::size_t, Bytes&) {};
  for (std::size_t message = 0; message < 3; ++message) {
    talk.meddle_with_prover = flip(message, 0);
    CHECK(!talk.run().convinced);
  }
}

}  // namespace
}  // namespace oneof::testing
