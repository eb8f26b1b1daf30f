#include "core/kkw/proof.hpp"

#include "core/kkw/challenge.hpp"
#include "core/kkw/trees.hpp"

namespace oneof::kkw {

void OpenedExecution::write(Writer& out) const {
  out.bytes(bytes_of(party_seeds));
  out.bytes(hidden_commitment);
  out.bytes(blinder);
  out.bytes(masked_witness);
  out.bytes(masked_gates);
  out.bytes(corrections);
}

OpenedExecution OpenedExecution::read(Reader& in, const Parameters& parameters,
                                      const circuit::Shape& shape) {
  return {.party_seeds = in.values<Seed>(parameters.splits()),
          .hidden_commitment = in.value<Digest>(),
          .blinder = in.value<Blinder>(),
          .masked_witness = in.bits(shape.witness_bits),
          .masked_gates = in.bits(shape.gates),
          .corrections = in.bits(shape.gates)};
}

std::size_t OpenedExecution::size(const Parameters& parameters, const circuit::Shape& shape) {
  return (parameters.splits() + 2) * Seed::kSize + bytes_for(shape.witness_bits) +
         2 * bytes_for(shape.gates);
}

bool OpenedExecution::fits(const Parameters& parameters, const circuit::Shape& shape) const {
  return party_seeds.size() == parameters.splits() &&
         masked_witness.size() == bytes_for(shape.witness_bits) &&
         masked_gates.size() == bytes_for(shape.gates) &&
         corrections.size() == bytes_for(shape.gates);
}

void Proof::write(Writer& out) const {
  out.bytes(salt);
  out.bytes(challenge);
  out.bytes(bytes_of(master_seeds));
  out.bytes(bytes_of(online_hashes));
  for (const OpenedExecution& opening : openings) opening.write(out);
}

Proof Proof::read(Reader& in, const Parameters& parameters, const circuit::Shape& shape) {
  Proof proof;
  proof.salt = in.value<Salt>();
  proof.challenge = in.value<Digest>();
  const Challenge challenge = expand_challenge(parameters, proof.challenge);
  const std::size_t nodes = cover(parameters.executions, challenge.executions).size();
  proof.master_seeds = in.values<Seed>(nodes);
  proof.online_hashes = in.values<Digest>(nodes);
  while (proof.openings.size() < parameters.opened) {
    proof.openings.push_back(OpenedExecution::read(in, parameters, shape));
  }
  return proof;
}

}  // namespace oneof::kkw
