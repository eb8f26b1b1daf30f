#include "cli/circuit_input.hpp"
#include "core/base/encoding.hpp"

namespace oneof::cli {
namespace {

constexpr std::size_t kBytesInOneBlock = 55;

systems::CircuitStatement all_secret(const circuit::Program& program) {
  return {program, circuit::PublicInputs(program.input_bits.size())};
}

void circuit_info(Session& session) {
  const circuit::Program program =
      program_named(session, session.arguments["CIRCUIT"], kBytesInOneBlock);
  const std::size_t gates = all_secret(program).circuit.shape.gates;
  session.report["circuit_id"] = to_hex(program.id);
  session.report["input_bits"] = program.input_bits;
  session.report["output_bits"] = program.output_bits;
  session.report["and_gates"] = gates;
  session.report.say(fmt::format("Inputs of {} bits, outputs of {} bits, {}",
                                 fmt::join(program.input_bits, ", "),
                                 fmt::join(program.output_bits, ", "), counted(gates, "AND gate")));
  session.report.say("Circuit id: " + to_hex(program.id));
}

void circuit_eval(Session& session) {
  const std::string first = session.arguments.all("--input").front();
  const std::size_t digits = first.size() - (first.starts_with("0x") ? 2 : 0);
  const circuit::Program program =
      program_named(session, session.arguments["CIRCUIT"], divide_up(digits, 2));
  const BitString inputs = given_values(session, "--input", program.input_bits);
  report_outputs(
      session, program,
      circuit::evaluate(all_secret(program).circuit, inputs, session.compute.kernels).output);
}

void report_proof(Session& session, const systems::CircuitProof& proof) {
  session.report["circuit_id"] = to_hex(proof.circuit_id);
  session.report["system"] = proof.system();
  session.report["soundness_bits"] = proof.soundness_bits();
}

void circuit_prove(Session& session) {
  const bool use_zkboo = session.arguments.optional("--system") == "zkboo";
  if (use_zkboo && session.arguments.has("--parties"))
    throw_usage("--parties goes only with --system kkw");
  const std::uint32_t soundness = chosen_soundness(session, systems::kMaxSoundness);
  const auto [statement, values] = prover_input(session, session.arguments["CIRCUIT"]);
  const std::size_t repetitions = zkboo::repetitions_for(soundness);
  // With room for the text forms. No KKW proof is this large.
  if (use_zkboo &&
      zkboo::Proof::max_size(repetitions, statement.circuit.shape) > kMaxCircuitFileBytes / 3 * 2) {
    throw Error(ErrorCode::kOverLimit,
                "the proof would be too large to read back; use --system kkw");
  }
  const storage::Output output = session.output(session.arguments["--output"]);
  session.terminal.working_on("Proving");
  const systems::CircuitProof proof =
      use_zkboo
          ? systems::prove_with_zkboo(statement, values, repetitions, session.compute)
          : systems::prove_with_kkw(statement, values, chosen_kkw_parameters(session, soundness),
                                    session.compute);
  const Bytes binary = proof.encode();
  if (proof.soundness_bits() < systems::kDemandedSoundness) {
    session.report.warn(fmt::format("a verifier refuses this proof without --soundness {}",
                                    proof.soundness_bits()));
  }
  session.write_document(output, binary);
  report_proof(session, proof);
  session.report["path"] = output.path();
  session.report["bytes"] = binary.size();
}

void circuit_verify(Session& session) {
  const std::uint32_t demanded = chosen_soundness(session, systems::kDemandedSoundness);
  const auto proof =
      session.read<systems::CircuitProof>(session.arguments["PROOF"], kMaxCircuitFileBytes);
  const systems::CircuitStatement statement =
      verifier_statement(session, session.arguments["CIRCUIT"], proof.shape.witness_bits / 8);
  session.terminal.working_on("Verifying");
  const Verdict verdict = systems::verify(proof, statement, demanded, session.compute);
  if (verdict == Verdict::kTooWeak) {
    return session.report.fail(failure_of(
        verdict,
        fmt::format("the proof has {} bits of soundness, and {} are demanded; see --soundness",
                    proof.soundness_bits(), demanded)));
  }
  if (verdict == Verdict::kInvalidProof) {
    return session.report.fail(
        failure_of(verdict, "the proof does not hold for these public inputs and outputs"));
  }
  if (verdict != Verdict::kValid) return session.report.fail(failure_of(verdict));
  report_proof(session, proof);
  session.report.say(fmt::format(
      "Valid: the prover knows {} that give these outputs ({}, {} bits of soundness)",
      counted(proof.shape.witness_bits, "secret bit"), proof.system(), proof.soundness_bits()));
}

}  // namespace

Commands circuit_commands() {
  const Option circuit{"CIRCUIT", "", "A Bristol file, or sha256, sha1, md5, aes128 or lowmc",
                       Count::kOne};
  return {
      {"circuit", "Prove that you know a circuit's secret inputs", "oneof circuit info aes128", {}},
      {"circuit info",
       "Show a circuit's inputs, outputs and AND gates",
       "oneof circuit info sha256 --length 100",
       {circuit, length_option()},
       circuit_info},
      {"circuit eval",
       "Compute a circuit on values that are no secret",
       "oneof circuit eval sha256 --input 616263",
       {circuit, {"--input", "HEX", "The inputs, in order", Count::kSome}},
       circuit_eval},
      {"circuit prove",
       "Prove knowledge of secret inputs, and print the outputs",
       "oneof circuit prove sha256 --secret 0=memo.txt -o memo.proof",
       {circuit,
        secret_option(Count::kSome),
        public_option(),
        {"--system", "kkw|zkboo", "The proof system (default: kkw)"},
        parties_option(),
        {"--soundness", "BITS", "At least this much, up to 256 (default: 256)"},
        format_option("armor"),
        output_option("The proof", Count::kOne)},
       circuit_prove},
      {"circuit verify",
       "Check a proof against a circuit, its public inputs and its outputs",
       "oneof circuit verify sha256 memo.proof --output \"$digest\"",
       {circuit,
        {"PROOF", "", "The proof", Count::kOne},
        public_option(),
        expected_output_option(Count::kSome),
        length_option(),
        {"--soundness", "BITS", "Demand this much (default: 128)"}},
       circuit_verify},
  };
}

}  // namespace oneof::cli
