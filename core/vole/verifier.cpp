#include "core/vole/verifier.hpp"

#include "core/vole/challenges.hpp"
#include "core/vole/columns.hpp"
#include "core/vole/consistency.hpp"
#include "core/vole/gate_check.hpp"

namespace oneof::vole {
namespace {

bool is_bit_string(ByteView bytes, std::size_t bits) {
  return bytes.size() == bytes_for(bits) && (bits == 0 || (bytes.back() & unused_bits(bits)) == 0);
}

bool has_every_correction(const Proof& proof, const Setting& setting) {
  const auto fits = [&](const Bytes& c) { return is_bit_string(c, all_rows(setting.shape())); };
  return proof.corrections.size() == setting.parameters.trees - 1 &&
         std::ranges::all_of(proof.corrections, fits);
}

bool opens_every_tree(const Proof& proof, const Parameters& parameters) {
  return proof.seeds.size() == parameters.trees * parameters.depth &&
         proof.hidden_commitments.size() == parameters.trees;
}

// Step 2: every h[t], and Q.
FoldedTrees rebuild(const Setting& setting, const Proof& proof) {
  const Parameters& parameters = setting.parameters;
  std::vector<Tree> trees;
  for (std::size_t t = 0; t < parameters.trees; ++t) {
    trees.push_back(
        {.number = t,
         .cover = std::span(proof.seeds).subspan(t * parameters.depth, parameters.depth),
         .hidden_leaf = hidden_leaf(parameters, proof.challenge, t),
         .hidden_commitment = proof.hidden_commitments[t]});
  }
  return fold_trees(setting, trees, [&](Band& band) {
    // The first tree has no correction.
    for (std::size_t i = parameters.depth; i < parameters.delta_bits(); ++i) {
      if (bit_at(proof.challenge, i) == 0) continue;
      const ByteView correction =
          band.part_of(ByteView(proof.corrections[i / parameters.depth - 1]));
      const ByteSpan column = band.column(i).first(correction.size());
      setting.kernels().add(column, correction, column);
    }
  });
}

}  // namespace

bool verify(const Parameters& parameters, const circuit::Circuit& circuit, ByteView output,
            const Digest& statement, const Proof& proof, const Compute& compute) {
  const Setting setting(parameters, circuit, proof.salt, compute);
  const std::size_t values = value_rows(circuit.shape);

  // Step 1: the form of the proof.
  if (!is_bit_string(output, circuit.shape.output_bits)) return false;
  if (!has_every_correction(proof, setting)) return false;
  if (!is_bit_string(proof.hashed_u, kHashRows)) return false;
  if (!is_bit_string(proof.masked_values, values)) return false;
  if (!opens_every_tree(proof, parameters)) return false;
  if (!has_clear_grinding_bits(parameters, proof.challenge)) return false;
  const Slice delta = delta_of(parameters, proof.challenge);

  // Step 2: Q_r = V_r + u_r Delta, and challenge 1.
  FoldedTrees folded = rebuild(setting, proof);
  const std::span<Slice> q = folded.rows;
  const Digest first =
      first_challenge(parameters, statement, proof.salt, folded.commitments, proof.corrections);

  // Step 3: H V = H Q + (H u) Delta, and challenge 2.
  SecretVector<Slice> hashed_v = hash_rows(setting, first, q);
  add_where_set(proof.hashed_u, delta, hashed_v);
  const Digest second = second_challenge(first, proof.hashed_u, hashed_v, proof.masked_values);

  // Step 4: the gates and outputs, on Q_r + d_r Delta.
  add_where_set(proof.masked_values, delta, q.first(values));
  const Slice weighed = weigh_as_verifier(setting, second, q, delta, output);

  // Step 5: a0 = Q* + the sum of chi B + a1 Delta, which must give challenge 3 again.
  const Slice a0 = packed(compute.kernels, q.subspan(values, kGateMaskRows)) ^ weighed ^
                   times(compute.kernels, element_of(proof.a1), delta);
  return proof.challenge == third_challenge(second, encoded(a0), proof.a1, proof.counter);
}

}  // namespace oneof::vole
