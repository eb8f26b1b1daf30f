#pragma once

#include <memory>

#include "core/base/bytes.hpp"

struct evp_md_ctx_st;

namespace oneof {

// Streaming SHA-256 from OpenSSL, which wipes its state.
class Sha256 {
 public:
  Sha256();

  Sha256& update(ByteView bytes);
  // Continues from where `other` stands.
  void copy_from(const Sha256& other);
  void finish(ByteSpan digest);
  Digest finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

inline Digest sha256(ByteView bytes) { return Sha256().update(bytes).finish(); }

}  // namespace oneof
