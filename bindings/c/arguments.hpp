// Checks the caller's buffers, and hands results back.
#pragma once

#include <tuple>

#include "bindings/c/handles.hpp"

namespace oneof::c {

inline void expect_size(std::size_t size) {
  if (size > PTRDIFF_MAX) misuse("a size is negative, or larger than any buffer");
}

inline std::string_view view_of(const void* data, std::size_t size) {
  if (data == nullptr) misuse("a pointer to bytes or text is null");
  expect_size(size);
  return {static_cast<const char*>(data), size};
}

template <class Byte, class Void>
std::span<Byte, 32> exactly_32_bytes(Void* data, std::size_t size) {
  if (view_of(data, size).size() != 32) misuse("a secret key or a SHA-256 has 32 bytes");
  return std::span<Byte, 32>(static_cast<Byte*>(data), size);
}

inline void expect_place(const void* result) {
  if (result == nullptr) misuse("the pointer for a result is null");
}

// `make` returns a tuple, with a value for each result. The caller gets all of them or none.
template <class Make, class... Handles>
oneof_status give_all(const Make& make, Handles**... results) noexcept {
  ((results != nullptr && (*results = nullptr)), ...);
  return guarded([&] {
    (expect_place(results), ...);
    const auto hold = [](auto... values) {
      return std::array{std::make_unique<std::any>(ValueOf<Handles>(std::move(values)))...};
    };
    auto held = std::apply(hold, make());
    auto next = held.begin();
    ((*results = reinterpret_cast<Handles*>((next++)->release())), ...);
  });
}

template <class Handle, class Make>
oneof_status give(Handle** result, const Make& make) noexcept {
  if (result != nullptr) *result = nullptr;
  return guarded([&] {
    expect_place(result);
    auto held = std::make_unique<std::any>(ValueOf<Handle>(make()));
    *result = reinterpret_cast<Handle*>(held.release());
  });
}

// For a result with a verdict. That is the status, so that a caller who looks no further is safe.
template <class Handle, class Make>
oneof_status give_judged(Handle** result, const Make& make) noexcept {
  const oneof_status status = give(result, make);
  return status != ONEOF_OK ? status : guarded([&] { expect_valid(value_of(*result).verdict); });
}

template <class Number, class Make>
oneof_status give_number(Number* result, const Make& make) noexcept {
  return guarded([&] {
    expect_place(result);
    *result = 0;
    *result = static_cast<Number>(make());
  });
}

}  // namespace oneof::c
