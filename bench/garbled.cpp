// Live proofs from garbled circuits over loopback, beside Table 1 of their paper.
#include <fmt/format.h>

#include <future>

#include "bench/measure.hpp"
#include "core/base/random.hpp"
#include "core/builtin/builtin.hpp"
#include "core/garble/protocol.hpp"
#include "net/tcp.hpp"

namespace oneof::bench {
namespace {

struct Run {
  std::array<double, 4> phases{};  // By garble::Phase.
  double total = 0;
  std::size_t bytes = 0;
};

// One side of the proof, on one thread.
Run run_side(Descriptor socket, garble::Terms statement,
             const std::function<void(Channel&, const garble::Terms&)>& play) {
  net::SocketChannel channel(std::move(socket), std::chrono::minutes(1));
  Run run;
  auto last = std::chrono::steady_clock::now();
  statement.ended = [&](garble::Phase phase) {
    const auto now = std::chrono::steady_clock::now();
    run.phases[static_cast<std::size_t>(phase)] +=
        std::chrono::duration<double, std::milli>(now - last).count();
    last = now;
  };
  run.total = milliseconds([&] { play(channel, statement); });
  run.bytes = channel.bytes_moved();
  return run;
}

// The verifier's time, and the phases of both sides added up.
Run run_both(const Instance& instance, garble::Trust trust) {
  const garble::Terms statement{instance.statement.circuit, instance.statement.output,
                                random_value<Digest>(), trust};
  net::Listener listener("127.0.0.1:0");
  auto proving = std::async(std::launch::async, [&, address = listener.address()] {
    return run_side(net::connect_to(address, std::chrono::minutes(1)), statement,
                    [&](Channel& peer, const auto& agreed) {
                      garble::prove_live(peer, agreed, instance.witness.bytes(), {1});
                    });
  });
  Run run = run_side(std::move(listener).accept_one(std::chrono::minutes(1)), statement,
                     [](Channel& peer, const auto& agreed) {
                       require_valid(garble::verify_live(peer, agreed, {1}));
                     });
  const Run prover = proving.get();
  for (std::size_t i = 0; i < run.phases.size(); ++i) run.phases[i] += prover.phases[i];
  return run;
}

}  // namespace

Json garbled_benchmark(int repeats) {
  struct Row {
    const char* circuit;
    garble::Trust trust;
    int paper_bytes;
    int paper_ms;
  };
  constexpr auto kAny = garble::Trust::kAnyVerifier;
  fmt::print("circuit verifier   bytes    paper transfer garbling checking  total  paper  (ms)\n");
  Json rows = Json::array();
  for (const Row& row : {Row{"aes128", garble::Trust::kHonestVerifier, 256'256, 1404},
                         Row{"aes128", kAny, 262'022, 1667}, Row{"md5", kAny, 1'069'647, 3617},
                         Row{"sha256", kAny, 3'052'635, 5761}}) {
    // As in the paper: a secret AES key and a public block. 55 bytes are the most in one hash
    // block.
    const circuit::Program program = builtin::program(row.circuit, 55);
    circuit::PublicInputs inputs(program.input_bits.size());
    if (inputs.size() == 2) inputs[1] = BitString(Bytes(16));
    const Instance instance(program, inputs);
    std::vector<Run> runs;
    while (std::ssize(runs) < repeats) runs.push_back(run_both(instance, row.trust));
    std::ranges::sort(runs, {}, &Run::total);
    const auto& [phases, total, bytes] = runs[runs.size() / 2];
    fmt::print("{:7} {:8} {:7} {:8} {:8.1f} {:8.1f} {:8.1f} {:6.1f} {:6}\n", row.circuit,
               row.trust == kAny ? "any" : "honest", bytes, row.paper_bytes, phases[0], phases[1],
               phases[2], total, row.paper_ms);
    rows.push_back({{"circuit", row.circuit},
                    {"honest_verifier", row.trust != kAny},
                    {"bytes", bytes},
                    {"transfer_ms", phases[0]},
                    {"garbling_ms", phases[1]},
                    {"checking_ms", phases[2]},
                    {"total_ms", total}});
  }
  return rows;
}

}  // namespace oneof::bench
