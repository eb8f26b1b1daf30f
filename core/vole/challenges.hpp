// The three Fiat-Shamir challenges (spec 3), and what each of them hashes.
#pragma once

#include "core/hash/domain.hpp"
#include "core/vole/field.hpp"
#include "core/vole/parameters.hpp"

namespace oneof::vole {

Digest first_challenge(const Parameters& parameters, const Digest& statement, const Salt& salt,
                       std::span<const Digest> tree_commitments,
                       std::span<const Bytes> corrections);

Digest second_challenge(const Digest& first, ByteView hashed_u, std::span<const Slice> hashed_v,
                        ByteView masked_values);

Digest third_challenge(const Digest& second, const ElementBytes& a0, const ElementBytes& a1,
                       std::uint32_t counter);

// What challenge 3 says.
bool has_clear_grinding_bits(const Parameters& parameters, const Digest& third);
Slice delta_of(const Parameters& parameters, const Digest& third);
std::size_t hidden_leaf(const Parameters& parameters, const Digest& third, std::size_t tree);

}  // namespace oneof::vole
