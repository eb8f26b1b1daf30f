#include "core/systems/circuit_proof.hpp"

#include "core/base/header.hpp"
#include "core/circuit/netlist.hpp"
#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"
#include "oneof/error.hpp"

namespace oneof::systems {
namespace {

KkwProof read_kkw(Reader& in, const circuit::Shape& shape) {
  const kkw::Parameters parameters{in.u16(), in.u16(), in.u16()};
  if (std::ranges::count(kkw::kSound128, parameters) +
          std::ranges::count(kkw::kSound256, parameters) ==
      0) {
    throw_unsupported("KKW parameters");
  }
  return {parameters, kkw::Proof::read(in, parameters, shape)};
}

}  // namespace

kkw::Parameters kkw_parameters(std::size_t parties, std::size_t soundness_bits) {
  const auto& table = soundness_bits <= 128 ? kkw::kSound128 : kkw::kSound256;
  const auto* found = std::ranges::find(table, parties, &kkw::Parameters::parties);
  if (found == table.end() || soundness_bits > kMaxSoundness) {
    throw Error(ErrorCode::kUsage,
                "KKW takes 4, 8, 16, 32, 64 or 128 parties, and at most 256 bits of soundness");
  }
  return *found;
}

std::uint32_t CircuitProof::soundness_bits() const {
  const auto* kkw = std::get_if<KkwProof>(&body);
  return static_cast<std::uint32_t>(
      kkw != nullptr ? kkw->parameters.soundness_bits()
                     : zkboo::soundness_bits(std::get<zkboo::Proof>(body).responses.size()));
}

Bytes CircuitProof::encode() const {
  Writer out = start_file(Kind::kCircuitProof);
  out.bytes(circuit_id);
  out.u32(shape.witness_bits);
  out.u32(shape.gates);
  out.u32(shape.output_bits);
  if (const auto* kkw = std::get_if<KkwProof>(&body)) {
    out.u8(kKkwSystem);
    out.u16(kkw->parameters.parties);
    out.u16(kkw->parameters.executions);
    out.u16(kkw->parameters.opened);
    kkw->proof.write(out);
  } else {
    const auto& proof = std::get<zkboo::Proof>(body);
    out.u8(kZkbooSystem);
    out.u16(proof.responses.size());
    proof.write(out);
  }
  return out.finish();
}

CircuitProof CircuitProof::decode(ByteView file) {
  Reader in(file);
  expect_kind(read_header(in), Kind::kCircuitProof);
  CircuitProof proof{in.value<Digest>(), {in.u32(), in.u32(), in.u32()}, {}};
  circuit::check_value_bits(std::max(proof.shape.witness_bits, proof.shape.output_bits));
  circuit::check_gate_count(proof.shape.gates);
  const std::uint8_t system = in.u8();
  if (system == kKkwSystem) {
    proof.body = read_kkw(in, proof.shape);
  } else if (system == kZkbooSystem) {
    proof.body = zkboo::Proof::read(in, in.u16(), proof.shape);
  } else {
    throw_unsupported("proof system");
  }
  in.expect_end();
  return proof;
}

CircuitProof prove_with_kkw(const CircuitStatement& statement, const circuit::Assignment& values,
                            const kkw::Parameters& parameters, const Compute& compute,
                            const Entropy& entropy) {
  return {statement.circuit_id, statement.circuit.shape,
          KkwProof{parameters, kkw::prove(parameters, statement.circuit, values, statement.digest(),
                                          entropy, compute)}};
}

CircuitProof prove_with_zkboo(const CircuitStatement& statement, const circuit::Assignment& values,
                              std::size_t repetitions, const Compute& compute,
                              const Entropy& entropy) {
  return {statement.circuit_id, statement.circuit.shape,
          zkboo::prove(repetitions, statement.circuit, values.witness, statement.digest(), entropy,
                       compute)};
}

Verdict verify(const CircuitProof& proof, const CircuitStatement& statement,
               std::uint32_t demanded_soundness, const Compute& compute) {
  if (proof.circuit_id != statement.circuit_id) return Verdict::kWrongCircuit;
  if (proof.shape != statement.circuit.shape) return Verdict::kWrongCircuit;
  if (proof.soundness_bits() < demanded_soundness) return Verdict::kTooWeak;
  bool holds = false;
  if (const auto* kkw = std::get_if<KkwProof>(&proof.body)) {
    holds = kkw::verify(kkw->parameters, statement.circuit, statement.output, statement.digest(),
                        kkw->proof, compute);
  } else {
    const auto& body = std::get<zkboo::Proof>(proof.body);
    holds = zkboo::verify(body.responses.size(), statement.circuit, statement.output,
                          statement.digest(), body, compute);
  }
  if (!holds) return Verdict::kInvalidProof;
  return Verdict::kValid;
}

}  // namespace oneof::systems
