#pragma once

namespace oneof {

/// The three forms of a file. Every reader takes all three.
enum class Encoding { kArmor, kBinary, kJson };

}  // namespace oneof
