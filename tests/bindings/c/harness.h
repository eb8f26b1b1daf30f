// GIVES(name, call) first makes the call once for each way to spoil one marked argument, and
// expects the error "usage" and no result. Then it makes the true call, and expects the status
// `name`.
#pragma once

#include <string.h>

#include "oneof/oneof.h"

#define GIVES(name, call) \
  for (begin_calls(); is_spoiled_call(call, name, __LINE__);) continue
#define OK(call) GIVES("ok", call)
#define CHECK(condition) check(condition, #condition, __LINE__)

// The marks. A handle becomes null, and one of another type. Only the latter spoils options.
#define HANDLE(handle) spoil_handle(handle)
#define OPTIONS(options) spoil_type(options)
// Bytes become null, and their size negative. An exact size is also one too small, and too large.
#define BYTES(data, size) spoil_pointer(data), spoil_size(size)
#define EXACTLY(data, size) spoil_pointer(data), spoil_exact_size(size)
#define TEXT(text) BYTES(text, strlen(text))
#define CONTENTS(bytes) BYTES(oneof_bytes_data(bytes), oneof_bytes_size(bytes))
#define INDEX(index) spoil_size(index)
// The place for a result becomes null. The harness frees each handle that it receives.
#define RESULT(handle) spoil_result(&(handle))
#define NUMBER(number) spoil_pointer(&(number))

void check(bool condition, const char* text, int line);
void begin_calls(void);
bool is_spoiled_call(oneof_status status, const char* name, int line);

void* spoil_pointer(const void* pointer);
void* spoil_type(const void* handle);
void* spoil_handle(const void* handle);
void* spoil_result(void* place);
size_t spoil_size(size_t size);
size_t spoil_exact_size(size_t size);

// Frees all handles, and returns the program's exit status.
int finish(void);
