#include "core/hash/sha256.hpp"

#include <openssl/evp.h>

#include "core/hash/openssl.hpp"

namespace oneof {

Sha256::Sha256() : context_(checked_openssl(EVP_MD_CTX_new()), EVP_MD_CTX_free) {
  // Fetched once: the implicit fetch of EVP_sha256() costs more than a short hash.
  static const EVP_MD* const algorithm = checked_openssl(EVP_MD_fetch(nullptr, "SHA256", nullptr));
  checked_openssl(EVP_DigestInit_ex(context_.get(), algorithm, nullptr));
}

Sha256& Sha256::update(ByteView bytes) {
  checked_openssl(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
  return *this;
}

void Sha256::copy_from(const Sha256& other) {
  checked_openssl(EVP_MD_CTX_copy_ex(context_.get(), other.context_.get()));
}

void Sha256::finish(ByteSpan digest) {
  checked_openssl(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr));
}

Digest Sha256::finish() {
  Digest digest;
  finish(digest);
  return digest;
}

}  // namespace oneof
