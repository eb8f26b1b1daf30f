#include "core/vole/proof.hpp"

namespace oneof::vole {

void Proof::write(Writer& out) const {
  out.bytes(salt);
  for (const Bytes& correction : corrections) out.bytes(correction);
  out.bytes(hashed_u);
  out.bytes(masked_values);
  out.bytes(a1);
  out.u32(counter);
  out.bytes(challenge);
  out.bytes(bytes_of(seeds));
  out.bytes(bytes_of(hidden_commitments));
}

Proof Proof::read(Reader& in, const Parameters& parameters, const circuit::Shape& shape) {
  Proof proof;
  proof.salt = in.value<Salt>();
  for (std::size_t tree = 1; tree < parameters.trees; ++tree) {
    proof.corrections.push_back(in.bits(all_rows(shape)));
  }
  proof.hashed_u = in.bits(kHashRows);
  proof.masked_values = in.bits(value_rows(shape));
  proof.a1 = in.value<ElementBytes>();
  proof.counter = in.u32();
  proof.challenge = in.value<Digest>();
  proof.seeds = in.values<Seed>(parameters.trees * parameters.depth);
  proof.hidden_commitments = in.values<Digest>(parameters.trees);
  return proof;
}

std::size_t Proof::size(const Parameters& parameters, const circuit::Shape& shape) {
  return Salt::kSize + (parameters.trees - 1) * bytes_for(all_rows(shape)) + bytes_for(kHashRows) +
         bytes_for(value_rows(shape)) + ElementBytes::kSize + sizeof(counter) + Digest::kSize +
         parameters.trees * (parameters.depth * Seed::kSize + Digest::kSize);
}

}  // namespace oneof::vole
