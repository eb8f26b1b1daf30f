// The fast prover and the plain one write the same proof from the same coins.
#include "tests/core/plain_kkw.hpp"

#include <bitset>

#include "core/base/binary_fields.hpp"
#include "core/kkw/prover.hpp"
#include "core/lowmc/lowmc.hpp"
#include "tests/core/random_circuit.hpp"

namespace oneof::testing {
namespace {

// Rewrites a list of steps as the spec has a circuit, by running the steps on sums of unknowns.
class PlainCircuitWriter {
 public:
  static plain_kkw::Circuit rewrite(const circuit::Circuit& steps) {
    PlainCircuitWriter writer(steps);
    for (const circuit::Step& step : steps.steps)
      std::visit([&](const auto& kind) { writer.run(kind); }, step);
    return std::move(writer.plain_);
  }

 private:
  // Which unknowns are in a sum: first the constant 1, then the witness bits, then the gates.
  using Sum = std::bitset<2048>;

  explicit PlainCircuitWriter(const circuit::Circuit& steps)
      : steps_(steps), wires_(steps.wire_count), first_gate_(1 + steps.shape.witness_bits) {}

  void run(const circuit::Input& step) {
    for (std::size_t k = 0; k < step.out.count; ++k)
      wires_[step.out.first + k] = Sum().set(1 + plain_.witness_bits++);
  }

  void run(const circuit::Constant& step) {
    const ByteView bits = ByteView(steps_.constants).subspan(step.first_byte);
    for (std::size_t k = 0; k < step.out.count; ++k) wires_[step.out.first + k] = bit_at(bits, k);
  }

  void run(const circuit::Copy& step) {
    for (std::size_t k = 0; k < step.out.count; ++k)
      wires_[step.out.first + k] = wires_[step.in + k];
  }

  void run(const circuit::Xor& step) {
    for (std::size_t k = 0; k < step.out.count; ++k)
      wires_[step.out.first + k] = wires_[step.left + k] ^ wires_[step.right + k];
  }

  void run(const circuit::Linear& step) {
    const kernels::Matrix& matrix = steps_.matrices[step.matrix];
    for (std::size_t row = 0; row < matrix.rows; ++row) {
      for (std::size_t column = 0; column < matrix.columns; ++column) {
        if (is_set(matrix, row, column)) wires_[step.out + row] ^= wires_[step.in + column];
      }
    }
  }

  void run(const circuit::Gates& step) {
    for (std::size_t k = 0; k < step.out.count; ++k) {
      plain_kkw::Gate gate;
      for (std::size_t t = 0; t < step.terms; ++t) {
        const std::size_t place = t * step.out.count + k;
        gate.push_back(
            {wire(step.left + (step.shared_left ? t : place)), wire(step.right + place)});
      }
      wires_[step.out.first + k] = Sum().set(first_gate_ + plain_.gates.size());
      plain_.gates.push_back(std::move(gate));
    }
  }

  void run(const circuit::Output& step) {
    for (std::size_t k = 0; k < step.in.count; ++k)
      plain_.outputs.push_back(wire(step.in.first + k));
  }

  // Reads the layout that kernels::Matrix describes.
  static bool is_set(const kernels::Matrix& matrix, std::size_t row, std::size_t column) {
    const std::size_t table = column / kernels::kTableColumns;
    const std::size_t earlier = table - table % kernels::kPassTables;
    const std::size_t width =
        std::min(kernels::kPassTables, divide_up(matrix.columns, kernels::kTableColumns) - earlier);
    const unsigned entry = matrix.entries[earlier * matrix.rows + row * width + table - earlier];
    return (entry >> (kernels::kEntryShift + column % kernels::kTableColumns) & 1) != 0;
  }

  [[nodiscard]] plain_kkw::Wire wire(std::size_t index) const {
    const Sum& sum = wires_[index];
    plain_kkw::Wire result;
    result.constant = sum[0] ? 1 : 0;
    for (std::size_t w = 0; w < plain_.witness_bits; ++w) {
      if (sum[1 + w]) result.witness_bits.push_back(w);
    }
    for (std::size_t z = 0; z < plain_.gates.size(); ++z) {
      if (sum[first_gate_ + z]) result.gates.push_back(z);
    }
    return result;
  }

  const circuit::Circuit& steps_;
  std::vector<Sum> wires_;
  std::size_t first_gate_;
  plain_kkw::Circuit plain_;
};

void check_against_plain_kkw(const kkw::Parameters& parameters, const circuit::Circuit& circuit,
                             const BitString& witness, std::uint64_t seed) {
  Random random(seed);
  const auto statement = random.value<Digest>();
  const auto coins =
      kkw::Coins::derive(parameters, random.value<Entropy>(), statement, witness.bytes());

  const auto copy = [](ByteView bytes) { return Bytes(bytes.begin(), bytes.end()); };
  plain_kkw::Bits bits;
  for (std::size_t i = 0; i < witness.size(); ++i) bits.push_back(bit_at(witness.bytes(), i));
  const Bytes plain =
      plain_kkw::prove({parameters.parties, parameters.executions, parameters.opened},
                       PlainCircuitWriter::rewrite(circuit), bits, copy(statement),
                       {copy(coins.salt), copy(coins.root), copy(coins.blinding_key)});

  for (const Kernels& kernels : all_kernels()) {
    CAPTURE(kernels.describe());
    const kkw::Proof proof = kkw::Prover(parameters, circuit, coins, {.kernels = kernels})
                                 .finish(circuit::evaluate(circuit, witness, kernels), statement);
    Writer fast;
    write_fields(fast, proof, parameters, circuit.shape);
    CHECK(fast.finish() == plain);
  }
}

bool has_sum_of_products(const circuit::Circuit& circuit) {
  return std::ranges::any_of(circuit.steps, [](const circuit::Step& step) {
    const auto* gates = std::get_if<circuit::Gates>(&step);
    return gates != nullptr && gates->terms > 1;
  });
}

TEST_CASE("core: the plain KKW prover agrees with the fast one on random circuits") {
  // Every number of parties; trees that are full, that have empty nodes and that are one leaf;
  // every execution opened; and more executions than the fast prover takes in one batch.
  const auto settings = std::to_array<kkw::Parameters>({{2, 1, 1},
                                                        {2, 300, 20},
                                                        {4, 16, 16},
                                                        {8, 75, 36},
                                                        {16, 32, 5},
                                                        {32, 17, 1},
                                                        {64, 40, 7},
                                                        {128, 33, 4}});
  std::uint64_t seed = 0;
  for (const kkw::Parameters& parameters : settings) {
    const RandomCircuit sample(++seed);
    CAPTURE(seed);
    CHECK(has_sum_of_products(sample.circuit));
    check_against_plain_kkw(parameters, sample.circuit, sample.witness, seed);
  }
}

TEST_CASE("core: the plain KKW prover agrees with the fast one at the parameters of signatures") {
  const RandomCircuit sample(2, 5);
  CHECK(has_sum_of_products(sample.circuit));
  check_against_plain_kkw({64, 1662, 44}, sample.circuit, sample.witness, 1);
}

TEST_CASE("core: the plain KKW prover agrees with the fast one on the circuit of a key") {
  circuit::Builder builder;
  const circuit::Wires key = builder.input(lowmc::kBlockBits);
  builder.output(lowmc::encrypt(builder, key, builder.zeros(lowmc::kBlockBits)));
  check_against_plain_kkw({4, 5, 2}, builder.finish(), BitString(Random(1).bytes(32)), 2);
}

}  // namespace
}  // namespace oneof::testing
