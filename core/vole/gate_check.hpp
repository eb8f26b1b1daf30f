// The check of the gates and outputs: one run of the circuit on the rows.
#pragma once

#include "core/vole/field.hpp"
#include "core/vole/setting.hpp"

namespace oneof::vole {

struct Coefficients {
  Slice a0;
  Slice a1;
};

// The sums of chi · A0 and of chi · A1 (spec 5, step 3). Row r is bit r of w, tagged with V_r.
Coefficients weigh_as_prover(const Setting& setting, const Digest& second_challenge,
                             std::span<const Slice> rows);

// The sum of chi · B (spec 6, step 4). Row r is Q_r + d_r · Delta.
Slice weigh_as_verifier(const Setting& setting, const Digest& second_challenge,
                        std::span<const Slice> rows, const Slice& delta, ByteView output);

}  // namespace oneof::vole
