#include "core/hash/sha256.hpp"

#include "core/hash/openssl.hpp"

namespace oneof {

// The low-level interface: EVP spends milliseconds on loading its providers, in every command.
Sha256::Sha256() { checked_openssl(SHA256_Init(&context_)); }

Sha256& Sha256::update(ByteView bytes) {
  checked_openssl(SHA256_Update(&context_, bytes.data(), bytes.size()));
  return *this;
}

void Sha256::finish(ByteSpan digest) {
  checked_openssl(SHA256_Final(digest.first(Digest::kSize).data(), &context_));
}

}  // namespace oneof
