// Key pairs (spec 7.1).
#pragma once

#include <optional>
#include <string>

#include "core/base/secret.hpp"
#include "core/lowmc/lowmc.hpp"

namespace oneof::ring {

using PublicKey = Bytes32<struct PublicKeyTag>;
using SecretKey = Secret<Bytes32<struct SecretKeyTag>>;

inline constexpr std::string_view kKeyPrefix = "oneof";

SecretKey generate_key();

// y = E_k(0). The result is as secret as the key until the caller publishes it: during signing
// it would name the signer.
PublicKey public_key_of(const SecretKey& key);
std::vector<PublicKey> public_keys_of(std::span<const SecretKey> keys, const Compute& compute);
// The same in a circuit.
circuit::Wires public_key_of(circuit::Builder& builder, circuit::Wires key);

std::string to_text(const PublicKey& key);
std::optional<PublicKey> public_key_from_text(std::string_view text);

}  // namespace oneof::ring
