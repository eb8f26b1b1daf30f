// Each part of the VOLE proof against a plain statement of what it does. Prover and verifier share
// these parts, so a proof would still verify if one of them were wrong.
#include <bitset>

#include "core/vole/columns.hpp"
#include "core/vole/consistency.hpp"
#include "core/vole/weights.hpp"
#include "tests/core/vole_steps.hpp"

namespace oneof::testing {
namespace {

// Shift and add, one bit at a time.
Slice schoolbook_product(const Slice& left, const Slice& right) {
  std::bitset<257> power;
  for (std::size_t i = 0; i < 256; ++i) power[i] = bit_at(bytes_of(left.words), i) != 0;
  std::bitset<257> sum;
  for (std::size_t i = 0; i < 256; ++i) {
    if (bit_at(bytes_of(right.words), i) != 0) sum ^= power;
    power <<= 1;
    if (power[256]) power.flip(256).flip(10).flip(5).flip(2).flip(0);
  }
  Slice product{};
  for (std::size_t i = 0; i < 256; ++i)
    xor_bit(writable_bytes_of(product.words), i, sum[i] ? 1 : 0);
  return product;
}

bool same_element(const Slice& left, const Slice& right) {
  return vole::encoded(left) == vole::encoded(right);
}

Bytes plain_stream(const Seed& key, StreamUse use, std::size_t j, std::size_t i, std::size_t size) {
  Bytes stream(round_up(size, 32));
  Domain({}, Kernels::without("all")).stream(key, use, j, i, stream);
  stream.resize(size);
  return stream;
}

TEST_CASE("vole: the field kernels agree with shift and add") {
  Random random(1);
  auto left = random.values<Slice>(12);
  auto right = random.values<Slice>(12);
  // The most carries, and the highest power.
  left[0] = right[0] = vole::element_of(Bytes(32, 0xFF));
  left[1] = right[1] = vole::power_of_x(255);
  for (const kernels::Products products :
       {kernels::Products{left.data(), right.data(), 12, 1, false},
        {left.data(), right.data(), 1, 12, false},
        {left.data(), right.data(), 3, 4, false},
        {left.data(), right.data(), 4, 3, true},
        {left.data(), right.data(), 1, 0, false}}) {
    std::vector<Slice> expected(products.count);
    for (std::size_t k = 0; k < products.count; ++k) {
      for (std::size_t t = 0; t < products.terms; ++t) {
        expected[k] ^= schoolbook_product(products.left_factor(t, k), products.right_factor(t, k));
      }
    }
    for (const Kernels& kernels : all_kernels()) {
      auto out = random.values<Slice>(products.count);
      kernels.field->multiply(products, out.data());
      CHECK(std::ranges::equal(bytes_of(out), bytes_of(expected)));
    }
  }
}

// Then the modulus has no repeated factor, and the degree of each divides 256. If there were two,
// all degrees would divide 128.
TEST_CASE("vole: the modulus is irreducible, as x returns after 256 squarings and not 128") {
  for (const Kernels& kernels : all_kernels()) {
    Slice power = vole::power_of_x(1);
    for (std::size_t squarings = 1; squarings <= 256; ++squarings) {
      power = vole::times(kernels, power, power);
      CHECK(same_element(power, vole::power_of_x(1)) == (squarings == 256));
    }
  }
}

TEST_CASE("vole: packing whole columns gives what packing bit by bit does") {
  Random random(2);
  for (const std::uint32_t columns : {1U, 6U, 59U, 60U, 61U, 180U, 181U, 431U}) {
    for (const std::uint32_t height : {256U, 272U, 512U}) {
      const std::uint32_t blocks = 1 + columns % 3;
      const Bytes bits = random.bytes(blocks * columns * height / 8);
      PackedMatrix expected(blocks * height, columns);
      for (std::size_t i = 0; i < bits.size() / (height / 8); ++i) {
        expected.set_column(i % columns, i / columns * height,
                            ByteView(bits).subspan(i * height / 8), height);
      }
      for (const Kernels& kernels : all_kernels()) {
        const auto matrix = PackedMatrix::from_columns(height, columns, bits, *kernels.slices);
        CHECK(matrix.view().rows == blocks * height);
        CHECK(std::ranges::equal(matrix.entries(), expected.entries()));
      }
    }
  }
  const kernels::Slices& slices = kernels::kSlicesPortable;
  CHECK_THROWS_AS(PackedMatrix::from_columns(248, 1, Bytes(31), slices), std::logic_error);
  CHECK_THROWS_AS(PackedMatrix::from_columns(260, 1, Bytes(32), slices), std::logic_error);
  CHECK_THROWS_AS(PackedMatrix::from_columns(256, 1, Bytes(33), slices), std::logic_error);
  CHECK_THROWS_AS(PackedMatrix::from_columns(256, 0, {}, slices), std::logic_error);
}

TEST_CASE("vole: descending to a leaf gives what the whole tree has") {
  const Domain domain({}, Kernels::best());
  const auto root = Random(3).value<Seed>();
  SeedForest forest(domain, StreamUse::kVoleTree, 16, 1);
  forest.plant(7, root);
  forest.grow();
  for (std::size_t leaf = 0; leaf < 16; ++leaf) {
    std::vector<Seed> others(4);
    const Seed seed = descend_to_leaf(domain, StreamUse::kVoleTree, 7, root, leaf, others);
    CHECK(seed == forest.leaves(0)[leaf]);
    CHECK(others == forest.reveal(0, cover(16, {&leaf, 1})));
  }
}

// Column by column, from one whole stream after another.
std::vector<Bytes> plain_columns(const vole::Setting& setting, std::span<const vole::Tree> trees) {
  const std::size_t depth = setting.parameters.depth;
  const std::size_t size = bytes_for(vole::all_rows(setting.shape()));
  std::vector<Bytes> columns(256, Bytes(size));
  std::vector<Seed> unused(depth);
  for (const vole::Tree& tree : trees) {
    for (std::size_t leaf = 0; leaf < setting.parameters.leaves(); ++leaf) {
      const Seed seed = descend_to_leaf(setting.domain, StreamUse::kVoleTree, tree.number,
                                        *tree.root, leaf, unused);
      const Bytes tape = plain_stream(seed, StreamUse::kVoleTape, tree.number, leaf, size);
      for (std::size_t d = 0; d < depth; ++d) {
        Bytes& column = columns[depth * tree.number + d];
        if (((leaf ^ tree.hidden_leaf) >> d & 1) != 0) Kernels::best().add(column, tape, column);
      }
    }
  }
  return columns;
}

TEST_CASE("vole: the rows are folds of whole tapes, across bands and groups of leaves") {
  const circuit::Circuit circuit = repeated_gate(vole::Band::kMaxBytes * 8 * 2 + 77);
  const vole::Parameters parameters{.trees = 3, .depth = 9, .grinding_bits = 0};
  const auto roots = Random(4).values<Seed>(3);
  const std::vector<vole::Tree> trees{{.number = 0, .root = &roots[0]},
                                      {.number = 1, .root = &roots[1], .hidden_leaf = 0x1FF},
                                      {.number = 2, .root = &roots[2], .hidden_leaf = 0xE9}};
  const auto columns = plain_columns({parameters, circuit, {}, {}}, trees);
  std::vector<Slice> expected(vole::all_rows(circuit.shape));
  for (std::size_t r = 0; r < expected.size(); ++r) {
    for (std::size_t i = 0; i < parameters.delta_bits(); ++i) {
      xor_bit(writable_bytes_of(expected[r].words), i, bit_at(columns[i], r));
    }
  }
  for (const Kernels& kernels : all_kernels()) {
    const auto folded =
        vole::fold_trees({parameters, circuit, {}, {2, kernels}}, trees, [](vole::Band&) {});
    CHECK(std::ranges::equal(bytes_of(folded.rows), bytes_of(expected)));
  }
}

// Only the given rows are not zero.
void check_columns_of_h(std::size_t gates, std::initializer_list<std::size_t> chosen) {
  const circuit::Circuit circuit = repeated_gate(gates);
  const Digest challenge = digest_of("first");
  Random random(5);
  std::vector<Slice> rows(vole::all_rows(circuit.shape));
  auto expected = random.values<Slice>(272);
  std::ranges::copy(expected, rows.end() - 272);
  for (const std::size_t k : chosen) {
    rows.at(k) = random.values<Slice>(1)[0];
    const Bytes piece = plain_stream(Seed::from(challenge), StreamUse::kVoleMatrix, 0, k / 1024,
                                     std::size_t{34} * 1024);
    for (std::size_t s = 0; s < 272; ++s) {
      if (bit_at(piece, 272 * (k % 1024) + s) != 0) expected[s] ^= rows[k];
    }
  }
  for (const unsigned threads : {1U, 3U}) {
    const auto hashed = vole::hash_rows({kQuickVole, circuit, {}, {threads}}, challenge, rows);
    CHECK(std::ranges::equal(bytes_of(hashed), bytes_of(expected)));
  }
}

TEST_CASE("vole: each column of H comes from its own place in its own piece") {
  check_columns_of_h(30'000, {0, 1, 1023, 1024, 2048, 17'001, 30'002, 30'257});
}

TEST_CASE("long: the columns of H do not repeat beyond 2^23 gates" * doctest::skip()) {
  constexpr std::size_t kFar = std::size_t{1} << 23;
  check_columns_of_h(kFar + 5000, {3, kFar - 1, kFar, kFar + 3, kFar + 5257});
}

TEST_CASE("vole: each weight comes from its own place in its own piece") {
  const Digest challenge = digest_of("second");
  const Domain domain({}, Kernels::best());
  const auto terms = Random(6).values<Slice>(2048 + 5);
  for (const auto what : {vole::WeightsOf::kGates, vole::WeightsOf::kOutputs}) {
    vole::WeightedSum sum(domain, challenge, what);
    Slice expected{};
    Bytes piece;
    for (std::size_t k = 0; k < terms.size(); ++k) {
      if (k % 1024 == 0) {
        piece = plain_stream(Seed::from(challenge), StreamUse::kVoleWeights,
                             what == vole::WeightsOf::kGates ? 0 : 1, k / 1024, 32 * 1024UL);
      }
      const Slice weight = vole::element_of(ByteView(piece).subspan(32 * (k % 1024), 32));
      expected ^= vole::times(domain.kernels(), weight, terms[k]);
      sum.add(terms[k]);
    }
    CHECK(same_element(sum.finish(), expected));
  }
}

}  // namespace
}  // namespace oneof::testing
