#include "tests/core/random_circuit.hpp"

namespace oneof::testing {
namespace {

using circuit::Wires;

// Adds steps to a builder and keeps the value of every wire.
class Grower {
 public:
  Grower(std::uint64_t seed, BitString& witness) : random_(seed), witness_(witness) {
    add_input(64);
  }

  void add_step() {
    const std::uint32_t count = 1 + random_.below(19);
    switch (random_.below(6)) {
      case 0: return add_input(count);
      case 1: return add_constant(count);
      case 2: return add_pairwise(count, false);
      case 3: return add_pairwise(count, true);
      case 4: return add_weighted_sums(count, 1 + random_.below(3));
      default: return add_linear(count);
    }
  }

  circuit::Circuit finish(Bytes& output) {
    const auto count = static_cast<std::uint32_t>(values_.size());
    builder_.output({0, count});
    output.resize(bytes_for(count));
    for (std::uint32_t i = 0; i < count; ++i) xor_bit(output, i, values_[i]);
    return builder_.finish();
  }

 private:
  Wires pick(std::uint32_t count) { return {random_.below(values_.size() - count + 1), count}; }

  void add_input(std::uint32_t count) {
    builder_.input(count);
    for (std::uint32_t i = 0; i < count; ++i)
      witness_.append_bit(values_.emplace_back(random_.below(2)));
  }

  void add_constant(std::uint32_t count) {
    const Bytes bits = random_.bytes(bytes_for(count));
    builder_.constant(bits, count);
    for (std::uint32_t i = 0; i < count; ++i) values_.push_back(bit_at(bits, i));
  }

  void add_pairwise(std::uint32_t count, bool multiply) {
    const Wires a = pick(count);
    const Wires b = pick(count);
    (builder_.*(multiply ? &circuit::Builder::set_products : &circuit::Builder::set_sum))(
        builder_.fresh(count), a, b);
    for (std::uint32_t i = 0; i < count; ++i) {
      const unsigned x = values_[a.first + i];
      const unsigned y = values_[b.first + i];
      values_.push_back(multiply ? x & y : x ^ y);
    }
  }

  void add_weighted_sums(std::uint32_t count, std::uint32_t terms) {
    const Wires weights = pick(terms);
    const Wires table = pick(terms * count);
    builder_.set_weighted_sums(builder_.fresh(count), weights, table);
    for (std::uint32_t k = 0; k < count; ++k) {
      unsigned sum = 0;
      for (std::uint32_t t = 0; t < terms; ++t)
        sum ^= values_[weights.first + t] & values_[table.first + t * count + k];
      values_.push_back(sum);
    }
  }

  void add_linear(std::uint32_t count) {
    const Wires in = pick(1 + random_.below(64));
    const Wires start = pick(count);
    const Wires out = builder_.fresh(count);
    builder_.set_copy(out, start);
    for (std::uint32_t i = 0; i < count; ++i) values_.push_back(unsigned{values_[start.first + i]});
    PackedMatrix matrix(count, in.count);
    for (std::uint32_t column = 0; column < in.count; ++column) {
      const Bytes bits = random_.bytes(bytes_for(count));
      matrix.set_column(column, 0, bits, count);
      for (std::uint32_t i = 0; i < count; ++i)
        values_[out.first + i] ^= bit_at(bits, i) & values_[in.first + column];
    }
    builder_.add_product(out, std::make_shared<PackedMatrix>(std::move(matrix)), in);
  }

  Random random_;
  BitString& witness_;
  circuit::Builder builder_;
  std::vector<unsigned> values_;
};

TEST_CASE("core: the clear evaluator runs every kind of step") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const RandomCircuit sample(seed, 10 * static_cast<std::uint32_t>(seed));
    for (const Kernels& kernels : all_kernels()) {
      CHECK(std::ranges::equal(circuit::evaluate(sample.circuit, sample.witness, kernels).output,
                               sample.output));
    }
  }
  CHECK_ERROR(kUsage, circuit::evaluate(RandomCircuit(1).circuit, {}, Kernels::best()));
}

TEST_CASE("core: the builder refuses wires that do not fit") {
  circuit::Builder builder;
  const Wires two = builder.input(2);
  const Wires three = builder.input(3);
  CHECK_THROWS_AS(builder.set_copy(two, three), std::logic_error);
  CHECK_THROWS_AS(builder.set_sum(two, two, three), std::logic_error);
  CHECK_THROWS_AS(builder.set_sum(two, three, two), std::logic_error);
  CHECK_THROWS_AS(builder.set_products(two, three, two), std::logic_error);
  CHECK_THROWS_AS(builder.set_products(two, two, three), std::logic_error);
  CHECK_THROWS_AS(builder.set_weighted_sums(two, two, three), std::logic_error);
  CHECK_THROWS_AS(builder.add_product(two, std::make_shared<PackedMatrix>(2, 2), three),
                  std::logic_error);
  CHECK_THROWS_AS(builder.add_product(two, std::make_shared<PackedMatrix>(3, 3), three),
                  std::logic_error);
  CHECK_THROWS_AS(builder.constant(Bytes(1), 9), std::logic_error);
}

}  // namespace

RandomCircuit::RandomCircuit(std::uint64_t seed, std::uint32_t steps) {
  Grower grower(seed, witness);
  for (std::uint32_t i = 0; i < steps; ++i) grower.add_step();
  circuit = grower.finish(output);
}

}  // namespace oneof::testing
