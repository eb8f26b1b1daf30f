// The prover of the KKW proof (spec 4.7).
#pragma once

#include "core/base/random.hpp"
#include "core/kkw/challenge.hpp"
#include "core/kkw/hash_tree.hpp"
#include "core/kkw/simulator.hpp"

namespace oneof::kkw {

// The prover's secret coins. Two proofs from the same coins reveal the witness.
struct Coins {
  Salt salt;
  Secret<Seed> root;
  Secret<Seed> blinding_key;

  // The statement and witness go in too, so that a weak generator cannot repeat the coins for
  // another statement. In a live proof that is not enough: there the verifier picks the challenge.
  static Coins derive(const Parameters& parameters, const Entropy& entropy, const Digest& statement,
                      ByteView witness);
};

// The moves that the three-round and the five-round protocol are made of. It serves one proof,
// and the circuit must outlive it.
class Prover {
 public:
  Prover(const Parameters& parameters, const circuit::Circuit& circuit, const Coins& coins,
         const Compute& compute);
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;

  [[nodiscard]] const Salt& salt() const { return salt_; }
  [[nodiscard]] const Commitments& commitments() const { return commitments_; }

  // Works out and keeps every tape, which needs no witness.
  void deal_ahead();
  // Sets the preprocessing commitments alone.
  void commit_preprocessing();
  // Sets both commitments, of all executions or of the given ones.
  void commit(const circuit::Assignment& values);
  void commit(const circuit::Assignment& values, std::span<const std::size_t> executions);

  // The seeds of Cover(M, opened).
  [[nodiscard]] std::vector<Seed> master_seeds_but(std::span<const std::size_t> opened) const;
  // Answering two challenges would reveal the witness, so this works once.
  std::vector<OpenedExecution> open(const circuit::Assignment& values, const Challenge& challenge);

  // The rest of the three-round protocol, with the challenge from Fiat-Shamir.
  Proof finish(const circuit::Assignment& values, const Digest& statement);

 private:
  [[nodiscard]] std::vector<Execution> select(std::span<const std::size_t> indices) const;
  void for_each_batch(std::span<const Execution> executions, const Lanes& lanes,
                      const std::function<void(Simulator&, Tapes&)>& work) const;
  void check_unspent() const;

  Setting setting_;
  unsigned threads_;
  Salt salt_;
  SeedForest master_tree_;
  SecretVector<Blinder> blinders_;
  std::vector<Execution> executions_;
  std::vector<std::unique_ptr<Tapes>> dealt_ahead_;
  Commitments commitments_;
  bool is_spent_ = false;
};

// Proves knowledge of `values`. `statement` must bind the circuit and its output.
Proof prove(const Parameters& parameters, const circuit::Circuit& circuit,
            const circuit::Assignment& values, const Digest& statement, const Entropy& entropy,
            const Compute& compute);

// The offline phase of section 3.1 of the paper: the work that needs neither witness nor
// statement. It lives in memory only, cannot be copied, and is destroyed by its one use. Its coins
// rest on the random source alone.
class Precomputed {
 public:
  Precomputed(const Parameters& parameters, const circuit::Circuit& circuit,
              const Compute& compute);

  Proof prove(const circuit::Assignment& values, const Digest& statement) &&;

 private:
  std::unique_ptr<Prover> prover_;
};

}  // namespace oneof::kkw
