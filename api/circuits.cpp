#include "api/circuits.hpp"

#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text_file.hpp"
#include "core/builtin/builtin.hpp"
#include "core/circuit/bristol.hpp"
#include "core/systems/circuit_proof.hpp"
#include "core/systems/live.hpp"

namespace oneof {

struct CircuitState {
  circuit::Program program;
};
struct TaskState {
  std::variant<systems::CircuitStatement, systems::Statement> statement;
  circuit::Assignment values;  // Empty for a verifier.
};
struct CircuitProofState {
  systems::CircuitProof proof;
};

namespace {

static_assert(kMaxCircuitValueBits == circuit::kMaxValueBits);
static_assert(kMostSoundness == systems::kMaxSoundness);

constexpr std::size_t kVoleBits = vole::kSuiteParameters.soundness_bits();

Circuit wrap_circuit(circuit::Program program) {
  auto state = std::make_shared<const CircuitState>(CircuitState{std::move(program)});
  return {to_hex(state->program.id), state->program.input_bits, state->program.output_bits, state};
}

template <class Statement>
Task wrap_task(Statement statement, circuit::Assignment values = {}) {
  Bytes output = statement.output;
  return {std::move(output),
          std::make_shared<const TaskState>(TaskState{std::move(statement), std::move(values)})};
}

CircuitProof wrap_proof(systems::CircuitProof proof) {
  auto state = std::make_shared<const CircuitProofState>(CircuitProofState{std::move(proof)});
  return {to_hex(state->proof.circuit_id), state->proof.system(), state->proof.soundness_bits(),
          state->proof.shape.witness_bits, state};
}

const systems::CircuitStatement& circuit_statement(const Task& task) {
  return std::get<systems::CircuitStatement>(task.state->statement);
}

std::uint32_t soundness_of(const Method& method) {
  return method.soundness_bits.value_or(kMostSoundness);
}

kkw::Parameters kkw_parameters_of(const Method& method) {
  return systems::kkw_parameters(method.parties.value_or(kkw::kSuiteParameters.parties),
                                 soundness_of(method));
}

systems::LiveStatement live_terms(const Task& task, const Method& method) {
  const auto kkw =
      method.system == ProofSystem::kKkw ? std::optional(kkw_parameters_of(method)) : std::nullopt;
  if (const auto* ring = std::get_if<systems::Statement>(&task.state->statement)) {
    return {ring->circuit, task.output, ring->digest, kkw};
  }
  return {circuit_statement(task).circuit, task.output, circuit_statement(task).digest(), kkw};
}

}  // namespace

std::string kernels_in_use() { return Kernels::best().describe(); }

bool is_builtin_circuit(std::string_view name) { return builtin::exists(name); }

bool is_builtin_hash(std::string_view name) { return builtin::is_hash(name); }

Circuit builtin_circuit(std::string_view name, std::size_t message_bytes) {
  return wrap_circuit(builtin::program(name, message_bytes));
}

Circuit read_circuit(SecretBytes bristol_file) {
  return wrap_circuit(circuit::parse_bristol(text_of(decode_text(std::move(bristol_file)))));
}

std::size_t and_gates_of(const Circuit& circuit) {
  return circuit.state->program.build(GivenInputs(circuit.input_bits.size())).shape.gates;
}

Task prover_task(const Circuit& circuit, const GivenInputs& inputs, const BitString& witness) {
  systems::CircuitStatement statement(circuit.state->program, inputs);
  circuit::Assignment values = circuit::evaluate(statement.circuit, witness, Kernels::best());
  statement.output.assign(values.output.begin(), values.output.end());
  return wrap_task(std::move(statement), std::move(values));
}

Task verifier_task(const Circuit& circuit, const GivenInputs& inputs, const BitString& output) {
  systems::CircuitStatement statement(circuit.state->program, inputs);
  statement.output.assign(output.bytes().begin(), output.bytes().end());
  return wrap_task(std::move(statement));
}

Task prover_task(const Ring& ring, const SecretKey& key) {
  systems::Statement statement = ring::live_statement(ring_of(ring));
  const BitString witness = ring::live_witness(Internals::of(key).key, ring_of(ring));
  circuit::Assignment values = circuit::evaluate(statement.circuit, witness, Kernels::best());
  return wrap_task(std::move(statement), std::move(values));
}

Task verifier_task(const Ring& ring) { return wrap_task(ring::live_statement(ring_of(ring))); }

CircuitProof CircuitProof::decode(std::string_view binary) {
  return wrap_proof(formats::decode<systems::CircuitProof>(bytes_of(binary)));
}

Bytes CircuitProof::binary() const { return state->proof.encode(); }

void check_can_prove(const Task& task, const Method& method) {
  if (method.system == ProofSystem::kVole && method.soundness_bits.value_or(0) > kVoleBits) {
    throw_usage("a VOLE proof has " + std::to_string(kVoleBits) + " bits of soundness");
  }
  if (method.system != ProofSystem::kZkboo) return;  // Only these proofs can get too large.
  const std::size_t size = zkboo::Proof::max_size(zkboo::repetitions_for(soundness_of(method)),
                                                  circuit_statement(task).circuit.shape);
  // Armor and JSON are a third larger, and must fit too.
  if (size > formats::kMaxBulkyFileBytes / 3 * 2) {
    throw MendableError(ErrorCode::kOverLimit, Trouble::kProofTooLarge,
                        "the proof would be too large to read back");
  }
}

CircuitProof prove(const Task& task, const Method& method, ThreadOptions options) {
  const systems::CircuitStatement& statement = circuit_statement(task);
  const circuit::Assignment& values = task.state->values;
  if (method.system == ProofSystem::kVole) {
    return wrap_proof(systems::prove_with_vole(statement, values, compute_of(options)));
  }
  if (method.system == ProofSystem::kZkboo) {
    return wrap_proof(systems::prove_with_zkboo(
        statement, values, zkboo::repetitions_for(soundness_of(method)), compute_of(options)));
  }
  return wrap_proof(
      systems::prove_with_kkw(statement, values, kkw_parameters_of(method), compute_of(options)));
}

Verdict verify(const CircuitProof& proof, const Task& task, std::uint32_t demanded_soundness,
               ThreadOptions options) {
  return systems::verify(proof.state->proof, circuit_statement(task), demanded_soundness,
                         compute_of(options));
}

bool prove_live(Channel& verifier, const Task& task, const Method& method, ThreadOptions options) {
  return systems::prove_live(verifier, live_terms(task, method), task.state->values,
                             compute_of(options));
}

bool verify_live(Channel& prover, const Task& task, const Method& method, ThreadOptions options) {
  return systems::verify_live(prover, live_terms(task, method), compute_of(options));
}

}  // namespace oneof
