#include "cli/circuit_input.hpp"

#include <charconv>

#include "core/builtin/builtin.hpp"
#include "core/circuit/bristol.hpp"
#include "core/circuit/values.hpp"
#include "storage/text_file.hpp"

namespace oneof::cli {
namespace {

constexpr std::uint32_t kMaxMessageBytes = circuit::kMaxValueBits / 8;

// The values of an option of the form I=VALUE, by I.
std::map<std::size_t, std::string> numbered(const Session& session, const std::string& option) {
  std::map<std::size_t, std::string> values;
  for (const std::string& word : session.arguments.all(option)) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
    if (error != std::errc() || *end != '=')
      throw_usage(option + " takes an input's number, then =, then its value");
    if (!values.emplace(index, end + 1).second)
      throw_usage(fmt::format("input {} is given twice", index));
  }
  return values;
}

std::uint32_t bits_of_input(const circuit::Program& program, std::size_t index) {
  if (index >= program.input_bits.size()) {
    throw_usage(fmt::format("the circuit has {}, numbered from 0",
                            counted(program.input_bits.size(), "input")));
  }
  return program.input_bits[index];
}

circuit::PublicInputs public_inputs(const Session& session, const circuit::Program& program) {
  circuit::PublicInputs inputs(program.input_bits.size());
  for (const auto& given : numbered(session, "--public")) {
    const std::uint32_t bits = bits_of_input(program, given.first);
    inputs[given.first] = storage::naming_file(fmt::format("input {}", given.first), [&] {
      return circuit::value_from_hex(given.second, bits);
    });
  }
  return inputs;
}

BitString value_in_file(SecretBytes file, std::uint32_t bits) {
  SecretBytes digits = storage::decode_text(std::move(file));
  std::erase_if(digits, [](std::uint8_t c) { return c == ' ' || c == '\t' || c == '\n'; });
  return circuit::value_from_hex(text_of(digits), bits);
}

}  // namespace

circuit::Program program_named(Session& session, const std::string& word,
                               std::optional<std::size_t> message_bytes) {
  const auto length = session.arguments.number("--length", 0, kMaxMessageBytes);
  if (length && !builtin::is_hash(word))
    throw_usage("--length goes only with sha256, sha1 and md5");
  if (builtin::is_hash(word)) {
    if (length) message_bytes = length;
    if (!message_bytes) throw_usage("give the length of the message with --length");
    session.report["message_bytes"] = *message_bytes;
  }
  session.terminal.working_on("Reading the circuit");
  if (builtin::exists(word)) return builtin::program(word, message_bytes.value_or(0));
  SecretBytes file = storage::read_file(session.input(word), kMaxCircuitFileBytes);
  return storage::naming_file(
      word, [&] { return circuit::parse_bristol(text_of(storage::decode_text(std::move(file)))); });
}

BitString given_values(const Session& session, const std::string& option,
                       std::span<const std::uint32_t> widths) {
  const std::vector<std::string> given = session.arguments.all(option);
  if (given.size() != widths.size())
    throw_usage(option + " takes " + counted(widths.size(), "value") + " for this circuit");
  BitString values;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const auto parse = [&] { return circuit::value_from_hex(given[i], widths[i]); };
    values.append(storage::naming_file(fmt::format("{} {}", option.substr(2), i), parse));
  }
  return values;
}

ProverInput prover_input(Session& session, const std::string& word) {
  const std::map<std::size_t, std::string> paths = numbered(session, "--secret");
  if (paths.empty()) throw_usage("--secret is missing");
  const bool is_hash = builtin::is_hash(word);
  std::map<std::size_t, SecretBytes> files;
  for (const auto& [index, path] : paths) {
    files[index] = storage::read_file(session.input(path),
                                      is_hash ? kMaxMessageBytes : circuit::kMaxValueBits * 2);
  }
  const std::size_t length = files.begin()->second.size();
  const circuit::Program program = program_named(session, word, length);
  if (is_hash)
    session.report.warn("the length of the file, " + counted(length, "byte") + ", is public");

  const circuit::PublicInputs inputs = public_inputs(session, program);
  BitString witness;
  for (auto& file : files) {
    const std::uint32_t bits = bits_of_input(program, file.first);
    witness.append(is_hash ? BitString(file.second)
                           : storage::naming_file(paths.at(file.first), [&] {
                               return value_in_file(std::move(file.second), bits);
                             }));
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].has_value() == paths.contains(i))
      throw_usage(fmt::format("give input {} with one of --secret and --public", i));
  }
  ProverInput input{{program, inputs}, {}};
  input.values = circuit::evaluate(input.statement.circuit, witness, session.compute.kernels);
  input.statement.output.assign(input.values.output.begin(), input.values.output.end());
  report_outputs(session, program, input.statement.output);
  return input;
}

systems::CircuitStatement verifier_statement(Session& session, const std::string& word,
                                             std::optional<std::size_t> message_bytes) {
  const circuit::Program program = program_named(session, word, message_bytes);
  const BitString output = given_values(session, "--output", program.output_bits);
  systems::CircuitStatement statement(program, public_inputs(session, program));
  statement.output.assign(output.bytes().begin(), output.bytes().end());
  return statement;
}

void report_outputs(Session& session, const circuit::Program& program, ByteView output) {
  const std::vector<std::string> values = circuit::values_to_hex(output, program.output_bits);
  session.report["outputs"] = values;
  for (const std::string& value : values) session.report.say(value);
}

kkw::Parameters chosen_kkw_parameters(const Session& session, std::uint32_t usual_soundness) {
  return systems::kkw_parameters(session.arguments.number("--parties", 4, 128).value_or(64),
                                 chosen_soundness(session, usual_soundness));
}

std::uint32_t chosen_soundness(const Session& session, std::uint32_t usual) {
  return session.arguments.number("--soundness", 1, systems::kMaxSoundness).value_or(usual);
}

Option secret_option(Count count) {
  return {"--secret", "I=FILE", "Secret input I, as hexadecimal text; for a hash, the file itself",
          count};
}

Option public_option() {
  return {"--public", "I=HEX", "Public input I; all others are secret", Count::kAny};
}

Option expected_output_option(Count count) {
  return {"--output", "HEX", "The expected outputs, in order", count};
}

Option length_option() { return {"--length", "BYTES", "For a hash: the length of the message"}; }

Option parties_option() {
  return {"--parties", "4|8|16|32|64|128", "For KKW: more is smaller and slower (default: 64)"};
}

}  // namespace oneof::cli
