// What every kind of signature is: the proof of a statement (spec 7).
#pragma once

#include "core/hash/transcript.hpp"
#include "core/systems/suite.hpp"

namespace oneof::systems {

// "I know a witness on which `circuit` gives `output`."
struct Statement {
  Header header;  // The kind of file that makes it, and the suite that proves it.
  circuit::Circuit circuit;
  Bytes output;
  Digest digest;

  // Starts the digest with what all kinds bind; the caller adds the rest.
  [[nodiscard]] Transcript start_digest() const;

  // Throws if the witness does not make the statement true.
  [[nodiscard]] SuiteProof prove(const BitString& witness, const Entropy& entropy,
                                 const Compute& compute) const;
  [[nodiscard]] bool is_proven_by(const SuiteProof& proof, const Compute& compute) const;
};

}  // namespace oneof::systems
