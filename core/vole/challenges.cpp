#include "core/vole/challenges.hpp"

#include "core/hash/transcript.hpp"

namespace oneof::vole {
namespace {

// The number whose bit d is bit first + d of the digest.
std::size_t number_at(const Digest& digest, std::size_t first, std::size_t bits) {
  std::size_t number = 0;
  for (std::size_t d = 0; d < bits; ++d) number |= std::size_t{bit_at(digest, first + d)} << d;
  return number;
}

}  // namespace

Digest first_challenge(const Parameters& parameters, const Digest& statement, const Salt& salt,
                       std::span<const Digest> tree_commitments,
                       std::span<const Bytes> corrections) {
  Transcript transcript("vole challenge 1");
  transcript.add("trees", parameters.trees)
      .add("depth", parameters.depth)
      .add("grinding bits", parameters.grinding_bits)
      .add("statement", statement)
      .add("salt", salt)
      .add("commitments", bytes_of(tree_commitments));
  for (const Bytes& correction : corrections) transcript.add("correction", correction);
  return transcript.finish();
}

Digest second_challenge(const Digest& first, ByteView hashed_u, std::span<const Slice> hashed_v,
                        ByteView masked_values) {
  return Transcript("vole challenge 2")
      .add("challenge 1", first)
      .add("hashed u", hashed_u)
      .add("hashed v", bytes_of(hashed_v))
      .add("masked values", masked_values)
      .finish();
}

Digest third_challenge(const Digest& second, const ElementBytes& a0, const ElementBytes& a1,
                       std::uint32_t counter) {
  return Transcript("vole challenge 3")
      .add("challenge 2", second)
      .add("a0", a0)
      .add("a1", a1)
      .add("counter", counter)
      .finish();
}

bool has_clear_grinding_bits(const Parameters& parameters, const Digest& third) {
  return number_at(third, parameters.delta_bits(), parameters.grinding_bits) == 0;
}

Slice delta_of(const Parameters& parameters, const Digest& third) {
  Slice delta = element_of(ByteView(third).first(bytes_for(parameters.delta_bits())));
  clear_unused_bits(writable_bytes_of(delta.words), parameters.delta_bits());
  return delta;
}

std::size_t hidden_leaf(const Parameters& parameters, const Digest& third, std::size_t tree) {
  return number_at(third, tree * parameters.depth, parameters.depth);
}

}  // namespace oneof::vole
