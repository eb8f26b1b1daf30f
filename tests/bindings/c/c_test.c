// Every function of oneof.h, from C. harness.h says how each call is also made with bad arguments.
#include <time.h>

#include "tests/bindings/c/harness.h"
#include "tests/ssh/sample.h"

static oneof_secret_key *ana, *ben;
static oneof_public_key *ana_public, *ben_public;
static oneof_ring* ring;
static oneof_message *memo, *other_memo;
static oneof_options* vole;

static bool says(const oneof_bytes* bytes, const char* text) {
  return text != NULL && oneof_bytes_size(bytes) == strlen(text) &&
         strcmp(oneof_bytes_data(bytes), text) == 0;
}

static bool mentions(const oneof_bytes* bytes, const oneof_bytes* part) {
  return strstr(oneof_bytes_data(bytes), oneof_bytes_data(part)) != NULL;
}

static bool same_text(const oneof_bytes* left, const oneof_bytes* right) {
  return says(left, oneof_bytes_data(right));
}

static bool same_key(const oneof_public_key* left, const oneof_public_key* right) {
  oneof_bytes *left_text, *right_text;
  OK(oneof_public_key_get_text(HANDLE(left), RESULT(left_text)));
  OK(oneof_public_key_get_text(HANDLE(right), RESULT(right_text)));
  return same_text(left_text, right_text);
}

static oneof_public_key* public_key_of(const oneof_secret_key* key) {
  oneof_public_key* public_key;
  OK(oneof_secret_key_get_public_key(HANDLE(key), RESULT(public_key)));
  return public_key;
}

// `second` may be null.
static oneof_list* list_of(const void* first, const void* second) {
  oneof_list* list;
  OK(oneof_list_new(RESULT(list)));
  OK(oneof_list_add(spoil_pointer(list), spoil_pointer(first)));
  if (second != NULL) OK(oneof_list_add(list, second));
  return list;
}

static oneof_bytes* file_of(const void* handle, int form) {
  oneof_bytes* file;
  OK(oneof_encode(HANDLE(handle), form, RESULT(file)));
  return file;
}

static oneof_options* in_suite(int suite) {
  oneof_options* options;
  OK(oneof_options_new(RESULT(options)));
  OK(oneof_options_set_suite(HANDLE(options), suite));
  return options;
}

static void make_fixtures(void) {
  OK(oneof_secret_key_generate(RESULT(ana)));
  OK(oneof_secret_key_generate(RESULT(ben)));
  ana_public = public_key_of(ana);
  ben_public = public_key_of(ben);
  const oneof_list* keys = list_of(ana_public, ben_public);
  OK(oneof_ring_new(HANDLE(keys), OPTIONS(NULL), RESULT(ring)));
  OK(oneof_message_new(TEXT("abc"), RESULT(memo)));
  OK(oneof_message_new(TEXT(""), RESULT(other_memo)));
  vole = in_suite(ONEOF_VOLE);
  OK(oneof_options_set_threads(HANDLE(vole), 2));
}

static void test_statuses(void) {
  for (oneof_status status = -300; status <= 300; ++status) {
    CHECK((strcmp(oneof_status_name(status), "ok") == 0) == (status == ONEOF_OK));
    CHECK(strcmp(oneof_status_name(status), "valid") != 0);
  }
  CHECK(strcmp(oneof_status_name(INT32_MIN), "unknown") == 0);
  CHECK(strcmp(oneof_status_name(100), "invalid_proof") == 0);
  CHECK(strcmp(oneof_status_name(103), "wrong_message") == 0);
  CHECK(strcmp(oneof_status_name(-3), "malformed") == 0);
  oneof_bytes* id;
  CHECK(oneof_ring_get_id(NULL, &id) == -1);
  CHECK(strcmp(oneof_last_error(), "expected a oneof_ring, but got null") == 0);
}

static void test_containers(void) {
  oneof_bytes *bytes, *file;
  OK(oneof_bytes_new(BYTES("a\0b", 3), RESULT(bytes)));
  CHECK(oneof_bytes_size(bytes) == 3 && memcmp(oneof_bytes_data(bytes), "a\0b", 4) == 0);
  oneof_list* list = list_of(bytes, NULL);
  const oneof_bytes* lent = oneof_list_at(list, 0);
  for (int i = 0; i < 999; ++i) CHECK(oneof_list_add(list, lent) == ONEOF_OK);
  CHECK(oneof_list_size(list) == 1000 && oneof_bytes_size(lent) == 3);
  CHECK(oneof_list_at(list, 1000) == NULL && oneof_list_at(list, SIZE_MAX) == NULL);

  const void* strangers[] = {NULL, ring};
  for (int i = 0; i < 2; ++i) {
    CHECK(oneof_bytes_data(strangers[i]) == NULL && oneof_bytes_size(strangers[i]) == 0);
    CHECK(oneof_list_at(strangers[i], 0) == NULL && oneof_list_size(strangers[i]) == 0);
    GIVES("usage", oneof_list_add((void*)strangers[i], bytes));
  }
  GIVES("usage", oneof_encode(ring, 0, RESULT(file)));
  GIVES("usage", oneof_encode(ana, ONEOF_ARMOR, RESULT(file)));
  oneof_free(NULL);
}

static void test_keys(void) {
  oneof_bytes *text, *file;
  oneof_public_key* parsed;
  OK(oneof_public_key_get_text(ana_public, RESULT(text)));
  OK(oneof_public_key_parse(CONTENTS(text), RESULT(parsed)));
  CHECK(same_key(parsed, ana_public) && !same_key(parsed, ben_public));
  GIVES("malformed", oneof_public_key_parse(oneof_bytes_data(text), 20, RESULT(parsed)));

  uint8_t secret[32];
  oneof_secret_key* copy;
  OK(oneof_secret_key_to_bytes(HANDLE(ana), EXACTLY(secret, sizeof secret)));
  OK(oneof_secret_key_from_bytes(EXACTLY(secret, sizeof secret), RESULT(copy)));
  CHECK(same_key(public_key_of(copy), ana_public));

  OK(oneof_secret_key_encode(HANDLE(ben), TEXT("ben"), TEXT("horse"), RESULT(file)));
  OK(oneof_secret_key_decode(CONTENTS(file), TEXT("horse"), RESULT(copy)));
  CHECK(same_key(public_key_of(copy), ben_public));
  GIVES("usage", oneof_secret_key_encode(ben, TEXT("ben"), TEXT(""), RESULT(file)));
}

static void test_rings(void) {
  oneof_ring* decoded;
  oneof_list *warnings, *keys;
  oneof_bytes *id, *decoded_id, *key;
  OK(oneof_ring_get_id(HANDLE(ring), RESULT(id)));
  for (int form = ONEOF_ARMOR; form <= ONEOF_JSON; ++form) {
    const oneof_bytes* file = file_of(ring, form);
    CHECK((oneof_bytes_data(file)[0] == '-') == (form == ONEOF_ARMOR));
    CHECK((oneof_bytes_data(file)[0] == '{') == (form == ONEOF_JSON));
    OK(oneof_ring_decode(CONTENTS(file), OPTIONS(NULL), RESULT(decoded), RESULT(warnings)));
    OK(oneof_ring_get_id(decoded, RESULT(decoded_id)));
    CHECK(same_text(id, decoded_id) && oneof_list_size(warnings) == 0);
  }
  char text[80] = "Staff\n";
  OK(oneof_public_key_get_text(ana_public, RESULT(key)));
  memcpy(text + strlen(text), oneof_bytes_data(key), oneof_bytes_size(key));
  OK(oneof_ring_decode(TEXT(text), NULL, RESULT(decoded), RESULT(warnings)));
  CHECK(oneof_list_size(warnings) == 1 && oneof_bytes_size(oneof_list_at(warnings, 0)) > 0);
  OK(oneof_ring_get_keys(HANDLE(decoded), RESULT(keys)));
  CHECK(oneof_list_size(keys) == 1 && same_key(oneof_list_at(keys, 0), ana_public));
}

static void test_inspecting(void) {
  oneof_bytes *json, *key;
  oneof_list* names;
  const oneof_bytes* file = file_of(ring, ONEOF_ARMOR);
  OK(oneof_inspect(CONTENTS(file), RESULT(json)));
  OK(oneof_ring_get_id(ring, RESULT(key)));
  CHECK(strstr(oneof_bytes_data(json), "\"key_ring\"") != NULL);
  CHECK(strstr(oneof_bytes_data(json), oneof_bytes_data(key)) != NULL);
  GIVES("not_found", oneof_inspect(TEXT("Dear all"), RESULT(json)));
  GIVES("malformed", oneof_inspect(oneof_bytes_data(file), 60, RESULT(json)));

  char text[80] = "Ana ";
  OK(oneof_public_key_get_text(ana_public, RESULT(key)));
  memcpy(text + strlen(text), oneof_bytes_data(key), oneof_bytes_size(key));
  OK(oneof_member_names(TEXT(text), RESULT(names)));
  CHECK(oneof_list_size(names) == 1 && says(oneof_list_at(names, 0), "Ana"));
  OK(oneof_member_names(CONTENTS(file), RESULT(names)));
  CHECK(oneof_list_size(names) == 2 && says(oneof_list_at(names, 1), ""));
  GIVES("malformed", oneof_member_names(TEXT("Ana"), RESULT(names)));

  oneof_bytes *line, *joined;
  OK(oneof_bytes_new(TEXT(text), RESULT(line)));
  const oneof_list* files = list_of(file, line);
  OK(oneof_join_ring_files(HANDLE(files), OPTIONS(NULL), RESULT(joined), RESULT(names)));
  CHECK(strstr(oneof_bytes_data(joined), "Ana") != NULL && oneof_list_size(names) == 0);
  OK(oneof_packaging_name(TEXT("From: ana@example.org\n\n"), RESULT(line)));
  CHECK(says(line, "mail"));

  bool is_very_weak = false;
  OK(oneof_is_very_weak_var(TEXT("horse"), NUMBER(is_very_weak)));
  CHECK(is_very_weak);
}

// Gives the text at `*context` one byte at a time, and fails at a '!' or claims too much at a '+'.
static ptrdiff_t read_slowly(void* context, void* buffer, size_t capacity) {
  const char** next = context;
  if (**next == '!') return -1;
  if (**next == '+') return (ptrdiff_t)capacity + 1;
  if (**next == '\0') return 0;
  *(char*)buffer = *(*next)++;
  return 1;
}

static void test_messages(void) {
  static const char digest[] =
      "\xba\x78\x16\xbf\x8f\x01\xcf\xea\x41\x41\x40\xde\x5d\xae\x22\x23"
      "\xb0\x03\x61\xa3\x96\x17\x7a\x9c\xb4\x10\xff\x61\xf2\x00\x15\xad";
  oneof_signature* signature;
  oneof_message* message;
  oneof_bytes* hashed;
  OK(oneof_message_get_sha256(HANDLE(memo), RESULT(hashed)));
  CHECK(oneof_bytes_size(hashed) == 32 && memcmp(oneof_bytes_data(hashed), digest, 32) == 0);
  OK(oneof_sign_plain(HANDLE(ana), HANDLE(memo), OPTIONS(vole), RESULT(signature)));
  GIVES("wrong_signer", oneof_verify(signature, ben_public, memo, NULL));
  OK(oneof_message_from_sha256(EXACTLY(digest, 32), RESULT(message)));
  OK(oneof_verify(signature, ana_public, message, NULL));
  const char *whole = "abc", *failing = "abc!", *excessive = "abc+";
  OK(oneof_message_read(read_slowly, &whole, RESULT(message)));
  OK(oneof_verify(signature, ana_public, message, NULL));
  GIVES("missing_input", oneof_message_read(read_slowly, &failing, RESULT(message)));
  GIVES("missing_input", oneof_message_read(read_slowly, &excessive, RESULT(message)));
  GIVES("usage", oneof_message_read(NULL, &whole, RESULT(message)));
}

static void test_ring_signatures(void) {
  oneof_signature *made, *signature;
  oneof_bytes* text;
  oneof_ring_id* id;
  int suite = 0;
  uint32_t roster;
  OK(oneof_sign_for_ring(HANDLE(ana), HANDLE(ring), HANDLE(memo), OPTIONS(NULL), RESULT(made)));
  const oneof_bytes* file = file_of(made, ONEOF_BINARY);
  GIVES("malformed", oneof_signature_decode(oneof_bytes_data(file), oneof_bytes_size(file) - 1,
                                            RESULT(signature)));
  OK(oneof_signature_decode(CONTENTS(file), RESULT(signature)));
  OK(oneof_ring_get_id(ring, RESULT(text)));
  OK(oneof_ring_id_parse(CONTENTS(text), RESULT(id)));
  oneof_bytes* again;
  OK(oneof_ring_id_get_text(HANDLE(id), RESULT(again)));
  CHECK(says(again, oneof_bytes_data(text)));
  OK(oneof_verify(HANDLE(signature), HANDLE(id), HANDLE(memo), OPTIONS(NULL)));
  oneof_bytes* shown;
  OK(oneof_verify_and_show(HANDLE(signature), HANDLE(ring), HANDLE(memo), OPTIONS(NULL),
                           RESULT(shown)));
  CHECK(mentions(shown, text));
  GIVES("wrong_message", oneof_verify_and_show(signature, ring, other_memo, NULL, RESULT(shown)));
  CHECK(shown == NULL);
  GIVES("wrong_suite", oneof_verify(signature, ring, memo, vole));
  OK(oneof_signature_get_kind(HANDLE(signature), RESULT(text)));
  OK(oneof_signature_get_suite(HANDLE(signature), NUMBER(suite)));
  CHECK(says(text, "ring") && suite == ONEOF_KKW);
  GIVES("not_found", oneof_signature_get_tag(signature, RESULT(text)));
  GIVES("not_found", oneof_signature_get_pen_name(signature, RESULT(text)));
  GIVES("not_found", oneof_signature_get_roster(signature, &roster));

  oneof_options *compact = in_suite(ONEOF_KKW), *compact_only = in_suite(ONEOF_KKW);
  OK(oneof_options_set_compact_only(HANDLE(compact_only), true));
  OK(oneof_options_set_compact(HANDLE(compact), true));
  GIVES("not_compact", oneof_verify(signature, ring, memo, compact_only));
  GIVES("usage", oneof_verify(signature, ring, memo, compact));
  GIVES("usage", oneof_sign_for_ring(ana, ring, memo, compact_only, RESULT(signature)));
  OK(oneof_sign_for_ring(ana, ring, memo, compact, RESULT(signature)));
  OK(oneof_verify(signature, ring, memo, compact_only));
  const oneof_options* no_suite = in_suite(3);
  GIVES("usage", oneof_sign_for_ring(ana, ring, memo, no_suite, RESULT(signature)));
}

static void test_a_damaged_proof(void) {
  static char damaged[20000];
  oneof_signature* signature;
  OK(oneof_sign_plain(ana, memo, vole, RESULT(signature)));
  const oneof_bytes* file = file_of(signature, ONEOF_BINARY);
  const size_t size = oneof_bytes_size(file) < sizeof damaged ? oneof_bytes_size(file) : 0;
  memcpy(damaged, oneof_bytes_data(file), size);
  damaged[size / 2] ^= 1;
  OK(oneof_signature_decode(damaged, size, RESULT(signature)));
  GIVES("invalid_proof", oneof_verify(signature, ana_public, memo, NULL));
}

static void test_batches(void) {
  oneof_options* scoped = in_suite(ONEOF_VOLE);
  oneof_signature *first, *second;
  oneof_batch* batch;
  oneof_list* tags;
  oneof_bytes* tag;
  OK(oneof_options_set_scope(HANDLE(scoped), TEXT("inquiry")));
  OK(oneof_sign_for_ring(ana, ring, memo, scoped, RESULT(first)));
  OK(oneof_sign_for_ring(ana, ring, other_memo, scoped, RESULT(second)));
  const oneof_list *one = list_of(first, NULL), *two = list_of(first, second);
  const oneof_list *message = list_of(memo, NULL), *messages = list_of(memo, other_memo);
  const oneof_list* wrong_messages = list_of(memo, memo);

  OK(oneof_verify_many(HANDLE(one), HANDLE(ring), HANDLE(message), OPTIONS(scoped), RESULT(batch)));
  GIVES("usage", oneof_verify_many(two, ring, message, scoped, RESULT(batch)));
  GIVES("not_all_valid", oneof_verify_many(two, ring, wrong_messages, scoped, RESULT(batch)));
  OK(oneof_batch_check_signature(HANDLE(batch), INDEX(0)));
  GIVES("wrong_message", oneof_batch_check_signature(batch, 1));
  GIVES("usage", oneof_batch_check_signature(batch, 2));
  GIVES("repeated_tag", oneof_verify_many(two, ring, messages, scoped, RESULT(batch)));
  OK(oneof_batch_get_shared_tags(HANDLE(batch), RESULT(tags)));
  OK(oneof_signature_get_tag(HANDLE(first), RESULT(tag)));
  CHECK(oneof_list_size(tags) == 1 && same_text(oneof_list_at(tags, 0), tag));
  oneof_bytes* shown;
  OK(oneof_batch_get_shown(HANDLE(batch), INDEX(1), RESULT(shown)));
  CHECK(mentions(shown, tag));
  OK(oneof_verify_same_signer(HANDLE(two), HANDLE(ring), HANDLE(messages), OPTIONS(scoped),
                              RESULT(batch)));

  oneof_ring_id* id;
  OK(oneof_ring_get_id(ring, RESULT(tag)));
  OK(oneof_ring_id_parse(CONTENTS(tag), RESULT(id)));
  GIVES("not_all_valid", oneof_verify_many(one, id, message, scoped, RESULT(batch)));
  GIVES("ring_needed", oneof_batch_get_shown(batch, 0, RESULT(shown)));

  OK(oneof_options_set_old_tags(HANDLE(scoped), true));
  GIVES("wrong_kind", oneof_verify(first, ring, memo, scoped));
}

// Copies a file from the list `context`, and fails beyond its end.
static oneof_bytes* load_from_list(void* context, size_t index) {
  const oneof_bytes* file = oneof_list_at(context, index);
  oneof_bytes* copy = NULL;
  if (file == NULL) return NULL;
  const oneof_status status =
      oneof_bytes_new(oneof_bytes_data(file), oneof_bytes_size(file), &copy);
  return status == ONEOF_OK ? copy : NULL;
}

static void test_lists_of_files(void) {
  oneof_signature* signature;
  oneof_list *one, *three;
  oneof_batch* batch;
  oneof_ring* no_ring;
  size_t signers = 0;
  OK(oneof_cosign(ana, ring, memo, vole, RESULT(signature)));
  oneof_list* files = list_of(file_of(signature, ONEOF_ARMOR), file_of(ring, ONEOF_ARMOR));
  OK(oneof_list_of_files(INDEX(1), load_from_list, files, RESULT(one)));
  GIVES("usage", oneof_list_of_files(1, NULL, files, RESULT(three)));
  OK(oneof_verify_cosigned(one, ring, memo, 1, NULL, RESULT(batch)));
  OK(oneof_batch_get_signers(batch, &signers));
  CHECK(signers == 1);

  OK(oneof_list_of_files(3, load_from_list, files, RESULT(three)));
  oneof_list* messages = list_of(memo, memo);
  GIVES("usage", oneof_verify_many(three, ring, messages, NULL, RESULT(batch)));
  OK(oneof_list_add(messages, memo));
  GIVES("not_all_valid", oneof_verify_many(three, ring, messages, NULL, RESULT(batch)));
  OK(oneof_batch_check_signature(batch, 0));
  GIVES("malformed", oneof_batch_check_signature(batch, 1));
  GIVES("missing_input", oneof_batch_check_signature(batch, 2));

  CHECK(oneof_list_size(three) == 0 && oneof_list_at(three, 0) == NULL);
  GIVES("usage", oneof_list_add(three, signature));
  GIVES("usage", oneof_ring_new(three, NULL, RESULT(no_ring)));
}

static void test_cosigning_and_attaching(void) {
  oneof_signature *first, *second, *attached;
  oneof_batch* batch;
  size_t signers = 0;
  OK(oneof_cosign(HANDLE(ana), HANDLE(ring), HANDLE(memo), OPTIONS(vole), RESULT(first)));
  OK(oneof_cosign(ben, ring, memo, vole, RESULT(second)));
  const oneof_list* both = list_of(first, second);
  OK(oneof_verify_cosigned(HANDLE(both), HANDLE(ring), HANDLE(memo), 2, OPTIONS(NULL),
                           RESULT(batch)));
  GIVES("too_few_signers", oneof_verify_cosigned(both, ring, memo, 3, NULL, RESULT(batch)));
  OK(oneof_batch_get_signers(HANDLE(batch), NUMBER(signers)));
  CHECK(signers == 2);

  oneof_bytes* message;
  oneof_list* blocks;
  OK(oneof_attach(HANDLE(first), TEXT("abc"), RESULT(attached)));
  OK(oneof_extract(HANDLE(attached), HANDLE(ring), OPTIONS(NULL), RESULT(message)));
  CHECK(says(message, "abc"));
  GIVES("wrong_kind", oneof_extract(attached, ana_public, NULL, RESULT(message)));
  CHECK(message == NULL);
  const oneof_bytes* file = file_of(attached, ONEOF_ARMOR);
  OK(oneof_split_blocks(CONTENTS(file), RESULT(blocks)));
  CHECK(oneof_list_size(blocks) == 1);
  OK(oneof_signature_decode(CONTENTS(oneof_list_at(blocks, 0)), RESULT(attached)));
}

static void test_pens(void) {
  oneof_pen *made, *pen;
  oneof_bytes *file, *name, *signed_name;
  oneof_signature* signature;
  oneof_options* insisting = in_suite(ONEOF_VOLE);
  OK(oneof_pen_create(HANDLE(ana), HANDLE(ring), RESULT(made)));
  OK(oneof_pen_get_name(HANDLE(made), RESULT(name)));
  OK(oneof_options_set_pen_name(HANDLE(insisting), CONTENTS(name)));
  OK(oneof_pen_encode(HANDLE(made), TEXT("horse"), RESULT(file)));
  OK(oneof_pen_decode(CONTENTS(file), TEXT("horse"), RESULT(pen)));
  OK(oneof_sign_with_pen(HANDLE(ana), HANDLE(pen), HANDLE(ring), HANDLE(memo), false, OPTIONS(vole),
                         RESULT(signature)));
  OK(oneof_verify(signature, ring, memo, insisting));
  OK(oneof_signature_get_pen_name(HANDLE(signature), RESULT(signed_name)));
  CHECK(same_text(name, signed_name));
  oneof_batch* batch;
  oneof_list* names;
  const oneof_list *one = list_of(signature, NULL), *message = list_of(memo, NULL);
  OK(oneof_verify_many(one, ring, message, NULL, RESULT(batch)));
  OK(oneof_batch_get_pen_names(HANDLE(batch), RESULT(names)));
  CHECK(oneof_list_size(names) == 1 && same_text(oneof_list_at(names, 0), name));
  OK(oneof_claim_pen_name(HANDLE(ana), HANDLE(pen), HANDLE(memo), OPTIONS(vole),
                          RESULT(signature)));
  OK(oneof_verify(signature, ana_public, memo, insisting));

  oneof_secret_key* cy;
  oneof_ring* other;
  OK(oneof_secret_key_generate(RESULT(cy)));
  const oneof_list* keys = list_of(ana_public, public_key_of(cy));
  OK(oneof_ring_new(keys, NULL, RESULT(other)));
  GIVES("usage", oneof_sign_with_pen(ana, pen, other, memo, false, vole, RESULT(signature)));
  OK(oneof_sign_with_pen(ana, pen, other, memo, true, vole, RESULT(signature)));

  oneof_options* own = in_suite(ONEOF_VOLE);
  OK(oneof_options_set_own_pen(HANDLE(own), true));
  OK(oneof_sign_with_pen(ana, pen, ring, memo, false, own, RESULT(signature)));
  GIVES("usage", oneof_sign_for_ring(ana, ring, memo, own, RESULT(signature)));
}

static void test_joining(void) {
  oneof_secret_key *manager, *tracing_key;
  oneof_group *empty, *group, *received;
  oneof_request* request;
  oneof_public_key* key;
  oneof_bytes *text, *id;
  oneof_list *tracing_keys, *members;
  oneof_credential* credential;
  oneof_code* code;
  OK(oneof_secret_key_generate(RESULT(manager)));
  OK(oneof_group_create(TEXT("board"), HANDLE(manager), OPTIONS(NULL), RESULT(empty)));
  OK(oneof_request_create(HANDLE(ana), HANDLE(empty), TEXT("Ana"), OPTIONS(NULL), RESULT(request)));
  const oneof_bytes* file = file_of(request, ONEOF_JSON);
  OK(oneof_request_decode(CONTENTS(file), RESULT(request)));
  OK(oneof_check_request(HANDLE(request), HANDLE(empty), false, OPTIONS(NULL), RESULT(key),
                         RESULT(text)));
  CHECK(same_key(key, ana_public) && says(text, "Ana"));

  const oneof_list *both = list_of(key, ben_public), *leaving = list_of(key, NULL);
  OK(oneof_admit(HANDLE(empty), HANDLE(manager), HANDLE(both), OPTIONS(NULL), RESULT(group),
                 RESULT(tracing_keys)));
  OK(oneof_check_continues(HANDLE(group), HANDLE(empty)));
  GIVES("roster_rollback", oneof_check_continues(empty, group));
  uint32_t roster = 0;
  OK(oneof_reconcile(HANDLE(empty), HANDLE(group), RESULT(received)));
  OK(oneof_group_get_roster(received, &roster));
  CHECK(roster == 1);
  GIVES("usage", oneof_group_create("club", 4, manager, vole, RESULT(received)));
  const oneof_secret_key* issued = oneof_list_at(tracing_keys, 0);
  OK(oneof_issue_credential(HANDLE(group), HANDLE(key), HANDLE(issued), RESULT(credential),
                            RESULT(code)));
  file = file_of(credential, ONEOF_ARMOR);
  OK(oneof_credential_decode(CONTENTS(file), RESULT(credential)));
  OK(oneof_code_get_text(HANDLE(code), RESULT(text)));
  OK(oneof_code_parse(CONTENTS(text), RESULT(code)));
  OK(oneof_redeem(HANDLE(credential), HANDLE(code), OPTIONS(NULL), RESULT(received), RESULT(key),
                  RESULT(tracing_key)));
  CHECK(same_key(key, ana_public) && same_key(public_key_of(tracing_key), public_key_of(issued)));
  OK(oneof_group_get_id(HANDLE(received), RESULT(id)));
  OK(oneof_group_get_id(empty, RESULT(text)));
  CHECK(same_text(id, text));

  OK(oneof_revoke(HANDLE(received), HANDLE(manager), HANDLE(leaving), OPTIONS(NULL),
                  RESULT(group)));
  OK(oneof_group_get_members(HANDLE(group), RESULT(members)));
  CHECK(oneof_list_size(members) == 1 && same_key(oneof_list_at(members, 0), ben_public));
  GIVES("revoked", oneof_check_request(request, group, false, NULL, RESULT(key), RESULT(text)));
  OK(oneof_check_request(request, group, true, NULL, RESULT(key), RESULT(text)));
}

static void test_group_signatures(void) {
  oneof_group *group, *later;
  oneof_secret_key* manager;
  oneof_list *keys, *tracing_keys;
  oneof_signature* signature;
  oneof_opening* opening;
  oneof_public_key* signer;
  uint32_t roster = 0, named = 1;
  GIVES("over_limit",
        oneof_deal("board", 5, SIZE_MAX, NULL, &group, &manager, &keys, &tracing_keys));
  OK(oneof_deal(TEXT("board"), 3, OPTIONS(NULL), RESULT(group), RESULT(manager), RESULT(keys),
                RESULT(tracing_keys)));
  const oneof_bytes* file = file_of(group, ONEOF_BINARY);
  OK(oneof_group_decode_for(CONTENTS(file), 0, OPTIONS(NULL), RESULT(group)));
  OK(oneof_group_decode(CONTENTS(file), OPTIONS(NULL), RESULT(group)));
  const oneof_secret_key *key = oneof_list_at(keys, 1), *tracing = oneof_list_at(tracing_keys, 1);
  OK(oneof_sign_for_group(HANDLE(key), HANDLE(tracing), HANDLE(group), HANDLE(memo), OPTIONS(vole),
                          RESULT(signature)));
  OK(oneof_verify(signature, group, memo, NULL));
  OK(oneof_group_get_roster(HANDLE(group), NUMBER(roster)));
  OK(oneof_signature_get_roster(HANDLE(signature), NUMBER(named)));
  CHECK(roster == named);

  GIVES("wrong_message",
        oneof_open(signature, group, other_memo, tracing_keys, vole, RESULT(opening)));
  CHECK(opening == NULL);
  OK(oneof_open(HANDLE(signature), HANDLE(group), HANDLE(memo), HANDLE(tracing_keys), OPTIONS(vole),
                RESULT(opening)));
  file = file_of(opening, ONEOF_ARMOR);
  OK(oneof_opening_decode(CONTENTS(file), RESULT(opening)));
  OK(oneof_opening_get_signer(HANDLE(opening), RESULT(signer)));
  CHECK(same_key(signer, public_key_of(key)));
  OK(oneof_verify_opening(HANDLE(opening), HANDLE(signature), HANDLE(group), HANDLE(memo),
                          OPTIONS(NULL)));
  GIVES("wrong_message", oneof_verify_opening(opening, signature, group, other_memo, NULL));

  const oneof_list* leaving = list_of(signer, NULL);
  OK(oneof_revoke(group, manager, leaving, NULL, RESULT(later)));
  GIVES("since_revoked", oneof_verify(signature, later, memo, NULL));
  oneof_options* older = in_suite(ONEOF_VOLE);
  OK(oneof_options_set_roster(HANDLE(older), roster));
  OK(oneof_verify(signature, later, memo, older));
  OK(oneof_options_set_history(older, true));
  GIVES("usage", oneof_verify(signature, later, memo, older));
  oneof_options* newest = in_suite(ONEOF_VOLE);
  OK(oneof_options_set_history(newest, false));
  GIVES("wrong_roster", oneof_verify(signature, later, memo, newest));
}

static void test_a_group_over_the_years(void) {
  oneof_secret_key *manager, *seed, *tracing;
  oneof_group *group, *later;
  oneof_list *keys, *none;
  oneof_credential* credential;
  oneof_code* code;
  oneof_public_key* member;
  OK(oneof_secret_key_generate(RESULT(manager)));
  OK(oneof_secret_key_generate(RESULT(seed)));
  OK(oneof_group_create("board", 5, manager, NULL, RESULT(later)));
  const oneof_list *both = list_of(ana_public, ben_public), *seeds = list_of(seed, NULL);
  OK(oneof_admit_with_seed(HANDLE(later), HANDLE(manager), HANDLE(seed), HANDLE(both),
                           OPTIONS(NULL), RESULT(group), RESULT(keys)));
  OK(oneof_issue_slim_credential(HANDLE(group), HANDLE(ana_public), HANDLE(oneof_list_at(keys, 0)),
                                 RESULT(credential), RESULT(code)));
  OK(oneof_redeem_in(HANDLE(group), HANDLE(credential), HANDLE(code), OPTIONS(NULL), RESULT(later),
                     RESULT(member), RESULT(tracing)));
  OK(oneof_tracing_keys_from(HANDLE(seeds), HANDLE(group), OPTIONS(NULL), RESULT(keys)));
  CHECK(same_key(member, ana_public) && oneof_list_size(keys) == 2);

  oneof_signature* signature;
  oneof_seal* seal;
  oneof_batch* batch;
  OK(oneof_sign_for_group(ana, tracing, group, memo, vole, RESULT(signature)));
  OK(oneof_list_new(RESULT(none)));
  const oneof_list *twice = list_of(signature, signature), *messages = list_of(memo, other_memo);
  OK(oneof_seal_signatures(HANDLE(group), HANDLE(manager), HANDLE(none), HANDLE(twice),
                           HANDLE(messages), OPTIONS(NULL), RESULT(seal), RESULT(batch)));
  GIVES("wrong_message", oneof_batch_check_signature(batch, 1));
  const oneof_list* leaving = list_of(ben_public, NULL);
  OK(oneof_revoke(group, manager, leaving, NULL, RESULT(later)));
  const oneof_bytes* file = file_of(seal, ONEOF_ARMOR);
  OK(oneof_seal_decode(CONTENTS(file), HANDLE(later), OPTIONS(NULL), RESULT(seal)));
  oneof_options* history = in_suite(ONEOF_VOLE);
  OK(oneof_options_set_history(HANDLE(history), true));
  GIVES("since_revoked", oneof_verify(signature, later, memo, history));
  OK(oneof_options_set_seal(HANDLE(history), HANDLE(seal)));
  OK(oneof_verify(signature, later, memo, history));

  oneof_options* vouching;
  OK(oneof_options_new(RESULT(vouching)));
  OK(oneof_seal_signatures(later, manager, none, twice, messages, vouching, RESULT(seal),
                           RESULT(batch)));
  GIVES("since_revoked", oneof_batch_check_signature(batch, 0));
  OK(oneof_options_set_from_before(HANDLE(vouching), true));
  OK(oneof_seal_signatures(later, manager, none, twice, messages, vouching, RESULT(seal),
                           RESULT(batch)));
  OK(oneof_batch_check_signature(batch, 0));
}

static void test_renewing(void) {
  oneof_group *group, *sealed, *renewed;
  oneof_secret_key *manager, *heir, *seed;
  oneof_list *keys, *tracing_keys, *none;
  oneof_seal* seal;
  oneof_batch* batch;
  oneof_bytes* id;
  OK(oneof_deal("board", 5, 2, NULL, RESULT(group), RESULT(manager), RESULT(keys),
                RESULT(tracing_keys)));
  OK(oneof_list_new(RESULT(none)));
  OK(oneof_seal_signatures(group, manager, none, none, none, NULL, RESULT(seal), RESULT(batch)));
  OK(oneof_group_with_seal(HANDLE(group), HANDLE(seal), RESULT(sealed)));
  CHECK(oneof_bytes_size(file_of(sealed, ONEOF_BINARY)) >
        oneof_bytes_size(file_of(group, ONEOF_BINARY)));
  OK(oneof_renew(HANDLE(sealed), HANDLE(manager), OPTIONS(NULL), RESULT(renewed), RESULT(heir),
                 RESULT(seed), RESULT(tracing_keys)));
  CHECK(oneof_list_size(tracing_keys) == 2 &&
        !same_key(public_key_of(heir), public_key_of(manager)));
  OK(oneof_group_get_roster_id(HANDLE(renewed), RESULT(id)));
  OK(oneof_group_check_id(HANDLE(renewed), CONTENTS(id)));
  GIVES("wrong_id", oneof_group_check_id(group, CONTENTS(id)));
}

static void test_published_rings(void) {
  oneof_published *first, *second;
  oneof_bytes *ana_name, *ben_name, *id, *date;
  oneof_list* names;
  oneof_ring* keys;
  uint32_t roster = 0;
  OK(oneof_bytes_new(TEXT("Ana"), RESULT(ana_name)));
  OK(oneof_bytes_new(TEXT("Ben"), RESULT(ben_name)));
  const oneof_list *both = list_of(ana_public, ben_public),
                   *both_names = list_of(ana_name, ben_name);
  const oneof_list *one = list_of(ana_public, NULL), *one_name = list_of(ana_name, NULL);
  OK(oneof_published_create(TEXT("staff"), HANDLE(ben), HANDLE(both), HANDLE(both_names),
                            OPTIONS(NULL), RESULT(first)));
  GIVES("usage", oneof_publish(first, ben, both, one_name, NULL, NULL, RESULT(second)));
  OK(oneof_publish(HANDLE(first), HANDLE(ben), HANDLE(one), HANDLE(one_name), OPTIONS(ana),
                   OPTIONS(NULL), RESULT(second)));
  const oneof_bytes* file = file_of(second, ONEOF_ARMOR);
  OK(oneof_published_decode(CONTENTS(file), OPTIONS(NULL), RESULT(second)));
  OK(oneof_published_check_continues(HANDLE(second), HANDLE(first)));
  OK(oneof_published_get_id(HANDLE(first), RESULT(id)));
  OK(oneof_published_check_id(HANDLE(second), CONTENTS(id)));
  OK(oneof_published_get_roster(HANDLE(second), NUMBER(roster)));
  OK(oneof_published_describe(HANDLE(second), roster, RESULT(id), RESULT(date), RESULT(names)));
  CHECK(roster == 2 && oneof_bytes_size(date) == 10 && says(oneof_list_at(names, 0), "Ana"));
  GIVES("wrong_id", oneof_published_check_id(first, CONTENTS(id)));

  oneof_signature* signature;
  oneof_pen* pen;
  oneof_batch* batch;
  size_t members = 0;
  oneof_list* listed;
  OK(oneof_published_get_keys(HANDLE(first), 1, RESULT(listed)));
  CHECK(oneof_list_size(listed) == 2);
  OK(oneof_published_get_ring(HANDLE(first), 1, OPTIONS(NULL), RESULT(keys)));
  OK(oneof_pen_create(ana, keys, RESULT(pen)));
  OK(oneof_sign_with_pen(ana, pen, keys, memo, false, vole, RESULT(signature)));
  OK(oneof_verify(signature, first, memo, NULL));
  GIVES("since_revoked", oneof_verify(signature, second, memo, NULL));
  oneof_options* older = in_suite(ONEOF_VOLE);
  OK(oneof_options_set_roster(older, 1));
  const oneof_list *signatures = list_of(signature, NULL), *messages = list_of(memo, NULL);
  OK(oneof_verify_same_signer(signatures, second, messages, older, RESULT(batch)));
  OK(oneof_batch_get_common_members(HANDLE(batch), NUMBER(members)));
  CHECK(members == 2);
}

static void test_polls(void) {
  oneof_bytes *tea, *milk, *text, *id, *counted, *voided;
  oneof_poll *poll, *other;
  oneof_ring* voters;
  oneof_list* choices;
  int suite = 0;
  OK(oneof_bytes_new(TEXT("Tea"), RESULT(tea)));
  OK(oneof_bytes_new(TEXT("Milk"), RESULT(milk)));
  const oneof_list* given = list_of(tea, milk);
  OK(oneof_poll_create(HANDLE(ring), TEXT("Which?"), HANDLE(given), OPTIONS(NULL), RESULT(poll)));
  OK(oneof_poll_get_id(HANDLE(poll), RESULT(id)));
  const oneof_bytes* file = file_of(poll, ONEOF_ARMOR);
  OK(oneof_poll_decode(CONTENTS(file), RESULT(poll)));
  OK(oneof_poll_get_id(poll, RESULT(text)));
  CHECK(same_text(id, text));
  OK(oneof_poll_get_question(HANDLE(poll), RESULT(text)));
  OK(oneof_poll_get_choices(HANDLE(poll), RESULT(choices)));
  OK(oneof_poll_get_suite(HANDLE(poll), NUMBER(suite)));
  CHECK(says(text, "Which?") && says(oneof_list_at(choices, 1), "Milk") && suite == ONEOF_VOLE);
  OK(oneof_poll_get_ring(HANDLE(poll), RESULT(voters)));
  OK(oneof_poll_create(voters, TEXT("Which?"), choices, NULL, RESULT(other)));

  oneof_ballot *first, *second, *third, *stray;
  OK(oneof_vote(HANDLE(ana), HANDLE(poll), TEXT("milk"), OPTIONS(NULL), RESULT(first)));
  OK(oneof_vote(ben, poll, TEXT("tea"), NULL, RESULT(second)));
  OK(oneof_vote(ben, poll, TEXT("milk"), NULL, RESULT(third)));
  OK(oneof_vote(ana, other, TEXT("tea"), NULL, RESULT(stray)));
  file = file_of(first, ONEOF_JSON);
  OK(oneof_ballot_decode(CONTENTS(file), RESULT(first)));
  OK(oneof_ballot_get_receipt(HANDLE(first), RESULT(counted)));
  OK(oneof_ballot_get_receipt(second, RESULT(voided)));
  oneof_list* ballots = list_of(first, second);
  OK(oneof_list_add(ballots, third));
  OK(oneof_list_add(ballots, stray));

  oneof_tally* tally;
  size_t for_tea = 9, for_milk = 9, total = 9, void_voters = 9;
  OK(oneof_count_ballots(HANDLE(poll), HANDLE(ballots), OPTIONS(NULL), RESULT(tally)));
  OK(oneof_tally_get_count(HANDLE(tally), INDEX(0), NUMBER(for_tea)));
  OK(oneof_tally_get_count(tally, 1, &for_milk));
  GIVES("usage", oneof_tally_get_count(tally, 2, &total));
  OK(oneof_tally_get_voters(HANDLE(tally), NUMBER(total)));
  OK(oneof_tally_get_void_voters(HANDLE(tally), NUMBER(void_voters)));
  CHECK(for_tea == 0 && for_milk == 1 && total == 1 && void_voters == 1);
  OK(oneof_tally_check_ballot(HANDLE(tally), INDEX(2)));
  GIVES("wrong_poll", oneof_tally_check_ballot(tally, 3));
  OK(oneof_tally_get_box(HANDLE(tally), RESULT(text)));
  OK(oneof_tally_check_box(HANDLE(tally), CONTENTS(text)));
  GIVES("wrong_box", oneof_tally_check_box(tally, CONTENTS(id)));
  OK(oneof_tally_check_receipt(HANDLE(tally), CONTENTS(counted)));
  GIVES("ballot_void", oneof_tally_check_receipt(tally, CONTENTS(voided)));
  OK(oneof_tally_get_choice(HANDLE(tally), CONTENTS(counted), RESULT(text)));
  CHECK(says(text, "Milk"));

  const oneof_list* strays = list_of(stray, NULL);
  GIVES("no_valid_ballot", oneof_count_ballots(poll, strays, NULL, RESULT(tally)));
  GIVES("wrong_poll", oneof_tally_check_ballot(tally, 0));
}

static void test_ssh_rings(void) {
  oneof_ssh_key* key;
  oneof_ssh_ring* team;
  oneof_list *warnings, *fingerprints, *names;
  oneof_bytes *id, *shown;
  oneof_signature* signature;
  oneof_options* options;
  OK(oneof_ssh_key_decode(TEXT(SAMPLE_SSH_KEY), TEXT(""), RESULT(key)));
  OK(oneof_ssh_ring_decode(TEXT(SAMPLE_SSH_LIST "ssh-rsa AAAAB3NzaC1yc2EAAAAA"), OPTIONS(NULL),
                           RESULT(team), RESULT(warnings)));
  OK(oneof_ssh_ring_describe(HANDLE(team), RESULT(id), RESULT(fingerprints), RESULT(names)));
  CHECK(oneof_list_size(warnings) == 1 && oneof_list_size(fingerprints) == 3);
  OK(oneof_sign_for_ssh_ring(HANDLE(key), HANDLE(team), HANDLE(memo), OPTIONS(NULL),
                             RESULT(signature)));
  OK(oneof_options_new(RESULT(options)));
  OK(oneof_options_set_subset(HANDLE(options), true));
  OK(oneof_verify_and_show(signature, team, memo, options, RESULT(shown)));
  CHECK(strstr(oneof_bytes_data(shown), "\"post_quantum\":false") != NULL);
  GIVES("wrong_kind", oneof_verify(signature, ring, memo, NULL));
  GIVES("usage", oneof_verify(signature, ring, memo, options));
}

// The library reads this clock, so that a poll can close at once.
static time_t present = 2000000000 - 1;
ONEOF_API time_t time(time_t* timer) {
  if (timer != NULL) *timer = present;
  return present;
}

static bool remember_first(void* context, const char* digest) {
  char* first = context;
  if (first[0] == 0) memcpy(first, digest, 64);
  return strcmp(first, digest) == 0;
}

static void test_a_secret_ballot(void) {
  oneof_teller* teller;
  oneof_poll* poll;
  oneof_bytes *text, *digest, *receipt;
  OK(oneof_teller_create(HANDLE(ben), TEXT("Ben"), OPTIONS(NULL), RESULT(teller)));
  const oneof_bytes* file = file_of(teller, ONEOF_ARMOR);
  OK(oneof_teller_decode(CONTENTS(file), RESULT(teller)));
  const oneof_list* tellers = list_of(teller, NULL);
  const char* paper =
      "{\"questions\": [{\"text\": \"A?\", \"choices\": [\"x\", \"y\"]},"
      " {\"text\": \"B?\", \"choices\": [\"x\", \"y\"]}]}";
  OK(oneof_poll_create_with_paper(HANDLE(ring), TEXT(paper), HANDLE(tellers),
                                  TEXT("2033-05-18T03:33:20Z"), OPTIONS(NULL), RESULT(poll)));
  OK(oneof_poll_describe(HANDLE(poll), RESULT(text)));
  CHECK(strstr(oneof_bytes_data(text), "\"name\":\"Ben\"") != NULL);

  oneof_list* none;
  oneof_ballot *mine, *late;
  OK(oneof_list_new(RESULT(none)));
  OK(oneof_bytes_new(TEXT("y"), RESULT(text)));
  const oneof_list* answers = list_of(none, list_of(text, NULL));
  OK(oneof_vote_on_paper(HANDLE(ana), HANDLE(poll), spoil_pointer(answers), OPTIONS(NULL),
                         RESULT(mine)));
  OK(oneof_vote_on_paper(ben, poll, none, NULL, RESULT(late)));
  OK(oneof_ballot_get_receipt(mine, RESULT(receipt)));

  oneof_bundle *published, *other, *last;
  oneof_batch* batch;
  size_t turns = 9, entries = 9;
  const oneof_list* sent = list_of(mine, mine);
  const oneof_list* more = list_of(mine, late);
  OK(oneof_collect(HANDLE(poll), HANDLE(sent), OPTIONS(NULL), RESULT(published), RESULT(batch)));
  OK(oneof_batch_check_signature(batch, 1));
  GIVES("usage", oneof_batch_get_shown(batch, 1, RESULT(text)));
  file = file_of(published, ONEOF_BINARY);
  OK(oneof_bundle_decode(CONTENTS(file), OPTIONS(NULL), RESULT(published)));
  OK(oneof_bundle_get_stage(HANDLE(published), INDEX(0), RESULT(digest), NUMBER(entries)));
  OK(oneof_check_collected(HANDLE(poll), HANDLE(published), HANDLE(mine)));
  GIVES("ballot_absent", oneof_check_collected(poll, published, late));

  char first[65] = "";
  present += 1;
  OK(oneof_unwrap(HANDLE(ben), HANDLE(poll), HANDLE(published), CONTENTS(digest), remember_first,
                  first, OPTIONS(NULL), RESULT(last)));
  GIVES("usage", oneof_unwrap(ben, poll, published, TEXT(first), NULL, NULL, NULL, RESULT(other)));
  OK(oneof_collect(poll, more, NULL, RESULT(other), RESULT(batch)));
  OK(oneof_bundle_get_stage(other, 0, RESULT(digest), &turns));
  GIVES("already_unwrapped", oneof_unwrap(ben, poll, other, oneof_bytes_data(digest), 64,
                                          remember_first, first, NULL, RESULT(published)));
  OK(oneof_bundle_get_turns(HANDLE(last), NUMBER(turns)));
  CHECK(entries == 1 && turns == 1);

  oneof_tally* tally;
  OK(oneof_count_bundle(HANDLE(poll), HANDLE(last), OPTIONS(NULL), RESULT(tally)));
  OK(oneof_tally_describe(HANDLE(tally), RESULT(text)));
  CHECK(strstr(oneof_bytes_data(text), "\"counts\":{\"x\":0,\"y\":1}") != NULL);
  OK(oneof_tally_get_choice(tally, CONTENTS(receipt), RESULT(text)));
  CHECK(says(text, "(blank); y"));

  oneof_bytes* vote;
  OK(oneof_check_is_countable(HANDLE(poll), OPTIONS(last), OPTIONS(NULL)));
  GIVES("usage", oneof_check_is_countable(poll, NULL, NULL));
  GIVES("out_of_turn", oneof_check_is_countable(poll, other, NULL));
  OK(oneof_bundle_get_ballot(HANDLE(last), INDEX(0), RESULT(mine)));
  GIVES("wrong_poll", oneof_verify_ballot(poll, late, NULL, RESULT(vote)));
  OK(oneof_verify_ballot(HANDLE(poll), HANDLE(mine), OPTIONS(NULL), RESULT(vote)));
  const oneof_list* votes = list_of(vote, vote);
  OK(oneof_count_votes(HANDLE(poll), HANDLE(votes), RESULT(tally)));
  OK(oneof_tally_get_choice(tally, CONTENTS(receipt), RESULT(text)));
  CHECK(says(text, "(blank); y"));
}

int main(void) {
  make_fixtures();
  test_statuses();
  test_containers();
  test_keys();
  test_rings();
  test_inspecting();
  test_messages();
  test_ring_signatures();
  test_a_damaged_proof();
  test_batches();
  test_lists_of_files();
  test_cosigning_and_attaching();
  test_pens();
  test_joining();
  test_group_signatures();
  test_a_group_over_the_years();
  test_renewing();
  test_published_rings();
  test_ssh_rings();
  test_polls();
  test_a_secret_ballot();
  return finish();
}
