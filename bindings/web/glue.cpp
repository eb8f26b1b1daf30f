// What the page cannot do from JavaScript: give the library a pointer to a function, and hash a
// message piece by piece.
#include <sodium.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "oneof/oneof.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))

namespace {

crypto_hash_sha256_state hashing;

}  // namespace

extern "C" {

FROM_PAGE(load) oneof_bytes* page_load(void* context, size_t index);
FROM_PAGE(remember) bool page_remember(void* context, const char* digest);

ONEOF_API oneof_loader oneof_page_loader() { return page_load; }
ONEOF_API oneof_memory oneof_page_memory() { return page_remember; }

// oneof_message_read() would have to wait for each piece, and WebKit lets no worker read a file.
ONEOF_API int oneof_page_hash_start() { return crypto_hash_sha256_init(&hashing); }
ONEOF_API int oneof_page_hash_add(const unsigned char* piece, size_t size) {
  return crypto_hash_sha256_update(&hashing, piece, size);
}
ONEOF_API oneof_status oneof_page_hash_finish(oneof_bytes** result) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256_final(&hashing, digest.data());
  return oneof_bytes_new(digest.data(), digest.size(), result);
}

// libsodium's own two need Emscripten's JavaScript. It calls them as it starts.
void randombytes_stir() {}
void randombytes_buf(void* buffer, size_t size) {
  if (getentropy(buffer, size) != 0) std::abort();
}

}  // extern "C"
