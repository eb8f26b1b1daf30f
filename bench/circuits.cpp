// KKW beside Table 2 of its paper, and ZKBoo beside Table 1 of its own.
#include <fmt/format.h>

#include <random>

#include "bench/measure.hpp"
#include "core/builtin/builtin.hpp"
#include "core/kkw/prover.hpp"
#include "core/systems/circuit_proof.hpp"
#include "formats/kinds.hpp"

namespace oneof::bench {
namespace {

// Single gates, as in a Bristol file: 256 inputs, and an XOR for each AND.
circuit::Program random_program(std::size_t and_gates) {
  std::minstd_rand random(and_gates);
  circuit::Netlist netlist;
  circuit::Nets state = netlist.add_input(256);
  for (std::size_t i = 0; i < and_gates; ++i) {
    const circuit::Net left = state[random() % 256];
    const circuit::Net product = netlist.both(left, state[random() % 256]);
    state[i % 256] = netlist.exclusive_or(state[i % 256], product);
  }
  netlist.add_output(state);
  return std::move(netlist).into_program({});
}

struct Timing {
  double bytes;
  double prove;
  double verify;
};

Timing time_proof(const Instance& instance, int repeats,
                  const std::function<systems::CircuitProof()>& prove) {
  Samples size;
  Samples proving;
  Samples verifying;
  for (int i = 0; i < repeats; ++i) {
    Bytes file;
    proving.time([&] { file = prove().encode(); });
    verifying.time([&] {
      require_valid(systems::verify(formats::decode<systems::CircuitProof>(file),
                                    instance.statement, 1, {1}) == Verdict::kValid);
    });
    size.add(static_cast<double>(file.size()));
  }
  return {size.median(), proving.median(), verifying.median()};
}

Timing time_kkw(const Instance& instance, const kkw::Parameters& parameters, int repeats) {
  return time_proof(instance, repeats, [&] {
    return systems::prove_with_kkw(instance.statement, instance.evaluate(), parameters, {1});
  });
}

struct PaperRow {
  std::size_t parties;
  std::size_t gates;
  int kilobytes;
  int total_ms;
  int online_ms;
};

constexpr auto kTable2 = std::to_array<PaperRow>({
    {64, 1000, 37, 128, 10},
    {32, 1000, 39, 51, 7},
    {16, 1000, 44, 28, 7},
    {8, 1000, 50, 16, 4},
    {64, 10'000, 136, 851, 220},
    {32, 10'000, 159, 420, 149},
    {16, 10'000, 190, 250, 105},
    {8, 10'000, 246, 190, 87},
    {64, 100'000, 1126, 7865, 2207},
    {32, 100'000, 1351, 4015, 1498},
    {16, 100'000, 1652, 2408, 1039},
    {8, 100'000, 2203, 1886, 883},
});

}  // namespace

Instance::Instance(const circuit::Program& program, const circuit::PublicInputs& inputs)
    : statement(program, inputs) {
  Bytes bits(bytes_for(statement.circuit.shape.witness_bits));
  fill_random(bits);
  witness.append(bits, 0, statement.circuit.shape.witness_bits);
  const SecretBytes output = evaluate().output;
  statement.output.assign(output.begin(), output.end());
}

Json kkw_benchmark(int repeats) {
  fmt::print(
      "  n   gates     KB  paper   floor   total /floor  paper  online  paper  verify  (ms, one "
      "thread)\n");
  Json rows = Json::array();
  for (const PaperRow& paper : kTable2) {
    const Instance instance(random_program(paper.gates));
    const kkw::Parameters parameters = systems::kkw_parameters(paper.parties, 256);
    const int runs = paper.gates > 10'000 ? std::min(repeats, 3) : repeats;
    Floor floor;
    Samples online;
    for (int i = 0; i < runs; ++i) {
      kkw::Precomputed offline(parameters, instance.statement.circuit, {1});
      online.time([&] { std::move(offline).prove(instance.evaluate(), {}); });
      for (int sample = 0; sample < repeats / runs; ++sample) floor.sample();
    }
    const Timing timing = time_kkw(instance, parameters, runs);
    const double least = floor.of(parameters, instance.statement.circuit.shape);
    fmt::print("{:3} {:7} {:6.1f} {:6} {:7.1f} {:7.1f} {:6.2f} {:6} {:7.1f} {:6} {:7.1f}\n",
               paper.parties, paper.gates, timing.bytes / 1000, paper.kilobytes, least,
               timing.prove, timing.prove / least, paper.total_ms, online.median(), paper.online_ms,
               timing.verify);
    rows.push_back({{"parties", paper.parties},
                    {"gates", paper.gates},
                    {"bytes", timing.bytes},
                    {"floor_ms", least},
                    {"total_ms", timing.prove},
                    {"online_ms", online.median()},
                    {"verify_ms", timing.verify}});
  }
  return rows;
}

Json million_benchmark() {
  const Instance instance(random_program(1'000'000));
  const kkw::Parameters parameters = systems::kkw_parameters(64, 256);
  systems::CircuitProof proof;
  reset_peak_memory();
  const double time = milliseconds([&] {
    proof = systems::prove_with_kkw(instance.statement, instance.evaluate(), parameters, {});
  });
  const double peak = peak_memory_megabytes();
  require_valid(systems::verify(proof, instance.statement, 256, {}) == Verdict::kValid);
  fmt::print("A million AND gates, n = 64, all cores: proving takes {:.0f} ms and {:.0f} MB\n",
             time, peak);
  return {{"prove_ms", time}, {"peak_mb", peak}};
}

Json zkboo_benchmark(int repeats) {
  fmt::print(
      "circuit repetitions bits     KB  paper  prove  paper verify  quickest KKW: n     KB  prove "
      "verify\n");
  struct Paper {
    const char* circuit;
    std::array<double, 2> kilobytes;  // At 69 and 137 repetitions.
    std::array<double, 2> prove_ms;
  };
  Json rows = Json::array();
  for (const Paper& paper : {Paper{"sha1", {223.71, 444.18}, {18.98, 31.73}},
                             Paper{"sha256", {421.01, 835.91}, {30.81, 54.63}}}) {
    const Instance instance(builtin::program(paper.circuit, 55));
    for (const std::size_t bits : {40U, 80U, 128U, 256U}) {
      const std::size_t repetitions = zkboo::repetitions_for(bits);
      const Timing timing = time_proof(instance, repeats, [&] {
        return systems::prove_with_zkboo(instance.statement, instance.evaluate(), repetitions, {1});
      });
      const auto from_paper = [bits](const std::array<double, 2>& figures) {
        return bits < 128 ? fmt::format("{:.0f}", figures[bits / 80]) : "";
      };
      fmt::print("{:7} {:11} {:4} {:6.0f} {:>6} {:6.1f} {:>6} {:6.1f}", paper.circuit, repetitions,
                 bits, timing.bytes / 1000, from_paper(paper.kilobytes), timing.prove,
                 from_paper(paper.prove_ms), timing.verify);
      Json& row = rows.emplace_back(Json{{"circuit", paper.circuit},
                                         {"repetitions", repetitions},
                                         {"bytes", timing.bytes},
                                         {"prove_ms", timing.prove},
                                         {"verify_ms", timing.verify}});
      if (bits >= 128) {
        std::optional<std::pair<std::size_t, Timing>> quickest;
        for (const kkw::Parameters& parameters : bits == 128 ? kkw::kSound128 : kkw::kSound256) {
          const Timing other = time_kkw(instance, parameters, std::min(repeats, 5));
          if (!quickest || other.prove < quickest->second.prove)
            quickest = {parameters.parties, other};
          row["kkw"].push_back({{"parties", parameters.parties},
                                {"bytes", other.bytes},
                                {"prove_ms", other.prove},
                                {"verify_ms", other.verify}});
        }
        fmt::print(" {:16} {:6.0f} {:6.1f} {:6.1f}", quickest->first, quickest->second.bytes / 1000,
                   quickest->second.prove, quickest->second.verify);
      }
      fmt::print("\n");
    }
  }
  return rows;
}

}  // namespace oneof::bench
