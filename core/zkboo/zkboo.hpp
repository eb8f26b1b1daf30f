// ZKBoo (Giacomelli, Madsen and Orlandi, USENIX Security 2016) with Fiat-Shamir, sending only what
// the verifier cannot recompute, as ZKB++ does (circuit spec 4).
#pragma once

#include "core/base/fields.hpp"
#include "core/base/random.hpp"
#include "core/circuit/clear.hpp"
#include "core/hash/domain.hpp"

namespace oneof::zkboo {

inline constexpr std::size_t kMaxRepetitions = 438;

// A cheater passes a repetition two times in three.
double soundness_bits(std::size_t repetitions);
std::size_t repetitions_for(std::size_t soundness_bits);

// Opens the parties e and e + 1 of one repetition.
struct Response {
  std::array<Seed, 2> seeds;
  Digest hidden_commitment;
  Bytes last_input;  // The input share of party 2, which no seed gives; empty if e is 0.
  Bytes gates;       // Of party e + 1.
};

struct Proof {
  Salt salt;
  Digest challenge;
  std::vector<Response> responses;

  static std::size_t max_size(std::size_t repetitions, const circuit::Shape& shape);
  void fields(Fields& list, std::size_t repetitions, const circuit::Shape& shape);
};

// The first move of one repetition.
struct Commitment {
  std::array<Digest, 3> views;
  std::array<Bytes, 3> outputs;

  friend bool operator==(const Commitment&, const Commitment&) = default;
};

// e for each repetition.
std::vector<std::size_t> expand_challenge(std::size_t repetitions, const Digest& digest);

// The first move, and all that any challenge could ask for.
class Prover {
 public:
  Prover(std::size_t repetitions, const circuit::Circuit& circuit, ByteView witness,
         const Salt& salt, const Seed& root, const Compute& compute);

  [[nodiscard]] const std::vector<Commitment>& commitments() const { return commitments_; }
  // Answering two challenges would reveal the witness, so this uses the prover up.
  std::vector<Response> respond(std::span<const std::size_t> challenge) &&;

 private:
  struct Repetition {
    SecretBytes last_input;
    std::array<SecretBytes, 3> gates;
  };

  SecretVector<Seed> seeds_;  // Three for each repetition.
  std::vector<Repetition> repetitions_;
  std::vector<Commitment> commitments_;
};

// The first move that `responses` open, if their parts have the right sizes.
std::optional<std::vector<Commitment>> recompute(const circuit::Circuit& circuit, ByteView output,
                                                 const Salt& salt,
                                                 std::span<const std::size_t> challenge,
                                                 std::span<const Response> responses,
                                                 const Compute& compute);

Proof prove(std::size_t repetitions, const circuit::Circuit& circuit, ByteView witness,
            const Digest& statement, const Entropy& entropy, const Compute& compute);

[[nodiscard]] bool verify(std::size_t repetitions, const circuit::Circuit& circuit, ByteView output,
                          const Digest& statement, const Proof& proof, const Compute& compute);

}  // namespace oneof::zkboo
