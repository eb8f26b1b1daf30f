// What the page cannot do from JavaScript: give the library a pointer to a function.
#include <unistd.h>

#include <cstdlib>

#include "oneof/oneof.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))

extern "C" {

FROM_PAGE(read) ptrdiff_t page_read(void* context, void* buffer, size_t capacity);
FROM_PAGE(load) oneof_bytes* page_load(void* context, size_t index);

ONEOF_API oneof_reader oneof_page_reader() { return page_read; }
ONEOF_API oneof_loader oneof_page_loader() { return page_load; }

// libsodium's own two need Emscripten's JavaScript. It calls them as it starts.
void randombytes_stir() {}
void randombytes_buf(void* buffer, size_t size) {
  if (getentropy(buffer, size) != 0) std::abort();
}

}  // extern "C"
