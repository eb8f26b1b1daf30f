#include "cli/circuit/circuit_input.hpp"

#include <charconv>

#include "core/base/text_file.hpp"
#include "core/base/values.hpp"

namespace oneof::cli {
namespace {

constexpr std::uint32_t kMaxMessageBytes = kMaxCircuitValueBits / 8;
constexpr std::size_t kMaxValueFileBytes = std::size_t{2} * kMaxCircuitValueBits;

// The values of an option of the form I=VALUE, by I.
std::map<std::size_t, std::string> numbered(const Words& words, const std::string& option) {
  std::map<std::size_t, std::string> values;
  for (const std::string& word : words) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
    if (error != std::errc() || *end != '=')
      throw_usage(option + " takes an input's number, then =, then its value");
    if (!values.emplace(index, end + 1).second)
      throw_usage(fmt::format("input {} is given twice", index));
  }
  return values;
}

std::uint32_t bits_of_input(const Circuit& circuit, std::size_t index) {
  if (index >= circuit.input_bits.size()) {
    throw_usage(fmt::format("the circuit has {}, numbered from 0",
                            counted(circuit.input_bits.size(), "input")));
  }
  return circuit.input_bits[index];
}

GivenInputs public_inputs(const CircuitValues& values, const Circuit& circuit) {
  GivenInputs inputs(circuit.input_bits.size());
  for (const auto& given : numbered(values.given, "--public")) {
    const std::uint32_t bits = bits_of_input(circuit, given.first);
    inputs[given.first] = naming(fmt::format("input {}", given.first),
                                 [&] { return value_from_hex(given.second, bits); });
  }
  return inputs;
}

BitString value_in_file(SecretBytes file, std::uint32_t bits) {
  SecretBytes digits = decode_text(std::move(file));
  std::erase_if(digits, [](std::uint8_t c) { return c == ' ' || c == '\t' || c == '\n'; });
  return value_from_hex(text_of(digits), bits);
}

}  // namespace

Circuit circuit_named(Session& session, const std::string& word, const CircuitValues& values,
                      std::optional<std::size_t> message_bytes) {
  const auto length = values.length;
  if (length && !is_builtin_hash(word)) throw_usage("--length goes only with sha256, sha1 and md5");
  if (is_builtin_hash(word)) {
    if (length) message_bytes = length;
    if (!message_bytes) throw_usage("give the length of the message with --length");
    session.report["message_bytes"] = *message_bytes;
  }
  session.terminal.working_on("Reading the circuit");
  if (is_builtin_circuit(word)) return builtin_circuit(word, message_bytes.value_or(0));
  SecretBytes file = storage::read_our_file(session.input(word), kBulkyFileLimit);
  return storage::naming_file(word, [&] { return read_circuit(std::move(file)); });
}

BitString values_in(const Words& words, const std::string& option,
                    std::span<const std::uint32_t> widths) {
  if (words.size() != widths.size())
    throw_usage(option + " takes " + counted(widths.size(), "value") + " for this circuit");
  BitString values;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto parse = [&] { return value_from_hex(words[i], widths[i]); };
    values.append(naming(fmt::format("{} {}", option.substr(2), i), parse));
  }
  return values;
}

Task task_to_prove(Session& session, const std::string& word, const CircuitValues& values) {
  const std::map<std::size_t, std::string> paths = numbered(values.secret, "--secret");
  if (paths.empty()) throw_usage("--secret is missing");
  const bool is_hash = is_builtin_hash(word);
  std::map<std::size_t, SecretBytes> files;
  for (const auto& [index, path] : paths) {
    // This is more than any hash circuit takes. The circuit reports its exact limit.
    files[index] = is_hash ? storage::read_start(session.input(path), kMaxMessageBytes)
                           : storage::read_file(session.input(path), kMaxValueFileBytes);
  }
  const std::size_t length = files.begin()->second.size();
  const Circuit circuit = circuit_named(session, word, values, length);
  if (is_hash)
    session.report.warn("the proof shows the length of the file, " + counted(length, "byte"));

  const GivenInputs inputs = public_inputs(values, circuit);
  BitString witness;
  for (auto& file : files) {
    const std::uint32_t bits = bits_of_input(circuit, file.first);
    witness.append(is_hash ? BitString(file.second)
                           : storage::naming_file(paths.at(file.first), [&] {
                               return value_in_file(std::move(file.second), bits);
                             }));
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].has_value() == paths.contains(i))
      throw_usage(fmt::format("give input {} with one of --secret and --public", i));
  }
  Task task = prover_task(circuit, inputs, witness);
  report_outputs(session, circuit, task.output);
  return task;
}

Task task_to_verify(Session& session, const std::string& word, const CircuitValues& values,
                    std::optional<std::size_t> message_bytes) {
  const Circuit circuit = circuit_named(session, word, values, message_bytes);
  const BitString output = values_in(values.outputs, "--output", circuit.output_bits);
  return verifier_task(circuit, public_inputs(values, circuit), output);
}

void report_outputs(Session& session, const Circuit& circuit, ByteView output) {
  const std::vector<std::string> values = values_to_hex(output, circuit.output_bits);
  session.report["outputs"] = values;
  for (const std::string& value : values) session.report.say(value);
}

Bound<CircuitValues> secret_option(Count count) {
  return {&CircuitValues::secret,
          {"--secret", "I=FILE", "Secret input I, as hexadecimal text; for a hash, the file itself",
           count}};
}

Bound<CircuitValues> public_option() {
  return {&CircuitValues::given, {"--public", "I=HEX", "Public input I; all others are secret"}};
}

Bound<CircuitValues> expected_output_option(Count count) {
  return {&CircuitValues::outputs, {"--output", "HEX", "The expected outputs, in order", count}};
}

Bound<CircuitValues> length_option() {
  return {
      &CircuitValues::length,
      {"--length", "BYTES", "For a hash: the length of the message (`circuit info` assumes 55)"},
      Range{0, kMaxMessageBytes}};
}

Bound<WithMethod> parties_option() {
  return {&WithMethod::parties,
          {"--parties", "4|8|16|32|64|128", "For KKW: more is smaller and slower (default: 64)"},
          Range{4, 128}};
}

Bound<WithMethod> soundness_option(const std::string& help) {
  return {&WithMethod::soundness, {"--soundness", "BITS", help}, Range{1, kMostSoundness}};
}

}  // namespace oneof::cli
