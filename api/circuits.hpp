// Proofs of any circuit, in a file or live, and live proofs of membership.
#pragma once

#include "core/base/bits.hpp"
#include "core/base/channel.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

// The kernels that this processor runs, in words.
std::string kernels_in_use();

// Of all inputs together, and of all outputs.
inline constexpr std::uint32_t kMaxCircuitValueBits = 1U << 20;
inline constexpr std::uint32_t kMostSoundness = 256;
// What the verifier of a file demands unless told otherwise. A quantum computer halves these bits.
inline constexpr std::uint32_t kUsualSoundness = 255;
// A live proof needs fewer bits, because the prover gets one try and cannot search for a lucky
// challenge.
inline constexpr std::uint32_t kLiveSoundness = 128;

struct Circuit {
  std::string id;  // In hexadecimal.
  std::vector<std::uint32_t> input_bits;
  std::vector<std::uint32_t> output_bits;
  std::shared_ptr<const struct CircuitState> state;
};

bool is_builtin_circuit(std::string_view name);
// These take a message, of a public length, and give its ordinary digest.
bool is_builtin_hash(std::string_view name);
Circuit builtin_circuit(std::string_view name, std::size_t message_bytes);
Circuit read_circuit(SecretBytes bristol_file);
std::size_t and_gates_of(const Circuit& circuit);

// For each input its value, or nothing if it is secret.
using GivenInputs = std::vector<std::optional<BitString>>;

// What is to be proven. A prover's also has the witness.
struct Task {
  Bytes output;
  std::shared_ptr<const struct TaskState> state;
};

// `witness` is the secret inputs in a row, and `output` all outputs.
Task prover_task(const Circuit& circuit, const GivenInputs& inputs, const BitString& witness);
Task verifier_task(const Circuit& circuit, const GivenInputs& inputs, const BitString& output);
// Membership of a ring, for a live proof only.
Task prover_task(const Ring& ring, const SecretKey& key);
Task verifier_task(const Ring& ring);

enum class ProofSystem : std::uint8_t { kKkw, kZkboo, kVole, kGarbled };

struct Method {
  ProofSystem system = ProofSystem::kKkw;
  // At least this much. By default, the most that the system has.
  std::optional<std::uint32_t> soundness_bits;
  std::optional<std::uint32_t> parties;  // For KKW. The default is that of signatures.
};

struct CircuitProof {
  std::string circuit_id;
  std::string_view system;
  std::uint32_t soundness_bits = 0;
  std::size_t witness_bits = 0;
  std::shared_ptr<const struct CircuitProofState> state;

  static CircuitProof decode(std::string_view binary);
  [[nodiscard]] Bytes binary() const;
};

// Throws if the system lacks the soundness, or the proof would be too large to read back.
void check_can_prove(const Task& task, const Method& method);
CircuitProof prove(const Task& task, const Method& method, ThreadOptions options);
[[nodiscard]] Verdict verify(const CircuitProof& proof, const Task& task,
                             std::uint32_t demanded_soundness, ThreadOptions options);

// Both return the verifier's verdict.
[[nodiscard]] bool prove_live(Channel& verifier, const Task& task, const Method& method,
                              ThreadOptions options);
[[nodiscard]] bool verify_live(Channel& prover, const Task& task, const Method& method,
                               ThreadOptions options);

}  // namespace oneof
