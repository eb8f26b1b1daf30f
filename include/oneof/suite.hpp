#pragma once

namespace oneof {

/// The proof system of a signature. All suites share keys, rings, groups, ids and tags.
enum class Suite {
  kKkw = 1,
  /// Smaller and faster, but a ring id alone cannot check it.
  kVole = 2,
};

}  // namespace oneof
