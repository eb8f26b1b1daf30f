#include "core/vole/prover.hpp"

#include "core/hash/hedged.hpp"
#include "core/vole/challenges.hpp"
#include "core/vole/columns.hpp"
#include "core/vole/consistency.hpp"
#include "core/vole/gate_check.hpp"
#include "core/vole/tagged_bit.hpp"

namespace oneof::vole {
namespace {

// d = w + u, where w is the witness and then every gate's output.
Bytes mask_values(const circuit::Shape& shape, const circuit::Assignment& values,
                  std::span<const Slice> rows) {
  Bytes masked(bytes_for(value_rows(shape)));
  for (std::size_t r = 0; r < value_rows(shape); ++r) {
    const unsigned value = r < shape.witness_bits ? bit_at(values.witness, r)
                                                  : bit_at(values.gates, r - shape.witness_bits);
    xor_bit(masked, r, value ^ bit_of(rows[r]));
  }
  return masked;
}

}  // namespace

Coins Coins::derive(const Parameters& parameters, const Entropy& entropy, const Digest& statement,
                    ByteView witness) {
  HedgedCoins coins("vole coins", entropy, witness);
  coins.bind("statement", statement);
  coins.bind("trees", parameters.trees);
  coins.bind("depth", parameters.depth);
  coins.bind("grinding bits", parameters.grinding_bits);
  return {coins.salt(), coins.draw("roots")};
}

Prover::Prover(const Parameters& parameters, const circuit::Circuit& circuit, const Coins& coins,
               const Compute& compute)
    : setting_(parameters, circuit, coins.salt, compute),
      salt_(coins.salt),
      roots_(parameters.trees) {
  setting_.domain.stream(coins.roots_key, StreamUse::kVoleRoots, 0, 0, writable_bytes_of(roots_));
}

std::vector<Digest> Prover::commit(Proof& proof) {
  start_step(1);
  std::vector<Tree> trees;
  for (const Seed& root : roots_) trees.push_back({.number = trees.size(), .root = &root});

  const std::size_t rows = all_rows(setting_.shape());
  proof.salt = salt_;
  proof.corrections.assign(trees.size() - 1, Bytes(bytes_for(rows)));
  FoldedTrees folded = fold_trees(setting_, trees, [&](Band& band) {
    const ByteView u = band.total(0);
    put(band.column(kBitColumn), u);
    for (std::size_t t = 1; t < trees.size(); ++t) {
      setting_.kernels().add(u, band.total(t), band.part_of(ByteSpan(proof.corrections[t - 1])));
    }
  });
  for (Bytes& correction : proof.corrections) clear_unused_bits(correction, rows);
  rows_ = std::move(folded.rows);
  return std::move(folded.commitments);
}

SecretVector<Slice> Prover::show_consistency(const Digest& first_challenge,
                                             const circuit::Assignment& values, Proof& proof) {
  start_step(2);
  SecretVector<Slice> hashed = hash_rows(setting_, first_challenge, rows_);
  proof.hashed_u.resize(bytes_for(kHashRows));
  take_bits(hashed, proof.hashed_u);

  proof.masked_values = mask_values(setting_.shape(), values, rows_);
  add_where_set(proof.masked_values, power_of_x(kBitColumn),
                std::span(rows_).first(value_rows(setting_.shape())));
  return hashed;
}

ElementBytes Prover::check_gates(const Digest& second_challenge, Proof& proof) {
  start_step(3);
  const auto mask_rows = std::span(rows_).subspan(value_rows(setting_.shape()), kGateMaskRows);
  Secret<ElementBytes> u_star;
  take_bits(mask_rows, u_star);
  const Slice v_star = packed(setting_.kernels(), mask_rows);

  const Coefficients sums = weigh_as_prover(setting_, second_challenge, rows_);
  proof.a1 = encoded(element_of(u_star) ^ sums.a1);
  return encoded(v_star ^ sums.a0);
}

void Prover::open(const Digest& third_challenge, Proof& proof) {
  start_step(4);
  const Parameters& parameters = setting_.parameters;
  proof.challenge = third_challenge;
  proof.seeds.resize(parameters.trees * parameters.depth);
  proof.hidden_commitments.resize(parameters.trees);
  for (std::size_t t = 0; t < parameters.trees; ++t) {
    const std::size_t hidden = hidden_leaf(parameters, third_challenge, t);
    const auto cover = std::span(proof.seeds).subspan(t * parameters.depth, parameters.depth);
    const Secret<Seed> seed =
        descend_to_leaf(setting_.domain, StreamUse::kVoleTree, t, roots_[t], hidden, cover);
    proof.hidden_commitments[t] = leaf_commitment(setting_.domain, seed, t, hidden);
  }
}

void Prover::start_step(unsigned step) {
  if (step != next_step_) {
    throw Error(ErrorCode::kUsage, "a prover takes each step once, and in order");
  }
  ++next_step_;
}

Proof prove(const Parameters& parameters, const circuit::Circuit& circuit,
            const circuit::Assignment& values, const Digest& statement, const Entropy& entropy,
            const Compute& compute) {
  Prover prover(parameters, circuit, Coins::derive(parameters, entropy, statement, values.witness),
                compute);

  // The challenges are no secret: anyone can work them out from the proof, for every counter.
  Proof proof;
  const std::vector<Digest> commitments = prover.commit(proof);
  const Digest first = declassified(
      first_challenge(parameters, statement, proof.salt, commitments, proof.corrections));

  const SecretVector<Slice> hashed_v = prover.show_consistency(first, values, proof);
  const Digest second =
      declassified(second_challenge(first, proof.hashed_u, hashed_v, proof.masked_values));

  const ElementBytes a0 = prover.check_gates(second, proof);
  for (;; ++proof.counter) {
    const Digest third = declassified(third_challenge(second, a0, proof.a1, proof.counter));
    if (has_clear_grinding_bits(parameters, third)) {
      prover.open(third, proof);
      return proof;
    }
  }
}

}  // namespace oneof::vole
