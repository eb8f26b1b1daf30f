// A proof and its one encoding (spec 7).
#pragma once

#include "core/base/fields.hpp"
#include "core/hash/domain.hpp"
#include "core/vole/field.hpp"
#include "core/vole/parameters.hpp"

namespace oneof::vole {

struct Proof {
  Salt salt;
  std::vector<Bytes> corrections;  // c[t] for each tree but the first, of all_rows() bits.
  Bytes hashed_u;                  // H u, of kHashRows bits.
  Bytes masked_values;             // d, of value_rows() bits.
  ElementBytes a1;
  std::uint32_t counter = 0;
  Digest challenge;                        // Challenge 3, which starts with Delta.
  std::vector<Seed> seeds;                 // For each tree, the `depth` nodes of its cover.
  std::vector<Digest> hidden_commitments;  // For each tree.

  void fields(Fields& list, const Parameters& parameters, const circuit::Shape& shape);
  static std::size_t size(const Parameters& parameters, const circuit::Shape& shape);
};

}  // namespace oneof::vole
