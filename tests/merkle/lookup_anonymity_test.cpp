// With every secret key in hand, a VOLE proof still does not say who made it. A verifier never
// learns the hidden leaves' seeds, so for all it knows their tapes could be anything. This test
// works out the tapes with which another member's honest prover makes the very same bytes.
#include "tests/core/vole_steps.hpp"
#include "tests/merkle/lookup_ring.hpp"

namespace oneof::testing {
namespace {

// AES, but with `shift` added to the tape of each leaf that `challenge` hides.
struct ShiftedTapes {
  static inline Digest challenge;
  static inline Bytes shift;

  static void fold(const kernels::Streams& streams, const kernels::Folds& out) {
    const Kernels& kernels = Kernels::best();
    kernels.aes->fold(streams, out);
    const auto add_shift = [&](std::uint8_t* sum) {
      kernels.add({sum, out.size}, shift, {sum, shift.size()});
    };
    for (std::size_t i = 0; i < streams.count; ++i) {
      Reader counter({streams.counters + 16 * i + 9, 4});
      const std::size_t use_and_tree = counter.u16();
      if (use_and_tree / 4096 != static_cast<std::size_t>(StreamUse::kVoleTape) ||
          counter.u16() !=
              vole::hidden_leaf(vole::kSuiteParameters, challenge, use_and_tree % 4096))
        continue;
      add_shift(out.total);
      for (std::size_t d = 0; d < out.split_count; ++d) {
        if ((i >> d & 1) == 0) add_shift(out.splits[d]);
      }
    }
  }

  static Compute compute() {
    static const kernels::Aes aes{"shifted", Kernels::best().aes->expand, fold};
    Compute shifted{1};
    shifted.kernels.aes = &aes;
    return shifted;
  }

  // Changes the shift from `row` on so that a field that came out as `got` comes out as `wanted`.
  static void mend(std::size_t row, std::size_t bits, ByteView got, ByteView wanted) {
    for (std::size_t i = 0; i < bits; ++i) {
      xor_bit(shift, row + i, bit_at(got, i) ^ bit_at(wanted, i));
    }
  }
};

TEST_CASE("vole: any other member's witness explains the same proof") {
  Random random(1);
  const auto secret_keys = random.values<lowmc::Block>(3);
  std::vector<lowmc::Block> ring(3);
  for (std::size_t i = 0; i < 3; ++i) ring[i] = lowmc::encrypt(secret_keys[i], {});
  const circuit::Circuit circuit = lookup_ring_circuit(2, bytes_of(ring));
  const std::size_t values = vole::value_rows(circuit.shape);

  std::array<Digest, 4> answered;
  VoleSteps steps{.parameters = vole::kSuiteParameters,
                  .coins = {random.value<Salt>(), random.value<Secret<Seed>>()},
                  .tamper = [&](unsigned step, const Digest& challenge, vole::Proof&) {
                    answered.at(step) = challenge;
                  }};
  const vole::Proof signed_proof =
      steps.prove(circuit, lookup_values(circuit, secret_keys[0], 0, 2));
  REQUIRE(vole::verify(steps.parameters, circuit, Bytes(32), {}, signed_proof, {}));

  steps.compute = ShiftedTapes::compute();
  ShiftedTapes::challenge = signed_proof.challenge;
  for (const std::size_t member : {1U, 2U}) {
    const circuit::Assignment other = lookup_values(circuit, secret_keys[member], member, 2);
    const auto answers = [&] {
      vole::Prover prover(steps.parameters, circuit, steps.coins, steps.compute);
      vole::Proof proof;
      prover.commit(proof);
      prover.show_consistency(answered[2], other, proof);
      prover.check_gates(answered[3], proof);
      return proof;
    };
    // Each of the three parts of a tape masks one field, and leaves those before it as they are.
    ShiftedTapes::shift = Bytes(bytes_for(vole::all_rows(circuit.shape)));
    const Bytes unshifted = answers().masked_values;
    CHECK(unshifted != signed_proof.masked_values);
    ShiftedTapes::mend(0, values, unshifted, signed_proof.masked_values);
    ShiftedTapes::mend(values, 256, answers().a1, signed_proof.a1);
    ShiftedTapes::mend(values + 256, 272, answers().hashed_u, signed_proof.hashed_u);

    CHECK(vole_bytes(steps.prove(circuit, other)) == vole_bytes(signed_proof));
    // Nothing that the verifier computes has changed.
    CHECK(vole::verify(steps.parameters, circuit, Bytes(32), {}, signed_proof, steps.compute));
  }
}

}  // namespace
}  // namespace oneof::testing
