// In WebAssembly, libsodium stands in for hash/sha256.cpp and base/encoding_var.cpp.
#include "core/base/encoding.hpp"
#include "core/hash/sha256.hpp"

namespace oneof {

// These three cannot fail, and work before start_sodium().
Sha256::Sha256() { crypto_hash_sha256_init(&context_); }

Sha256& Sha256::update(ByteView bytes) {
  crypto_hash_sha256_update(&context_, bytes.data(), bytes.size());
  return *this;
}

void Sha256::finish(ByteSpan digest) {
  crypto_hash_sha256_final(&context_, digest.first(Digest::kSize).data());
}

SecretBytes to_base64_var(ByteView bytes) { return to_base64(bytes); }

std::optional<SecretBytes> from_base64_var(std::string_view text) { return from_base64(text); }

}  // namespace oneof
