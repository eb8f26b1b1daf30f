// Built-in and Bristol circuits, and the proof systems on them.
#include <openssl/evp.h>

#include "core/base/values.hpp"
#include "core/builtin/builtin.hpp"
#include "core/circuit/bristol.hpp"
#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"
#include "core/systems/circuit_proof.hpp"
#include "formats/kinds.hpp"
#include "tests/core/random_circuit.hpp"

namespace oneof::testing {
namespace {

circuit::Circuit with_secret_inputs(const circuit::Program& program) {
  return program.build(circuit::PublicInputs(program.input_bits.size()));
}

Bytes output_of(const circuit::Program& program, ByteView inputs) {
  const SecretBytes output =
      circuit::evaluate(with_secret_inputs(program), BitString(inputs), Kernels::best()).output;
  return {output.begin(), output.end()};
}

TEST_CASE("systems: the built-in hashes agree with OpenSSL around every block boundary") {
  Random random(1);
  for (const char* name : {"sha256", "sha1", "md5"}) {
    for (const std::size_t size : {0U, 1U, 3U, 55U, 56U, 63U, 64U, 119U, 120U, 200U}) {
      const Bytes message = random.bytes(size);
      Bytes expected(EVP_MAX_MD_SIZE);
      std::size_t length = 0;
      REQUIRE(EVP_Q_digest(nullptr, name, nullptr, message.data(), size, expected.data(),
                           &length) == 1);
      expected.resize(length);
      CHECK(output_of(builtin::program(name, size), message) == expected);
    }
  }
}

TEST_CASE("systems: the built-in AES agrees with OpenSSL") {
  const circuit::Program aes = builtin::program("aes128", 0);
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context(EVP_CIPHER_CTX_new(),
                                                                           EVP_CIPHER_CTX_free);
  Random random(2);
  for (int i = 0; i < 20; ++i) {
    const Bytes key_and_block = random.bytes(32);
    Bytes expected(16);
    int written = 0;
    REQUIRE(EVP_EncryptInit_ex(context.get(), EVP_aes_128_ecb(), nullptr, key_and_block.data(),
                               nullptr) == 1);
    REQUIRE(EVP_EncryptUpdate(context.get(), expected.data(), &written, &key_and_block[16], 16) ==
            1);
    CHECK(output_of(aes, key_and_block) == expected);
  }
}

TEST_CASE("systems: the built-in circuits have few AND gates") {
  const auto gates = [](const char* name, std::size_t size) {
    return with_secret_inputs(builtin::program(name, size)).shape.gates;
  };
  CHECK(gates("aes128", 0) == 6400);
  CHECK(gates("lowmc", 0) == 1740);
  // A block with nothing constant in it.
  CHECK(gates("sha256", 183) - gates("sha256", 119) <= 23'500);
  CHECK(gates("sha1", 183) - gates("sha1", 119) <= 11'500);
  CHECK(gates("md5", 183) - gates("md5", 119) <= 10'000);
  CHECK_ERROR(kOverLimit, builtin::program("md5", circuit::kMaxValueBits / 8 + 1));
}

TEST_CASE("systems: both Bristol formats are read, with every kind of gate") {
  const circuit::Program fashion = circuit::parse_bristol(
      "7 16\r\n2 4 4\n2 1 3\n\n4 2 0 1 4 5 8 9 MAND\n1 1 1 10 EQ\n1 1 0 11 EQ\n2 1 8 10 12 XOR\n"
      "1 1 9 13 EQW\n2\t1 3 7 14 AND \n1 1 11 15 INV");
  const circuit::Program old = circuit::parse_bristol("1 9\n8 0 1\n\n2 1 0 7 8 XOR\n");
  for (unsigned x = 0; x < 256; ++x) {
    const Bytes input{static_cast<std::uint8_t>(x)};
    const unsigned both = x >> 4 & x;
    CHECK(values_to_hex(output_of(fashion, input), fashion.output_bits) ==
          std::vector{std::to_string(~both & 1),
                      std::to_string((both >> 1 & 1) | (both >> 2 & 2) | 4)});
    CHECK(output_of(old, input)[0] == ((x << 7 ^ x) & 0x80));
  }
}

TEST_CASE("systems: a broken Bristol file gets an error with its line") {
  const std::string head = "1 3\n2 1 1\n1 1\n\n";
  for (const auto& [text, line] :
       std::vector<std::pair<std::string, int>>{{"", 1},
                                                {"1\n", 1},
                                                {"hello\n", 1},
                                                {"1 3\n2 1\n1 1\n", 2},
                                                {"1 3\n2 1 1\n1 0\n", 3},
                                                {"1 3\n1 1\n", 2},
                                                {"16000000 3\n2 1 1\n1 1\n", 1},
                                                {"1 4000000000\n2 1 1\n1 1\n", 1},
                                                {"99999999 3\n", 1},
                                                {"1 1\n2 1 1\n1 1\n", 1},
                                                {"1 3\n1 4000000000\n1 1\n", 2},
                                                {head, 4},
                                                {head + "2 1 0 1 2 NAND\n", 5},
                                                {head + "2 1 0 1 2\n", 5},
                                                {head + "2 1 0 -1 2 AND\n", 5},
                                                {head + "2 1 0 2 AND\n", 5},
                                                {head + "1 1 0 1 2 AND\n", 5},
                                                {head + "2 2 0 1 2 AND\n", 5},
                                                {head + "2 1 0 2 2 AND\n", 5},
                                                {head + "2 1 0 1 3 AND\n", 5},
                                                {head + "2 1 0 1 1 AND\n", 5},
                                                {head + "1 1 2 2 EQ\n", 5},
                                                {head + "2 1 0 1 2 AND\n2 1 0 1 2 AND\n", 6},
                                                {"1 4\n2 1 1\n1 1\n2 1 0 1 2 AND\n", 4}}) {
    std::string message;
    try {
      circuit::parse_bristol(text);
    } catch (const Error& error) {
      message = error.what();
    }
    CHECK(message.substr(0, 7) + text == "line " + std::to_string(line) + ":" + text);
  }
}

TEST_CASE("systems: values are hexadecimal numbers that must fit") {
  const std::array<std::uint32_t, 1> bits{13};
  CHECK(values_to_hex(value_from_hex("0x1A5", 13).bytes(), bits)[0] == "01a5");
  CHECK(values_to_hex(value_from_hex("0000001fff", 13).bytes(), bits)[0] == "1fff");
  for (const char* text : {"2000", "", "12g"}) CHECK_ERROR(kMalformed, value_from_hex(text, 13));
}

TEST_CASE("systems: ZKBoo proves random circuits, alike on all kernels") {
  CHECK_ERROR(kMalformed, zkboo::expand_challenge(0, {}));
  CHECK_ERROR(kMalformed, zkboo::expand_challenge(439, {}));
  CHECK(zkboo::repetitions_for(40) == 69);
  CHECK(zkboo::repetitions_for(80) == 137);
  CHECK(zkboo::repetitions_for(128) == 219);
  CHECK(zkboo::repetitions_for(256) == 438);
  for (const std::size_t repetitions : {64U, 69U, 137U, 219U, 438U}) {
    RandomCircuit sample(repetitions);
    const auto encoded = [&](const Compute& compute) {
      Writer out;
      write_fields(
          out, zkboo::prove(repetitions, sample.circuit, sample.witness.bytes(), {}, {}, compute),
          repetitions, sample.circuit.shape);
      return out.finish();
    };
    const Bytes file = encoded({1});
    for (const Kernels& kernels : all_kernels()) CHECK(encoded({3, kernels}) == file);
    Reader in(file);
    const auto proof = read_fields<zkboo::Proof>(in, repetitions, sample.circuit.shape);
    const auto passes_with = [&](const std::function<void(zkboo::Proof&)>& change) {
      zkboo::Proof changed = proof;
      change(changed);
      return zkboo::verify(repetitions, sample.circuit, sample.output, {}, changed, {});
    };
    CHECK(passes_with([](zkboo::Proof&) {}));
    CHECK(!passes_with([](zkboo::Proof& p) { p.responses.push_back(p.responses[0]); }));
    CHECK(!passes_with([](zkboo::Proof& p) { p.responses[5].gates.push_back(0); }));
    CHECK(!passes_with([](zkboo::Proof& p) { p.responses[5].last_input.push_back(0); }));
    CHECK(
        !zkboo::verify(repetitions, sample.circuit, sample.output, digest_of("other"), proof, {}));
    sample.output.push_back(0);
    CHECK(!passes_with([](zkboo::Proof&) {}));
    sample.output.pop_back();
    xor_bit(sample.output, 70, 1);
    CHECK(!passes_with([](zkboo::Proof&) {}));
  }
}

TEST_CASE("systems: a prover answers once, and an offline phase serves once") {
  const RandomCircuit sample(1);
  const kkw::Parameters parameters = kkw::kSound128[1];
  std::array<kkw::Precomputed, 1> offline{{{parameters, sample.circuit, {}}}};
  const auto use = [&] { return std::move(offline[0]).prove(sample.values(), digest_of("late")); };
  CHECK(kkw::verify(parameters, sample.circuit, sample.output, digest_of("late"), use(), {}));
  CHECK_ERROR(kUsage, use());

  kkw::Prover prover(parameters, sample.circuit, {}, {});
  prover.finish(sample.values(), {});
  CHECK_ERROR(kUsage, prover.finish(sample.values(), digest_of("again")));
  zkboo::Prover three(1, sample.circuit, sample.witness.bytes(), {}, {}, {});
  const auto respond = [&] { return std::move(three).respond({{0}}); };
  respond();
  CHECK_ERROR(kUsage, respond());
}

TEST_CASE("systems: a circuit proof binds its circuit, public inputs, outputs and every byte") {
  // The second input is unused, so only the statement binds it.
  const std::string text = "1 17\n2 8 8\n1 1\n2 1 0 1 16 AND\n";
  const circuit::Program program = circuit::parse_bristol(text);
  const auto statement_with = [](const circuit::Program& of, std::uint8_t second,
                                 std::uint8_t output) {
    systems::CircuitStatement statement(of, {{}, BitString(Bytes{second})});
    statement.output = {output};
    return statement;
  };
  const systems::CircuitStatement statement = statement_with(program, 7, 0x80);
  const auto values = circuit::evaluate(statement.circuit, BitString(Bytes{3}), Kernels::best());
  const auto wrong = circuit::evaluate(statement.circuit, BitString(Bytes{1}), Kernels::best());
  const circuit::Program other = circuit::parse_bristol("1 17\n2 8 8\n1 1\n2 1 1 0 16 AND\n");

  for (const bool use_kkw : {true, false}) {
    const auto prove = [&](const circuit::Assignment& with) {
      return use_kkw ? systems::prove_with_kkw(statement, with, systems::kkw_parameters(16, 128),
                                               {}, {})
                     : systems::prove_with_zkboo(statement, with, 219, {}, {});
    };
    const Bytes file = prove(values).encode();
    auto proof = formats::decode<systems::CircuitProof>(file);
    CHECK(systems::verify(proof, statement, 128, {}) == Verdict::kValid);
    CHECK(systems::verify(proof, statement, 140, {}) == Verdict::kTooWeak);
    CHECK(systems::verify(prove(wrong), statement, 128, {}) == Verdict::kInvalidProof);
    CHECK(systems::verify(proof, statement_with(program, 7, 0), 128, {}) == Verdict::kInvalidProof);
    CHECK(systems::verify(proof, statement_with(program, 6, 0x80), 128, {}) ==
          Verdict::kInvalidProof);
    CHECK(systems::verify(proof, statement_with(other, 7, 0x80), 128, {}) ==
          Verdict::kWrongCircuit);
    proof.circuit_id = other.id;
    CHECK(systems::verify(proof, statement_with(other, 7, 0x80), 128, {}) ==
          Verdict::kInvalidProof);

    std::size_t accepted = 0;
    for (std::size_t at = 0; at < 700; ++at) {
      Bytes changed = file;
      changed[at < 400 ? at : file.size() + 399 - at] ^= 2;
      error_of([&] {
        accepted += systems::verify(formats::decode<systems::CircuitProof>(changed), statement, 1,
                                    {1}) == Verdict::kValid
                        ? 1U
                        : 0U;
      });
    }
    CHECK(accepted == 0);
    Bytes longer = file;
    longer.push_back(0);
    CHECK_ERROR(kMalformed, formats::decode<systems::CircuitProof>(longer));
  }
  CHECK_ERROR(kUsage, systems::kkw_parameters(5, 128));
  Writer zkboo_proof;
  write_fields(zkboo_proof, zkboo::prove(69, statement.circuit, values.witness, {}, {}, {}), 69U,
               statement.circuit.shape);
  CHECK(zkboo_proof.written().size() <= zkboo::Proof::max_size(69, statement.circuit.shape));
  CHECK_ERROR(kUnsupportedVersion,
              formats::decode<systems::CircuitProof>(
                  systems::prove_with_kkw(statement, values, {4, 8, 2}, {}).encode()));
}

TEST_CASE("systems: a circuit proof is read only under the suite of its system") {
  systems::CircuitStatement statement(circuit::parse_bristol("1 3\n1 2\n1 1\n2 1 0 1 2 AND\n"),
                                      {{}});
  BitString witness;
  witness.append(Bytes(1), 0, 2);
  const auto values = circuit::evaluate(statement.circuit, witness, Kernels::best());
  statement.output = {0};
  const auto read_as = [](const systems::CircuitProof& proof, Suite suite) {
    formats::decode<systems::CircuitProof>(
        encode_file({systems::CircuitProof::kKind, suite}, proof));
  };
  const auto of_vole = systems::prove_with_vole(statement, values, {});
  CHECK_NOTHROW(read_as(of_vole, Suite::kVole));
  CHECK_ERROR(kUnsupportedVersion, read_as(of_vole, Suite::kKkw));
  CHECK_ERROR(kUnsupportedVersion,
              read_as(systems::prove_with_zkboo(statement, values, 2, {}), Suite::kVole));
}

}  // namespace
}  // namespace oneof::testing
