#pragma once

#include "core/base/secret.hpp"

namespace oneof {

// Fills `out` from the operating system's generator, or throws.
void fill_random(ByteSpan out);

template <class Value>
Value random_value() {
  Value value;
  fill_random(value);
  return value;
}

// Needed before any function of libsodium.
void start_sodium();

// Fresh randomness for one proof. Only tests ever pass a fixed one.
using Entropy = Secret<Bytes32<struct EntropyTag>>;

}  // namespace oneof
