#include "core/lowmc/lowmc.hpp"

#include "core/circuit/clear.hpp"

namespace oneof::lowmc {
namespace {

const circuit::Circuit& cipher_circuit() {
  static const circuit::Circuit cipher = [] {
    circuit::Builder builder;
    const circuit::Wires key = builder.input(kBlockBits);
    const circuit::Wires block = builder.input(kBlockBits);
    builder.output(encrypt(builder, key, block));
    return builder.finish();
  }();
  return cipher;
}

}  // namespace

circuit::Wires encrypt(circuit::Builder& builder, circuit::Wires key, circuit::Wires block) {
  const circuit::Wires ciphertext = builder.fresh(kBlockBits);
  const circuit::Builder::Scratch scratch(builder);
  // Room for the first round's gates, and then the taps.
  const circuit::Wires rounds = builder.fresh(kRoundGates + kTaps);
  const circuit::Wires taps = rounds.part(kRoundGates, kTaps);
  builder.set_constant(taps, kReduced.constants);
  builder.add_product(taps, kReduced.from_key, key);
  builder.add_product(taps.part(0, kReduced.from_block.rows), kReduced.from_block, block);

  for (std::uint32_t round = 0; round < kRounds; ++round) {
    // A round's gates overwrite the taps of the round before, which nothing needs any more. So its
    // gates and taps lie side by side, as the matrix wants them.
    const circuit::Wires current = rounds.part(round * kRoundGates, 2 * kRoundGates);
    const auto gate = [&](std::uint32_t i) { return current.part(i * kSboxes, kSboxes); };
    const auto input = [&](std::uint32_t i) { return gate(3 + i); };
    builder.set_products(gate(0), input(1), input(2));
    builder.set_products(gate(1), input(0), input(2));
    builder.set_products(gate(2), input(0), input(1));
    const kernels::Matrix& forward = kReduced.from_round[round];
    builder.add_product(taps.part((round + 1) * kRoundGates, forward.rows), forward, current);
  }
  builder.set_copy(ciphertext, taps.part(kGates, kBlockBits));
  return ciphertext;
}

void encrypt_many(std::span<Block> out, const std::function<void(std::size_t, Input&)>& load,
                  const Compute& compute) {
  constexpr std::size_t kBatch = kernels::kSliceBits;
  // Starting a thread costs as much as a few batches.
  const auto threads =
      static_cast<unsigned>(std::min<std::size_t>(compute.threads, out.size() / (4 * kBatch)));
  share_jobs(threads, divide_up(out.size(), kBatch), [&](Jobs& jobs) {
    circuit::ClearEvaluator evaluator(cipher_circuit(), compute.kernels);
    SecretVector<Input> inputs(kBatch);
    SecretVector<Block> outputs(kBatch);
    while (const auto job = jobs.next()) {
      const std::size_t first = *job * kBatch;
      const std::size_t count = std::min(kBatch, out.size() - first);
      for (std::size_t i = 0; i < count; ++i) load(first + i, inputs[i]);
      evaluator.evaluate(bytes_of(inputs).data(), sizeof(Input), writable_bytes_of(outputs).data(),
                         sizeof(Block));
      std::copy_n(outputs.begin(), count, &out[first]);
    }
  });
}

Block encrypt(ByteView key, const Block& block) {
  Block ciphertext;
  const auto load = [&](std::size_t /*index*/, Input& input) {
    put(input.key, key.first(Block::kSize));
    input.block = block;
  };
  encrypt_many({&ciphertext, 1}, load, {.threads = 1});
  return ciphertext;
}

}  // namespace oneof::lowmc
