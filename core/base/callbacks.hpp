// How long work speaks to whoever started it.
#pragma once

#include <functional>
#include <string>

#include "core/base/secret.hpp"

namespace oneof {

// Told how much is done. `total` is 0 if unknown.
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

using Warn = std::function<void(const std::string&)>;

// Asked only if a passphrase is needed.
using PassphraseSource = std::function<SecretBytes()>;

}  // namespace oneof
