#include <fmt/ranges.h>

#include "cli/circuit/circuit_input.hpp"

namespace oneof::cli {
namespace {

constexpr std::size_t kBytesInOneBlock = 55;

struct AnyCircuit : CircuitValues {
  std::string circuit;
};

struct CircuitEval : AnyCircuit {
  Words inputs;
};

struct CircuitProve : AnyCircuit, WithMethod, WithFormat {
  std::string output;
};

struct CircuitVerify : AnyCircuit, WithMethod {
  std::string proof;
};

void circuit_info(Session& session, const AnyCircuit& arguments) {
  const Circuit circuit = circuit_named(session, arguments.circuit, arguments, kBytesInOneBlock);
  const std::size_t gates = and_gates_of(circuit);
  session.report["circuit_id"] = circuit.id;
  session.report["input_bits"] = circuit.input_bits;
  session.report["output_bits"] = circuit.output_bits;
  session.report["and_gates"] = gates;
  session.report.say(fmt::format("Inputs of {} bits, outputs of {} bits, {}",
                                 fmt::join(circuit.input_bits, ", "),
                                 fmt::join(circuit.output_bits, ", "), counted(gates, "AND gate")));
  session.report.say("Circuit id: " + circuit.id);
}

void circuit_eval(Session& session, const CircuitEval& arguments) {
  const std::string& first = arguments.inputs.front();
  const std::size_t digits = first.size() - (first.starts_with("0x") ? 2 : 0);
  const Circuit circuit =
      circuit_named(session, arguments.circuit, arguments, divide_up(digits, 2));
  const BitString inputs = values_in(arguments.inputs, "--input", circuit.input_bits);
  const GivenInputs none(circuit.input_bits.size());
  report_outputs(session, circuit, prover_task(circuit, none, inputs).output);
}

void report_proof(Session& session, const CircuitProof& proof) {
  session.report["circuit_id"] = proof.circuit_id;
  session.report["system"] = proof.system;
  session.report["soundness_bits"] = proof.soundness_bits;
}

void circuit_prove(Session& session, const CircuitProve& arguments) {
  const Method method{arguments.system.value_or(ProofSystem::kKkw), arguments.soundness,
                      arguments.parties};
  only_with({"--parties", method.parties}, {"--system kkw", method.system == ProofSystem::kKkw});
  const Task task = task_to_prove(session, arguments.circuit, arguments);
  check_can_prove(task, method);
  const storage::Output output = session.output(arguments.output);
  session.terminal.working_on("Proving");
  const CircuitProof proof = prove(task, method, session.options);
  const Bytes binary = proof.binary();
  if (proof.soundness_bits < kUsualSoundness) {
    session.report.warn(
        fmt::format("a verifier refuses this proof without --soundness {}", proof.soundness_bits));
  }
  session.write(output, in_encoding(binary, arguments.format));
  report_proof(session, proof);
  session.report["path"] = output.path();
  session.report["bytes"] = binary.size();
}

void circuit_verify(Session& session, const CircuitVerify& arguments) {
  const std::uint32_t demanded = arguments.soundness.value_or(kUsualSoundness);
  const SecretBytes binary =
      session.read_document(arguments.proof, "circuit_proof", kBulkyFileLimit);
  const auto proof =
      storage::naming_file(arguments.proof, [&] { return CircuitProof::decode(text_of(binary)); });
  const Task task = task_to_verify(session, arguments.circuit, arguments, proof.witness_bits / 8);
  session.terminal.working_on("Verifying");
  const Verdict verdict = verify(proof, task, demanded, session.options);
  if (verdict == Verdict::kTooWeak) {
    return session.report.fail(failure_of(
        verdict,
        fmt::format("the proof has {} bits of soundness, and {} are demanded; see --soundness",
                    proof.soundness_bits, demanded)));
  }
  if (verdict == Verdict::kInvalidProof) {
    return session.report.fail(
        failure_of(verdict, "the proof does not hold for these public inputs and outputs"));
  }
  if (verdict != Verdict::kValid) return session.report.fail(failure_of(verdict));
  report_proof(session, proof);
  session.report.say(
      fmt::format("Valid: the prover knows {} that give these outputs ({}, {} bits of soundness)",
                  counted(proof.witness_bits, "secret bit"), proof.system, proof.soundness_bits));
}

}  // namespace

Commands circuit_commands() {
  const Bound<AnyCircuit> circuit{
      &AnyCircuit::circuit,
      {"CIRCUIT", "", "A Bristol file, or sha256, sha1, md5, aes128 or lowmc"}};
  return {
      {"circuit", "Prove that you know a circuit's secret inputs", "oneof circuit info aes128", {}},
      command("circuit info", "Show a circuit's inputs, outputs and AND gates",
              "oneof circuit info sha256 --length 100", {circuit, length_option()}, circuit_info),
      command("circuit eval", "Compute a circuit on values that are no secret",
              "oneof circuit eval sha256 --input 616263",
              {circuit,
               {&CircuitEval::inputs, {"--input", "HEX", "The inputs, in order", Count::kSome}}},
              circuit_eval),
      command(
          "circuit prove", "Prove knowledge of secret inputs, and print the outputs",
          "oneof circuit prove sha256 --secret 0=memo.txt -o memo.proof",
          {circuit,
           secret_option(Count::kSome),
           public_option(),
           {&CircuitProve::system,
            {"--system", "kkw|zkboo|vole", "The proof system (default: kkw)"},
            {ProofSystem::kKkw, ProofSystem::kZkboo, ProofSystem::kVole}},
           parties_option(),
           soundness_option("At least this much, up to 256, or 255 for vole (default: the most)"),
           format_option(),
           {&CircuitProve::output, output_option("The proof")}},
          circuit_prove),
      command("circuit verify",
              "Check a proof against a circuit, its public inputs and its outputs",
              "oneof circuit verify sha256 memo.proof --output \"$digest\"",
              {circuit,
               {&CircuitVerify::proof, {"PROOF", "", "The proof"}},
               public_option(),
               expected_output_option(Count::kSome),
               length_option(),
               soundness_option("Demand this much (default: 255)")},
              circuit_verify),
  };
}

}  // namespace oneof::cli
