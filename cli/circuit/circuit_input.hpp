// From the command line to a circuit with its inputs and outputs.
#pragma once

#include "api/circuits.hpp"
#include "cli/common/session.hpp"

namespace oneof::cli {

struct CircuitValues {
  Words secret;
  Words given;  // The public inputs.
  Words outputs;
  std::optional<std::uint32_t> length;
};

struct WithMethod {
  std::optional<ProofSystem> system;
  std::optional<std::uint32_t> parties;
  std::optional<std::uint32_t> soundness;
};

// A Bristol file or a built-in name. A hash takes its message's length from --length, or else
// from `message_bytes`.
Circuit circuit_named(Session& session, const std::string& word, const CircuitValues& values,
                      std::optional<std::size_t> message_bytes);

// All `words` of `option`, which is --input or --output, in a row. `widths` has one for each.
BitString values_in(const Words& words, const std::string& option,
                    std::span<const std::uint32_t> widths);

// From --secret and --public. Reports the outputs.
Task task_to_prove(Session& session, const std::string& word, const CircuitValues& values);
// From --public and --output.
Task task_to_verify(Session& session, const std::string& word, const CircuitValues& values,
                    std::optional<std::size_t> message_bytes);

void report_outputs(Session& session, const Circuit& circuit, ByteView output);

Bound<CircuitValues> secret_option(Count count);
Bound<CircuitValues> public_option();
Bound<CircuitValues> expected_output_option(Count count);
Bound<CircuitValues> length_option();
Bound<WithMethod> parties_option();
Bound<WithMethod> soundness_option(const std::string& help);

}  // namespace oneof::cli
