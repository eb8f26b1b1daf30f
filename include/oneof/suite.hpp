#pragma once

#include "oneof/error.hpp"

namespace oneof {

/// The proof system of a signature. All suites share keys, rings, groups, ids and tags.
enum class Suite {
  kKkw = 1,
  /// Smaller and faster, but a ring id alone cannot check it.
  kVole = 2,
};

/// To and from "kkw" or "vole". Both throw kUsage if there is no such suite.
[[nodiscard]] ONEOF_EXPORT std::string_view stable_name(Suite suite);
[[nodiscard]] ONEOF_EXPORT Suite suite_named(std::string_view name);

}  // namespace oneof
