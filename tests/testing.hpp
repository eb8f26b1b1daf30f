// What the C++ tests share.
#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <optional>
#include <random>

#include "core/base/encoding.hpp"
#include "core/hash/sha256.hpp"
#include "core/kernels/kernels.hpp"
#include "oneof/error.hpp"

namespace oneof::testing {

// Seeded, so that a failure repeats.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(engine_() % bound); }
  void fill(ByteSpan out) {
    for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(engine_());
  }
  Bytes bytes(std::size_t size) {
    Bytes out(size);
    fill(out);
    return out;
  }
  template <class Value>
  Value value() {
    Value out;
    fill(out);
    return out;
  }
  template <class Value>
  std::vector<Value> values(std::size_t count) {
    std::vector<Value> out(count);
    fill(writable_bytes_of(out));
    return out;
  }

 private:
  std::mt19937_64 engine_;
};

inline Digest digest_of(std::string_view text) { return sha256(bytes_of(text)); }

inline Bytes hex(std::string_view text) {
  Bytes bytes(text.size() / 2);
  REQUIRE(from_hex(text, bytes));
  return bytes;
}

// The code that `action` throws, if it throws.
inline std::optional<ErrorCode> error_of(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return error.code();
  }
}

// Between them, these use every kernel that the processor has.
inline std::vector<Kernels> all_kernels() {
  return {Kernels::without(""), Kernels::without("vaes,sha,vpclmul"), Kernels::without("all")};
}

inline bool within_3_kb(std::size_t bytes, std::size_t kilobytes) {
  return bytes + 3000 >= 1000 * kilobytes && bytes <= 1000 * kilobytes + 3000;
}

}  // namespace oneof::testing

#define CHECK_ERROR(code, ...) \
  CHECK(oneof::testing::error_of([&] { static_cast<void>(__VA_ARGS__); }) == oneof::ErrorCode::code)
