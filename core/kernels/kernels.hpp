// The choice of kernels, made at run time.
#pragma once

#include <string>
#include <string_view>

#include "core/base/bytes.hpp"
#include "core/base/parallel.hpp"
#include "core/kernels/api.hpp"

namespace oneof {

using kernels::Slice;

struct Kernels {
  const kernels::Aes* aes;
  const kernels::Sha* sha;
  const kernels::Slices* slices;
  const kernels::Field* field = &kernels::kFieldPortable;

  // The fastest for this processor without the features in `disabled`, a comma-separated list
  // of "all", "aes" or "sha"; on x86 "vaes", "avx2", "avx512", "gfni", "vpclmul" or "pclmul"; on
  // ARM "neon" or "pmull".
  static Kernels without(std::string_view disabled);
  // The fastest without the features in the environment variable ONEOF_CPU_DISABLE.
  static const Kernels& best();

  // out = left XOR right, over the size of `out`.
  void add(ByteView left, ByteView right, ByteSpan out) const {
    slices->add(left.first(out.size()).data(), right.first(out.size()).data(), out.size(),
                out.data());
  }

  [[nodiscard]] std::string describe() const;
};

// How to compute. It never changes a result.
struct Compute {
  unsigned threads = available_cores();
  Kernels kernels = Kernels::best();
};

}  // namespace oneof
