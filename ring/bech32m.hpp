// Bech32m (BIP-350), for public data only: it does not run in constant time.
#pragma once

#include <optional>
#include <string>

#include "core/base/cursor.hpp"

namespace oneof::ring {

std::string to_bech32m(std::string_view prefix, ByteView data);
// Takes all lower case or all upper case. `prefix` is in lower case.
std::optional<Bytes> from_bech32m(std::string_view prefix, std::string_view text);

template <class Value>
std::optional<Value> value_from_bech32m(std::string_view prefix, std::string_view text) {
  const auto bytes = from_bech32m(prefix, text);
  if (!bytes || bytes->size() != Value::kSize) return std::nullopt;
  return Reader(*bytes).value<Value>();
}

}  // namespace oneof::ring
