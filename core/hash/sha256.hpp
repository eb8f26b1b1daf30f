#pragma once

#include <openssl/sha.h>

#include "core/base/secret.hpp"

namespace oneof {

// Streaming SHA-256 from OpenSSL. A copy continues from where the original stands.
class Sha256 {
 public:
  Sha256();
  Sha256(const Sha256&) = default;
  Sha256& operator=(const Sha256&) = default;
  ~Sha256() { wipe(&context_, sizeof context_); }

  Sha256& update(ByteView bytes);
  void finish(ByteSpan digest);
  Digest finish();

 private:
  SHA256_CTX context_{};
};

inline Digest sha256(ByteView bytes) { return Sha256().update(bytes).finish(); }

}  // namespace oneof
