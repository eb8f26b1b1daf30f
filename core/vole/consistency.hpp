// The matrix H (spec 4), with which the prover shows that all trees agree on u.
#pragma once

#include "core/vole/setting.hpp"

namespace oneof::vole {

// H times a matrix of all_rows() rows. The result has kHashRows rows.
SecretVector<Slice> hash_rows(const Setting& setting, const Digest& first_challenge,
                              std::span<const Slice> rows);

}  // namespace oneof::vole
