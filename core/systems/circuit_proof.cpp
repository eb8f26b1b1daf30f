#include "core/systems/circuit_proof.hpp"

#include "core/base/header.hpp"
#include "core/circuit/netlist.hpp"
#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"
#include "oneof/error.hpp"

namespace oneof::systems {
namespace {

void zkboo_fields(Fields& list, zkboo::Proof& proof, const circuit::Shape& shape) {
  std::size_t repetitions = proof.responses.size();
  list.u16("repetitions", repetitions);
  list.object("proof", [&](Fields& parts) { proof.fields(parts, repetitions, shape); });
}

}  // namespace

kkw::Parameters kkw_parameters(std::size_t parties, std::size_t soundness_bits) {
  const auto& table = soundness_bits <= 128 ? kkw::kSound128 : kkw::kSound256;
  const auto found = std::ranges::find(table, parties, &kkw::Parameters::parties);
  if (found == table.end() || soundness_bits > kMaxSoundness) {
    throw Error(ErrorCode::kUsage,
                "KKW takes 4, 8, 16, 32, 64 or 128 parties, and at most 256 bits of soundness");
  }
  return *found;
}

std::uint32_t CircuitProof::soundness_bits() const {
  if (const auto* of_suite = std::get_if<SuiteProof>(&body)) return of_suite->soundness_bits();
  const auto* kkw = std::get_if<KkwProof>(&body);
  return static_cast<std::uint32_t>(
      kkw != nullptr ? kkw->parameters.soundness_bits()
                     : zkboo::soundness_bits(std::get<zkboo::Proof>(body).responses.size()));
}

void KkwProof::fields(Fields& list, const circuit::Shape& shape) {
  list.u16("parties", parameters.parties);
  list.u16("executions", parameters.executions);
  list.u16("opened", parameters.opened);
  list.on_reading([&] {
    const auto is_in = [&](const auto& table) {
      return std::ranges::count(table, parameters) != 0;
    };
    if (!is_in(kkw::kSound128) && !is_in(kkw::kSound256)) throw_unsupported("KKW parameters");
  });
  list.object("proof", [&](Fields& parts) { proof.fields(parts, parameters, shape); });
}

void CircuitProof::fields(Fields& list) {
  list.hex("circuit_id", circuit_id);
  list.u32("witness_bits", shape.witness_bits);
  list.u32("gates", shape.gates);
  list.u32("output_bits", shape.output_bits);
  list.on_reading([&] {
    circuit::check_value_bits(std::max(shape.witness_bits, shape.output_bits));
    circuit::check_gate_count(shape.gates);
  });
  auto system_number = static_cast<std::uint8_t>(body.index() + 1);
  list.choice("system", system_number, kSystems, "proof system");
  list.on_reading([&] {
    if (system_number == 2) body = zkboo::Proof();
    if (system_number == 3) body = SuiteProof::of(Suite::kVole);
    if (suite() != list.header().suite) throw_unsupported("proof system");
  });
  if (auto* kkw = std::get_if<KkwProof>(&body)) return kkw->fields(list, shape);
  if (auto* zkboo = std::get_if<zkboo::Proof>(&body)) return zkboo_fields(list, *zkboo, shape);
  std::get<SuiteProof>(body).fields(list, [&] { return shape; });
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

CircuitProof prove_with_vole(const CircuitStatement& statement, const circuit::Assignment& values,
                             const Compute& compute, const Entropy& entropy) {
  return {statement.circuit_id, statement.circuit.shape,
          prove(Suite::kVole, statement.circuit, values, statement.digest(Suite::kVole), entropy,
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
  } else if (const auto* of_suite = std::get_if<SuiteProof>(&proof.body)) {
    holds = verify(*of_suite, statement.circuit, statement.output,
                   statement.digest(of_suite->suite()), compute);
  } else {
    const auto& body = std::get<zkboo::Proof>(proof.body);
    holds = zkboo::verify(body.responses.size(), statement.circuit, statement.output,
                          statement.digest(), body, compute);
  }
  if (!holds) return Verdict::kInvalidProof;
  return Verdict::kValid;
}

}  // namespace oneof::systems
