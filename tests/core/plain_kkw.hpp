// The KKW prover as section 4 of docs/spec.md words it: one bit and one party at a time, on
// OpenSSL's AES and SHA-256. It shares no code with core/, and the tests show that the fast prover
// there writes the same bytes. It is slow, and takes no care to keep its secrets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace oneof::testing::plain_kkw {

using Bytes = std::vector<std::uint8_t>;
using Bit = unsigned;  // 0 or 1. The spec's + on bits is ^ here, and its · is &.
using Bits = std::vector<Bit>;

// The sum of some witness bits, the outputs of some gates, and a constant.
struct Wire {
  std::vector<std::size_t> witness_bits;
  std::vector<std::size_t> gates;
  Bit constant = 0;
};

// The product a·b.
struct Term {
  Wire a;
  Wire b;
};

// A gate is the sum of its terms, which depend on the witness and on earlier gates.
using Gate = std::vector<Term>;

struct Circuit {
  std::size_t witness_bits = 0;  // W
  std::vector<Gate> gates;       // G of them
  std::vector<Wire> outputs;     // O of them
};

struct Parameters {
  std::size_t n;    // Parties.
  std::size_t M;    // Executions.
  std::size_t tau;  // Opened executions.
};

// Each has 32 bytes.
struct Coins {
  Bytes salt;
  Bytes root;
  Bytes blinding_key;
};

// Spec 4.7. Returns the encoded proof.
Bytes prove(const Parameters& parameters, const Circuit& circuit, const Bits& witness,
            const Bytes& statement, const Coins& coins);

}  // namespace oneof::testing::plain_kkw
