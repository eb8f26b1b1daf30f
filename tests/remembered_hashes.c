// Preloaded into the command by the tests. A passphrase hash takes over half a second, so each is
// computed once, by libsodium, and then read from the folder ONEOF_TEST_HASHES.
#include <dlfcn.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

typedef int Hash(unsigned char*, unsigned long long, const char*, unsigned long long,
                 const unsigned char*, unsigned long long, size_t, int);

__attribute__((visibility("default"))) int crypto_pwhash(
    unsigned char* const out, unsigned long long outlen, const char* const passwd,
    unsigned long long passwdlen, const unsigned char* const salt, unsigned long long opslimit,
    size_t memlimit, int alg) {
  // The file's name depends on every input.
  unsigned char digest[crypto_generichash_BYTES];
  char hex[2 * sizeof digest + 1];
  char path[4096];
  crypto_generichash(digest, sizeof digest, (const unsigned char*)passwd, passwdlen, salt,
                     crypto_pwhash_SALTBYTES);
  (void)snprintf(path, sizeof path, "%s/%s-%llu-%llu-%zu-%d", secure_getenv("ONEOF_TEST_HASHES"),
                 sodium_bin2hex(hex, sizeof hex, digest, sizeof digest), outlen, opslimit, memlimit,
                 alg);
  FILE* file = fopen(path, "rb");
  if (file != NULL) {
    const size_t found = fread(out, 1, outlen, file);
    (void)fclose(file);
    if (found == outlen) return 0;
  }

  Hash* real = NULL;
  *(void**)&real = dlsym(RTLD_NEXT, "crypto_pwhash");
  const int status = real(out, outlen, passwd, passwdlen, salt, opslimit, memlimit, alg);
  file = status == 0 ? fopen(path, "wb") : NULL;
  if (file != NULL) {
    (void)fwrite(out, 1, outlen, file);
    (void)fclose(file);
  }
  return status;
}
