#include "core/vole/proof.hpp"

namespace oneof::vole {

void Proof::fields(Fields& list, const Parameters& parameters, const circuit::Shape& shape) {
  list.base64("salt", salt);
  list.packed("corrections", [&](Fields& packed) {
    packed.list("corrections", corrections, parameters.trees - 1,
                [&](Fields& item, Bytes& correction) {
                  item.bits(Fields::kItem, correction, all_rows(shape));
                });
  });
  list.bits("hashed_u", hashed_u, kHashRows);
  list.bits("masked_values", masked_values, value_rows(shape));
  list.base64("a1", a1);
  list.packed("counter", [&](Fields& packed) { packed.u32(Fields::kItem, counter); });
  list.base64("challenge", challenge);
  list.base64("seeds", seeds, parameters.trees * parameters.depth);
  list.base64("hidden_commitments", hidden_commitments, parameters.trees);
}

std::size_t Proof::size(const Parameters& parameters, const circuit::Shape& shape) {
  return Salt::kSize + (parameters.trees - 1) * bytes_for(all_rows(shape)) + bytes_for(kHashRows) +
         bytes_for(value_rows(shape)) + ElementBytes::kSize + sizeof(counter) + Digest::kSize +
         parameters.trees * (parameters.depth * Seed::kSize + Digest::kSize);
}

}  // namespace oneof::vole
