#include "core/circuit/clear.hpp"
#include "merkle/membership.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

// With all the padding written out, one hash at a time.
merkle::Node plain_root(std::vector<merkle::Node> nodes) {
  nodes.resize(std::bit_ceil(nodes.size()), merkle::padding_leaf());
  for (; nodes.size() > 1; nodes.resize(nodes.size() / 2)) {
    for (std::size_t i = 0; 2 * i < nodes.size(); ++i) {
      const merkle::Node right = nodes[2 * i + 1];
      Kernels::best().add(lowmc::encrypt(nodes[2 * i], right), right, nodes[i]);
    }
  }
  return nodes[0];
}

circuit::Shape shape_without_nodes(std::uint32_t depth, std::uint32_t cap_height) {
  circuit::Builder builder;
  merkle::check_membership(builder, builder.zeros(256), depth, {cap_height, {}});
  return builder.finish().shape;
}

bool is_member(const merkle::Tree& tree, const merkle::Node& leaf, std::size_t index,
               std::uint32_t cap_height) {
  circuit::Builder builder;
  merkle::check_membership(builder, builder.constant(leaf), tree.depth(),
                           {cap_height, bytes_of(tree.cap(cap_height))});
  const circuit::Circuit circuit = builder.finish();
  CHECK(circuit.shape == shape_without_nodes(tree.depth(), cap_height));
  BitString witness;
  tree.append_path(witness, index, cap_height);
  return circuit::evaluate(circuit, witness, Kernels::best()).output == SecretBytes(32);
}

TEST_CASE("merkle: a tree of any size has the root of its padded leaves") {
  Random random(1);
  for (const std::size_t count : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U, 9U, 11U, 513U}) {
    const auto leaves = random.values<merkle::Node>(count);
    CHECK(merkle::Tree(leaves, {}).root() == plain_root(leaves));
  }
  CHECK(merkle::padding_leaf() != merkle::Node{});
  CHECK_ERROR(kOverLimit, merkle::Tree(std::vector<merkle::Node>(merkle::kMaxLeaves + 1), {}));
}

TEST_CASE("merkle: the circuit takes a leaf at its own place only, at every cap height") {
  Random random(2);
  for (const std::size_t count : {1U, 2U, 5U, 1500U}) {
    const auto leaves = random.values<merkle::Node>(count);
    const merkle::Tree tree(leaves, {});
    for (std::uint32_t height = 0; height <= tree.depth(); ++height) {
      for (const std::size_t index :
           {std::size_t{0}, std::size_t{random.below(count)}, count - 1}) {
        CHECK(ct::find(std::span<const merkle::Node>(leaves), leaves[index]).index == index);
        CHECK(is_member(tree, leaves[index], index, height));
        CHECK(!is_member(tree, random.value<merkle::Node>(), index, height));
        CHECK(is_member(tree, leaves[index], index ^ 1, height) == (count == 1));
      }
    }
  }
}

TEST_CASE("merkle: the largest cap height works, and costs few gates") {
  const auto leaves = Random(3).values<merkle::Node>(70'000);
  const merkle::Tree tree(leaves, {});
  CHECK(merkle::max_cap_height(tree.depth()) == 16);
  CHECK(is_member(tree, leaves[69'999], 69'999, 16));
  CHECK(shape_without_nodes(13, 13).gates == 433);
  CHECK(shape_without_nodes(13, 0).gates == 25'948);
}

}  // namespace
}  // namespace oneof::testing
