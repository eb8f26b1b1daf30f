// One target for each parser, shared by libFuzzer and the seeded tests.
#pragma once

#include "core/base/bytes.hpp"

namespace oneof::testing {

struct FuzzTarget {
  std::string_view name;
  // Throws Error to refuse the bytes. Any other exception is a finding: std::logic_error says
  // that accepted bytes did not encode back to themselves.
  void (*parse)(ByteView);
  std::vector<Bytes> (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace oneof::testing
