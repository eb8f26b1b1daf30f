// Signs a message as one of a hundred keys, and verifies it as someone else would.
#include <oneof/oneof.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void must(oneof_status status) {
  if (status == ONEOF_OK) return;
  (void)fprintf(stderr, "%s: %s\n", oneof_status_name(status), oneof_last_error());
  exit(status > 0 ? 1 : 2);  // NOLINT(concurrency-mt-unsafe): there is one thread.
}

static oneof_secret_key* new_member(oneof_list* keys) {
  oneof_secret_key* key;
  oneof_public_key* public_key;
  must(oneof_secret_key_generate(&key));
  must(oneof_secret_key_get_public_key(key, &public_key));
  must(oneof_list_add(keys, public_key));
  oneof_free(public_key);
  return key;
}

int main(void) {
  oneof_list* keys;
  must(oneof_list_new(&keys));
  oneof_secret_key* mine = new_member(keys);
  while (oneof_list_size(keys) < 100) oneof_free(new_member(keys));

  const char* text = "The figures were changed on Friday.";
  oneof_ring* ring;
  oneof_message* message;
  oneof_signature *made, *signature;
  oneof_bytes* file;
  must(oneof_ring_new(keys, NULL, &ring));
  must(oneof_message_new(text, strlen(text), &message));
  must(oneof_sign_for_ring(mine, ring, message, NULL, &made));
  must(oneof_encode(made, ONEOF_ARMOR, &file));

  must(oneof_signature_decode(oneof_bytes_data(file), oneof_bytes_size(file), &signature));
  must(oneof_verify(signature, ring, message, NULL));
  printf("valid: signed by one of %zu\n", oneof_list_size(keys));

  oneof_message* changed;
  must(oneof_message_new(text, strlen(text) - 1, &changed));
  if (oneof_verify(signature, ring, changed, NULL) != ONEOF_OK)
    puts("a changed message is refused");

  void* handles[] = {keys, mine, ring, message, made, file, signature, changed};
  for (size_t i = 0; i < sizeof handles / sizeof *handles; ++i) oneof_free(handles[i]);
  return 0;
}
