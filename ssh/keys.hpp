// Ed25519 keys, as SSH has them (spec 12.1).
#pragma once

#include <string>

#include "core/base/cursor.hpp"
#include "core/base/secret.hpp"

namespace oneof::ssh {

inline constexpr std::string_view kKeyType = "ssh-ed25519";
inline constexpr std::size_t kMaxKeys = 65'536;

using PublicKey = Bytes32<struct SshPublicKeyTag>;
// Little-endian, and modulo the order of the group.
using Scalar = Bytes32<struct SshScalarTag>;

struct SecretKey {
  // RFC 8032, 5.1.5.
  static SecretKey from_seed(ByteView seed);

  Secret<Scalar> scalar;
  // While signing, this is a secret too: it would name the signer.
  Secret<PublicKey> public_key;
};

// Whether it is a canonical point of the prime-order subgroup, other than the neutral one.
bool is_usable(const PublicKey& key);

// The part of is_usable() that an older libsodium leaves out when it multiplies a key. With a newer
// one this is always false, and costs nothing.
bool slips_past_sodium(const PublicKey& key);

// "SHA256:...", as `ssh-keygen -l` prints it.
std::string fingerprint_of(const PublicKey& key);

// `keys` are in ascending order.
Digest ring_id(std::span<const PublicKey> keys);

// A string of RFC 4251: bytes after their length in four bytes.
inline ByteView take_string(Reader& in) { return in.take(in.u32()); }

// The key in a blob of RFC 8709, after its type.
PublicKey take_public_key(Reader& in);

}  // namespace oneof::ssh
