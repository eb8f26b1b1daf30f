#pragma once

#include <numeric>

#include "core/circuit/clear.hpp"
#include "core/kkw/prover.hpp"
#include "formats/kinds.hpp"
#include "ring/signature.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {

inline constexpr std::array kForms{ring::Form::kDefault, ring::Form::kCompact};

// A ring whose secret keys are all known, in the ring's order.
struct KnownRing {
  explicit KnownRing(std::size_t size, std::uint64_t seed = 1)
      : keys(Random(seed).values<ring::SecretKey>(size)), ring(ring::public_keys_of(keys, {}), {}) {
    const std::vector<ring::SecretKey> unsorted = keys;
    const std::vector<ring::PublicKey> public_keys = ring::public_keys_of(keys, {});
    for (std::size_t i = 0; i < size; ++i) {
      keys[std::size_t(std::ranges::lower_bound(ring.keys(), public_keys[i]) -
                       ring.keys().begin())] = unsorted[i];
    }
  }

  std::vector<ring::SecretKey> keys;
  ring::Ring ring;
};

// A scoped signature as releases up to 0.2 made it, with its tag input written out again.
inline ring::Signature sign_in_old_scope(const ring::SecretKey& key, const ring::Ring& ring,
                                         const Digest& message, ring::Form form,
                                         const std::string& scope) {
  const auto input =
      Transcript("scope").add("suite", 1).add("scope", bytes_of(scope)).finish<lowmc::Block>();
  ring::Signature signature{ring.summary(), ring::cap_height_for(ring.summary(), form), message,
                            ring::ByOldScope{{scope, ring::tag_of(key, input)}},
                            systems::SuiteProof::of(form.suite)};
  signature.proof = ring::statement_of(signature, ring)
                        .prove(ring::witness_of(key, ring, signature.cap_height), {}, {});
  return signature;
}

inline ring::ByScope& scope_of(ring::Signature& signature) {
  return std::get<ring::ByScope>(signature.link);
}

inline const kkw::Proof& kkw_of(const systems::SuiteProof& proof) {
  return std::get<kkw::Proof>(proof.body);
}

// Proves whatever the witness, which the product refuses to do.
inline systems::SuiteProof prove_anyway(const systems::Statement& claim, const BitString& witness) {
  return systems::prove(claim.header.suite, claim.circuit,
                        circuit::evaluate(claim.circuit, witness, Kernels::best()), claim.digest,
                        {}, {});
}

// How many single-bit changes of `witness` still satisfy the claim. The witness itself must.
inline std::size_t tolerated_changes(const systems::Statement& claim, const BitString& witness) {
  const std::size_t in = circuit::padded_row(witness.size());
  const std::size_t out = circuit::padded_row(claim.circuit.shape.output_bits);
  circuit::ClearEvaluator evaluator(claim.circuit, Kernels::best());
  CHECK(std::ranges::equal(circuit::evaluate(claim.circuit, witness, Kernels::best()).output,
                           claim.output));
  std::size_t tolerated = 0;
  for (std::size_t first = 0; first < witness.size(); first += 256) {
    const std::size_t count = std::min<std::size_t>(256, witness.size() - first);
    Bytes witnesses(256 * in);
    Bytes outputs(256 * out);
    for (std::size_t i = 0; i < count; ++i) {
      put(ByteSpan(witnesses).subspan(i * in), witness.bytes());
      xor_bit(witnesses, 8 * i * in + first + i, 1);
    }
    evaluator.evaluate(witnesses.data(), in, outputs.data(), out);
    for (std::size_t i = 0; i < count; ++i) {
      if (std::ranges::equal(ByteView(outputs).subspan(i * out, out), claim.output)) ++tolerated;
    }
  }
  return tolerated;
}

// The first and last byte of each field: the header's, those of the given sizes, and the proof's.
inline std::vector<std::size_t> field_offsets(std::initializer_list<std::size_t> sizes,
                                              const systems::SuiteProof& of_suite) {
  const kkw::Proof& proof = kkw_of(of_suite);
  std::vector<std::size_t> all{6, 1, 1, 1};
  all.insert(all.end(), sizes);
  const kkw::OpenedExecution& opening = proof.openings[0];
  all.insert(all.end(), {32, 32, 32 * proof.master_seeds.size(), 32 * proof.online_hashes.size(),
                         32 * opening.party_seeds.size(), 32, 32, opening.masked_witness.size(),
                         opening.masked_gates.size(), opening.corrections.size()});
  std::vector<std::size_t> offsets;
  std::size_t start = 0;
  for (const std::size_t size : all) {
    offsets.insert(offsets.end(), {start, start + size - 1});
    start += size;
  }
  return offsets;
}

// Every byte of a file up to its proof, and the proof's first and last.
inline std::vector<std::size_t> offsets_before_proof(const Bytes& file,
                                                     const systems::SuiteProof& of_suite) {
  Writer proof;
  write_fields(proof, of_suite, std::function<circuit::Shape()>());
  const std::size_t start = file.size() - proof.written().size();
  std::vector<std::size_t> offsets(start + 1);
  std::iota(offsets.begin(), offsets.end(), 0);
  offsets.push_back(file.size() - 1);
  return offsets;
}

// Checks that `is_valid` takes the file, and no change of a bit at any of `offsets`, nor of its
// length.
inline void check_all_bound(const Bytes& file, const std::vector<std::size_t>& offsets,
                            const std::function<bool(ByteView)>& is_valid) {
  const auto passes = [&](ByteView bytes) {
    bool valid = false;
    error_of([&] { valid = is_valid(bytes); });
    return valid;
  };
  CHECK(passes(file));
  for (const std::size_t offset : offsets) {
    CAPTURE(offset);
    Bytes changed = file;
    changed.at(offset) ^= 1;
    CHECK(!passes(changed));
  }
  Bytes longer = file;
  longer.push_back(0);
  CHECK_ERROR(kMalformed, is_valid(longer));
  CHECK_ERROR(kMalformed, is_valid(ByteView(file).first(file.size() - 1)));
}

}  // namespace oneof::testing
