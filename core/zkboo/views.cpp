#include "core/zkboo/views.hpp"

namespace oneof::zkboo {
namespace {

constexpr std::size_t kHashedAtOnce = 2;

std::size_t row_of(std::size_t slot, std::size_t party) { return party * kBatch + slot; }

}  // namespace

Views::Views(const circuit::Circuit& circuit, const Domain& domain)
    : Interpreter(circuit, domain.kernels()),
      shape_(circuit.shape),
      domain_(domain),
      tape_stride_(round_up(bytes_for(shape_.witness_bits) + bytes_for(shape_.gates), 32) + 32),
      result_stride_(circuit::padded_row(shape_.gates) + circuit::padded_row(shape_.output_bits) +
                     32),
      tapes_(kernels::kSliceBits * tape_stride_),
      results_(kernels::kSliceBits * result_stride_),
      seeds_(kParties * kBatch),
      messages_(kHashedAtOnce,
                3 + Seed::kSize + bytes_for(shape_.witness_bits) + bytes_for(shape_.gates)),
      inputs_(domain.kernels()),
      randomness_(domain.kernels()),
      gate_shares_(domain.kernels()),
      output_shares_(domain.kernels()) {}

void Views::deal(std::size_t slot, std::size_t repetition, std::size_t party, const Seed& seed) {
  seeds_[row_of(slot, party)] = seed;
  domain_.stream(seed, StreamUse::kZkbooTape, repetition, party, tape(slot, party));
  clear_unused_bits(input_share(slot, party), shape_.witness_bits);
}

ByteSpan Views::input_share(std::size_t slot, std::size_t party) {
  return tape(slot, party).first(bytes_for(shape_.witness_bits));
}

void Views::give_gates(std::size_t slot, std::size_t party, ByteView gates) {
  put(tape(slot, kParties).subspan(bytes_for(shape_.witness_bits)), gates);
  xor_bit({reinterpret_cast<std::uint8_t*>(&given_), sizeof given_}, row_of(slot, party), 1);
}

void Views::simulate() {
  inputs_.start(tapes_.data(), tape_stride_);
  randomness_.start(&tapes_[bytes_for(shape_.witness_bits)], tape_stride_);
  gate_shares_.start(results_.data(), result_stride_);
  output_shares_.start(&results_[circuit::padded_row(shape_.gates)], result_stride_);
  run({{UINT64_MAX, 0, 0, 0}});  // Constants are party 0's.
  gate_shares_.flush();
  output_shares_.flush();
  given_ = {};
}

ByteView Views::gate_shares(std::size_t slot, std::size_t party) {
  return result(slot, party).first(bytes_for(shape_.gates));
}

ByteView Views::output_shares(std::size_t slot, std::size_t party) {
  return result(slot, party)
      .subspan(circuit::padded_row(shape_.gates), bytes_for(shape_.output_bits));
}

void Views::commit(std::size_t first_repetition,
                   const std::function<std::size_t(std::size_t)>& party_of, std::span<Digest> out) {
  for (std::size_t first = 0; first < out.size(); first += kHashedAtOnce) {
    const std::size_t count = std::min(kHashedAtOnce, out.size() - first);
    for (std::size_t slot = first; slot < first + count; ++slot) {
      const std::size_t party = party_of(slot);
      ByteSpan message =
          put(messages_[slot - first], big_endian<3>((first_repetition + slot) << 8 | party));
      message = put(put(message, seeds_[row_of(slot, party)]), input_share(slot, party));
      put(message, gate_shares(slot, party));
    }
    domain_.hash(HashUse::kZkbooView, messages_, out.subspan(first, count));
  }
}

ByteSpan Views::tape(std::size_t slot, std::size_t party) {
  return ByteSpan(tapes_).subspan(row_of(slot, party) * tape_stride_, tape_stride_);
}

ByteSpan Views::result(std::size_t slot, std::size_t party) {
  return ByteSpan(results_).subspan(row_of(slot, party) * result_stride_, result_stride_);
}

void Views::gates(const kernels::Products& products, std::span<Slice> out) {
  randomness_.read(out);
  slices().share_products(products, given_, out.data());
  gate_shares_.write(out);
}

}  // namespace oneof::zkboo
