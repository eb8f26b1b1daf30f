#pragma once

#ifdef __wasm__
#include <sodium.h>
#else
#include <openssl/sha.h>
#endif

#include "core/base/secret.hpp"

namespace oneof {

// Streaming SHA-256. A copy continues from where the original stands.
class Sha256 {
 public:
  Sha256();
  Sha256(const Sha256&) = default;
  Sha256& operator=(const Sha256&) = default;
  ~Sha256() { wipe(&context_, sizeof context_); }

  Sha256& update(ByteView bytes);
  void finish(ByteSpan digest);
  Digest finish() {
    Digest digest;
    finish(digest);
    return digest;
  }

 private:
#ifdef __wasm__
  crypto_hash_sha256_state context_{};
#else
  SHA256_CTX context_{};
#endif
};

inline Digest sha256(ByteView bytes) { return Sha256().update(bytes).finish(); }

}  // namespace oneof
