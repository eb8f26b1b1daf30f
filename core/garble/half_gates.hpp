// Privacy-free garbling with free XOR and half gates (Zahur, Rosulek and Evans, Eurocrypt 2015):
// one 16-byte ciphertext for each product (circuit spec 5.3).
#pragma once

#include "core/circuit/circuit.hpp"
#include "core/hash/domain.hpp"

namespace oneof::garble {

using Label = std::array<std::uint64_t, 2>;

// `label` or zero, in constant time.
Label label_if(unsigned bit, const Label& label);
inline Label operator^(const Label& a, const Label& b) { return {a[0] ^ b[0], a[1] ^ b[1]}; }

std::size_t count_products(const circuit::Circuit& circuit);

struct Garbling {
  std::vector<Label> ciphertexts;
  Secret<Digest> output_key;  // The hash of the labels that stand for the expected output.
};

// `zero_labels` are those of the witness bits. A label for 1 is that for 0 XOR `offset`.
Garbling garble(const circuit::Circuit& circuit, const Domain& domain, const Label& offset,
                std::span<const Label> zero_labels, ByteView output);

// The hash of the output labels, in constant time. A wrong garbling gives a wrong hash, never
// an error: when the evaluator stops must not depend on the witness.
Secret<Digest> evaluate(const circuit::Circuit& circuit, const Domain& domain,
                        std::span<const Label> ciphertexts, std::span<const Label> labels,
                        ByteView witness);

}  // namespace oneof::garble
