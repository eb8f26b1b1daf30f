#include "tests/bindings/c/harness.h"

#include <stdio.h>

enum { kMaxResults = 4, kMaxHandles = 1000 };

static int failures, true_calls, spoiled_calls;
// Which of a call's ways to be spoiled has its turn, and how many this call has offered.
static int turn, offered;
static void* places[kMaxResults];
static int place_count;
static void* handles[kMaxHandles];
static int handle_count;
// No function takes a list of nothing but a list.
static oneof_list* stranger;

void check(bool condition, const char* text, int line) {
  if (condition) return;
  ++failures;
  printf("line %d: %s (last error: %s)\n", line, text, oneof_last_error());
}

void begin_calls(void) { turn = offered = place_count = 0; }

static bool has_turn(void) { return offered++ == turn; }

void* spoil_pointer(const void* pointer) { return has_turn() ? NULL : (void*)pointer; }

void* spoil_type(const void* handle) {
  if (stranger == NULL) {
    CHECK(oneof_list_new(&stranger) == ONEOF_OK);
    CHECK(oneof_list_add(stranger, stranger) == ONEOF_OK);
  }
  return has_turn() ? stranger : (void*)handle;
}

void* spoil_handle(const void* handle) { return spoil_pointer(spoil_type(handle)); }

void* spoil_result(void* place) {
  if (has_turn()) return NULL;
  // Not null, so that it shows if a failure leaves it as it was.
  memset(place, 0xff, sizeof(void*));
  return places[place_count++] = place;
}

size_t spoil_size(size_t size) { return has_turn() ? SIZE_MAX : size; }

size_t spoil_exact_size(size_t size) {
  if (has_turn()) size -= 1;
  if (has_turn()) size += 1;
  return spoil_size(size);
}

bool is_spoiled_call(oneof_status status, const char* name, int line) {
  const bool is_spoiled = turn < offered;
  const char* got = oneof_status_name(status);
  check(strcmp(got, is_spoiled ? "usage" : name) == 0, got, line);
  check(status == ONEOF_OK || oneof_last_error()[0] != '\0', "a failure has no message", line);
  for (int i = 0; i < place_count; ++i) {
    void* handle = NULL;
    memcpy(&handle, places[i], sizeof handle);
    // After a refusal, only a batch is given. The tests of those look for themselves.
    check(status > ONEOF_OK || (handle != NULL) == (status == ONEOF_OK), "a wrong result", line);
    check(handle_count < kMaxHandles, "too many handles", line);
    if (handle != NULL && handle_count < kMaxHandles) handles[handle_count++] = handle;
  }
  ++*(is_spoiled ? &spoiled_calls : &true_calls);
  ++turn;
  offered = place_count = 0;
  return is_spoiled;
}

int finish(void) {
  // The oldest first, which shows that no handle needs the one that it came from.
  for (int i = 0; i < handle_count; ++i) oneof_free(handles[i]);
  memset(handles, 0, sizeof handles);
  oneof_free(stranger);
  printf("%d true calls, %d spoiled calls, %d failures\n", true_calls, spoiled_calls, failures);
  return failures == 0 ? 0 : 1;
}
