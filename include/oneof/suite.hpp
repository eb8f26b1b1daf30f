#pragma once

#include "oneof/error.hpp"

namespace oneof {

/// The proof system of a signature. The first two share keys, rings, groups, ids and tags.
enum class Suite {
  kKkw = 1,
  /// Smaller and faster, but a ring id alone cannot check it.
  kVole = 2,
  /// Of the signatures by SSH keys, which are not post-quantum. No option can choose it.
  kEd25519 = 3,
};

/// To and from "kkw" or "vole", and to "ed25519". Both throw kUsage if there is no such suite.
[[nodiscard]] ONEOF_EXPORT std::string_view stable_name(Suite suite);
[[nodiscard]] ONEOF_EXPORT Suite suite_named(std::string_view name);

}  // namespace oneof
