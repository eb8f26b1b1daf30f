// The prover of the KKW proof (spec 4.7).
#pragma once

#include "core/base/random.hpp"
#include "core/kkw/challenge.hpp"
#include "core/kkw/simulator.hpp"

namespace oneof::kkw {

// The prover's secret coins. Two proofs from the same coins reveal the witness.
struct Coins {
  Salt salt;
  Secret<Seed> root;
  Secret<Seed> blinding_key;

  // The statement and witness go in too, so that a weak generator cannot repeat the coins for
  // another statement.
  static Coins derive(const Parameters& parameters, const Entropy& entropy, const Digest& statement,
                      ByteView witness);
};

// The two moves of the three-round protocol.
class Prover {
 public:
  // Runs every execution and commits to it.
  Prover(const Parameters& parameters, const circuit::Circuit& circuit,
         const circuit::Assignment& values, const Coins& coins, const Compute& compute);

  [[nodiscard]] const Commitments& commitments() const { return commitments_; }
  [[nodiscard]] const Digest& online_root() const { return online_tree_->root(); }

  // A proof without its challenge digest. Answering two challenges reveals the witness, so this
  // uses the prover up.
  Proof respond(const Challenge& challenge) &&;

 private:
  void draw_blinders(const Seed& key);
  [[nodiscard]] std::vector<Opening> open(const Challenge& challenge) const;

  Setting setting_;
  unsigned threads_;
  const circuit::Assignment& values_;
  Salt salt_;
  std::optional<SeedForest> master_tree_;
  SecretVector<Blinder> blinders_;
  Commitments commitments_;
  std::optional<HashTree> online_tree_;
};

// Proves knowledge of `values`. `statement` must bind the circuit and its output.
Proof prove(const Parameters& parameters, const circuit::Circuit& circuit,
            const circuit::Assignment& values, const Digest& statement, const Entropy& entropy,
            const Compute& compute);

}  // namespace oneof::kkw
