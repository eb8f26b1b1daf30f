#pragma once

#include "core/base/random.hpp"
#include "core/hash/domain.hpp"
#include "core/hash/transcript.hpp"

namespace oneof {

// A prover's coins: fresh entropy hashed with the witness, so that a generator that repeats or can
// be predicted does not give them away. The caller adds all that the proof is about.
class HedgedCoins {
 public:
  HedgedCoins(std::string_view purpose, const Entropy& entropy, ByteView witness)
      : transcript_(purpose) {
    transcript_.add("entropy", entropy).add("witness", witness);
  }

  template <class Value>
  void bind(std::string_view label, const Value& value) {
    transcript_.add(label, value);
  }

  [[nodiscard]] Secret<Seed> draw(std::string_view use) const {
    return Transcript(transcript_).add("use", bytes_of(use)).finish<Secret<Seed>>();
  }
  // A salt is published, and is a hash of 256 fresh bits.
  [[nodiscard]] Salt salt() const { return declassified(Salt::from(draw("salt"))); }

 private:
  Transcript transcript_;
};

}  // namespace oneof
