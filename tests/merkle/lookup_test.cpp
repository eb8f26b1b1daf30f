#include "tests/core/vole_steps.hpp"
#include "tests/merkle/lookup_ring.hpp"

namespace oneof::testing {
namespace {

// Takes the entry itself as its witness.
circuit::Circuit bare_lookup(std::uint32_t entry_bits, std::uint32_t depth, ByteView entries) {
  circuit::Builder builder;
  merkle::check_lookup(builder, builder.input(entry_bits), depth, entries);
  return builder.finish();
}

// What an entry of zeros gives at every index, joined.
Bytes whole_list(const circuit::Circuit& circuit, std::uint32_t entry_bits, std::uint32_t depth) {
  const std::size_t size = entry_bits / 8;
  const std::size_t stride = circuit::padded_row(circuit.shape.witness_bits);
  circuit::ClearEvaluator evaluator(circuit, Kernels::best());
  Bytes witnesses(256 * stride);
  Bytes list(round_up(std::size_t{1} << depth, 256) * size);
  for (std::size_t first = 0; first < std::size_t{1} << depth; first += 256) {
    for (std::size_t i = 0; i < 256; ++i) {
      BitString index;
      append_index(index, first + i, depth);
      put(ByteSpan(witnesses).subspan(i * stride + size), index.bytes());
    }
    evaluator.evaluate(witnesses.data(), stride, &list[first * size], size);
  }
  list.resize(size << depth);
  return list;
}

TEST_CASE("vole: every index of the lookup selects its own entry, or the padding") {
  Random random(1);
  for (const std::uint32_t bits : {256U, 512U}) {
    const Bytes padding = merkle::padding_entry(bits);
    for (const std::size_t count : {1U, 2U, 5U, 256U, 257U, 512U, 513U, 1024U, 1500U, 4097U}) {
      const std::uint32_t depth = merkle::depth_for(count);
      Bytes list = random.bytes(count * bits / 8);
      const circuit::Circuit circuit = bare_lookup(bits, depth, list);
      CHECK(circuit.shape == bare_lookup(bits, depth, {}).shape);
      while (list.size() < padding.size() << depth) {
        list.insert(list.end(), padding.begin(), padding.end());
      }
      CHECK(whole_list(circuit, bits, depth) == list);
    }
  }
}

TEST_CASE("vole: a list is packed once, and again only for another depth") {
  const Bytes list = Random(1).bytes(600 * Digest::kSize);
  const merkle::PackedList packed;
  const auto lookup = [&](std::uint32_t depth) {
    circuit::Builder builder;
    merkle::check_lookup(builder, builder.input(256), depth, list, packed);
    return builder.finish();
  };
  const circuit::Circuit first = lookup(10);
  CHECK(lookup(10).owned_matrices == first.owned_matrices);
  CHECK(whole_list(lookup(11), 256, 11) == whole_list(bare_lookup(256, 11, list), 256, 11));
  CHECK(whole_list(first, 256, 10) == whole_list(bare_lookup(256, 10, list), 256, 10));
}

TEST_CASE("vole: the lookup compares every bit, and takes both halves from one entry") {
  const Bytes list = Random(2).bytes(std::size_t{64} * 4);
  const circuit::Circuit circuit = bare_lookup(512, 2, list);
  const ByteView entry = ByteView(list).subspan(64, 64);
  CHECK(lookup_values(circuit, entry, 1, 2).output == SecretBytes(64));
  for (std::size_t bit = 0; bit < 512; ++bit) {
    Bytes near(entry.begin(), entry.end());
    xor_bit(near, bit, 1);
    CHECK(lookup_values(circuit, near, 1, 2).output != SecretBytes(64));
  }
  Bytes mixed(64);
  put(put(mixed, entry.first(32)), ByteView(list).last(32));
  for (std::size_t index = 0; index < 4; ++index) {
    CHECK(lookup_values(circuit, mixed, index, 2).output != SecretBytes(64));
  }
}

TEST_CASE("vole: the lookup's padding is hashed, in both halves") {
  const std::string first = "1aa0181bed6cdeb4ac48d708201e928f5965c4947bb5bc63536f5612f9096f7e";
  const std::string second = "81ae7ea4573bffba9f7b23b8ce7d567283fa220e5359945dd7252935bf665047";
  CHECK(to_hex(merkle::padding_entry(256)) == first);
  CHECK(to_hex(merkle::padding_entry(512)) == first + second);
}

TEST_CASE("vole: the lookup takes the index and nothing more, and has the spec's gates") {
  const auto shape = [](std::uint32_t bits, std::uint32_t depth) {
    return bare_lookup(bits, depth, {}).shape;
  };
  CHECK(shape(256, 0) == circuit::Shape{256, 0, 256});
  CHECK(shape(256, 8) == circuit::Shape{264, 247, 256});
  CHECK(shape(256, 9) == circuit::Shape{265, 26 + 11 + 256, 256});
  CHECK(shape(256, 20) == circuit::Shape{276, 2 * 1013 + 256, 256});
  CHECK(shape(512, 9) == circuit::Shape{521, 502, 512});
  CHECK(shape(512, 10) == circuit::Shape{522, 2 * 26 + 512, 512});
  CHECK(vole::Proof::size(vole::kSuiteParameters, lookup_ring_circuit(10, {}).shape) == 17'768);
}

TEST_CASE("vole: the lookup refuses entries that do not fit") {
  CHECK_THROWS_AS(bare_lookup(256, 1, Bytes(96)), std::logic_error);
  CHECK_THROWS_AS(bare_lookup(512, 1, Bytes(96)), std::logic_error);
  CHECK_THROWS_AS(bare_lookup(264, 1, {}), std::logic_error);
  CHECK_THROWS_AS(bare_lookup(0, 1, {}), std::logic_error);
  CHECK_THROWS_AS(bare_lookup(256, 21, {}), std::logic_error);
}

TEST_CASE("vole: a member proves the lookup, and no false gate in it passes") {
  Random random(3);
  const auto key = random.value<lowmc::Block>();
  auto ring = random.values<lowmc::Block>(300);
  ring[299] = lowmc::encrypt(key, {});
  const circuit::Circuit circuit = lookup_ring_circuit(9, bytes_of(ring));
  const Bytes zeros(32);
  CHECK(VoleSteps().passes(circuit, lookup_values(circuit, key, 299, 9), zeros));

  // An outsider sets the last 256 gates, which select the entry, to its own public key.
  const auto outsider = random.value<lowmc::Block>();
  circuit::Assignment values = lookup_values(circuit, outsider, 299, 9);
  CHECK(!VoleSteps().passes(circuit, values, zeros));
  for (std::size_t k = 0; k < 256; ++k) {
    xor_bit(values.gates, circuit.shape.gates - 256 + k, bit_at(values.output, k));
  }
  CHECK(!VoleSteps().passes(circuit, values, zeros));

  // Each gate of the one-hot vectors in turn, and some of the last.
  const circuit::Circuit bare = bare_lookup(256, 9, bytes_of(ring));
  for (std::size_t gate = 0; gate < bare.shape.gates; gate += gate < 37 ? 1 : 51) {
    values = lookup_values(bare, ring[5], 5, 9);
    xor_bit(values.gates, gate, 1);
    CHECK(!VoleSteps().passes(bare, values, zeros));
  }
}

}  // namespace
}  // namespace oneof::testing
