// The prover of the VOLE-in-the-head proof (spec 5).
#pragma once

#include "core/base/random.hpp"
#include "core/circuit/clear.hpp"
#include "core/vole/proof.hpp"
#include "core/vole/setting.hpp"

namespace oneof::vole {

// The prover's secret coins. Two proofs from the same coins reveal the witness.
struct Coins {
  Salt salt;
  Secret<Seed> roots_key;

  // The statement and witness go in too, so that a weak generator cannot repeat the coins for
  // another statement.
  static Coins derive(const Parameters& parameters, const Entropy& entropy, const Digest& statement,
                      ByteView witness);
};

// The four steps of one proof. Each sets its fields of `proof`, and returns what is only hashed.
// Answering two challenges would reveal the witness, so each works once, and in this order.
class Prover {
 public:
  // The circuit must outlive it.
  Prover(const Parameters& parameters, const circuit::Circuit& circuit, const Coins& coins,
         const Compute& compute);
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  ~Prover() { wipe_stack(); }

  // Step 1 sets the salt and the corrections, and returns every h[t].
  std::vector<Digest> commit(Proof& proof);
  // Step 2 sets H u and d, and returns H V.
  SecretVector<Slice> show_consistency(const Digest& first_challenge,
                                       const circuit::Assignment& values, Proof& proof);
  // Step 3 sets a1, and returns a0.
  ElementBytes check_gates(const Digest& second_challenge, Proof& proof);
  // Step 4 sets the challenge, the seeds and the hidden commitments.
  void open(const Digest& third_challenge, Proof& proof);

 private:
  void start_step(unsigned step);

  Setting setting_;
  Salt salt_;
  SecretVector<Seed> roots_;
  SecretVector<Slice> rows_;  // u_r tagged with V_r. From step 2 on, w takes the place of u.
  unsigned next_step_ = 1;
};

// Proves knowledge of `values`. `statement` must bind the circuit and its output.
Proof prove(const Parameters& parameters, const circuit::Circuit& circuit,
            const circuit::Assignment& values, const Digest& statement, const Entropy& entropy,
            const Compute& compute);

}  // namespace oneof::vole
