// What every kind of signature is: a proof of a claim, with the suite's parameters (spec 7).
#pragma once

#include "core/base/header.hpp"
#include "core/base/random.hpp"
#include "core/hash/transcript.hpp"
#include "core/kkw/proof.hpp"

namespace oneof::ring {

inline constexpr kkw::Parameters kSuiteParameters{.parties = 64, .executions = 1662, .opened = 44};

// "I know a witness on which `circuit` gives `output`."
struct Claim {
  circuit::Circuit circuit;
  Bytes output;
  Digest statement;

  // Starts the statement with what all kinds bind; the caller adds the rest.
  [[nodiscard]] Transcript start_statement(Kind kind) const;

  // Throws if the witness does not make the claim true.
  [[nodiscard]] kkw::Proof prove(const BitString& witness, const Entropy& entropy,
                                 const Compute& compute) const;
  [[nodiscard]] bool is_proven_by(const kkw::Proof& proof, const Compute& compute) const;
};

// Reads the proof that ends a file.
kkw::Proof read_final_proof(Reader& in, const circuit::Shape& shape);

}  // namespace oneof::ring
