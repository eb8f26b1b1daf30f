// From the command line to a circuit with its inputs and outputs.
#pragma once

#include "cli/session.hpp"
#include "core/systems/circuit_proof.hpp"

namespace oneof::cli {

// Circuits and their proofs are larger than other files.
inline constexpr std::size_t kMaxCircuitFileBytes = std::size_t{1} << 30;

// A Bristol file or a built-in name. A hash takes its message's length from --length, or else
// from `message_bytes`.
circuit::Program program_named(Session& session, const std::string& word,
                               std::optional<std::size_t> message_bytes);

// All values of `option`, which is --input or --output, in a row. `widths` has one for each.
BitString given_values(const Session& session, const std::string& option,
                       std::span<const std::uint32_t> widths);

struct ProverInput {
  systems::CircuitStatement statement;
  circuit::Assignment values;
};

// From --secret and --public. Reports the outputs.
ProverInput prover_input(Session& session, const std::string& word);
// From --public and --output.
systems::CircuitStatement verifier_statement(Session& session, const std::string& word,
                                             std::optional<std::size_t> message_bytes);

void report_outputs(Session& session, const circuit::Program& program, ByteView output);

// From --parties and --soundness.
kkw::Parameters chosen_kkw_parameters(const Session& session, std::uint32_t usual_soundness);
std::uint32_t chosen_soundness(const Session& session, std::uint32_t usual);

Option secret_option(Count count);
Option public_option();
Option expected_output_option(Count count);
Option length_option();
Option parties_option();

}  // namespace oneof::cli
