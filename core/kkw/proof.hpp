// A proof and its one encoding (spec 4.6).
#pragma once

#include "core/base/fields.hpp"
#include "core/circuit/circuit.hpp"
#include "core/hash/domain.hpp"
#include "core/kkw/parameters.hpp"

namespace oneof::kkw {

using Blinder = Bytes32<struct BlinderTag>;

// The online phase of one execution, with one party hidden.
struct OpenedExecution {
  std::vector<Seed> party_seeds;  // The cover of all other parties.
  Digest hidden_commitment;
  Blinder blinder;
  Bytes masked_witness;
  Bytes masked_gates;
  Bytes corrections;

  void fields(Fields& list, const Parameters& parameters, const circuit::Shape& shape);
  static std::size_t size(const Parameters& parameters, const circuit::Shape& shape);
  [[nodiscard]] bool fits(const Parameters& parameters, const circuit::Shape& shape) const;
};

struct Proof {
  Salt salt;
  Digest challenge;
  // Both for the cover of the executions that are not opened.
  std::vector<Seed> master_seeds;
  std::vector<Digest> online_hashes;
  std::vector<OpenedExecution> openings;

  void fields(Fields& list, const Parameters& parameters, const circuit::Shape& shape);
};

}  // namespace oneof::kkw
