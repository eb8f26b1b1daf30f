// Containers that wipe themselves, and the hooks of the constant-time check.
#pragma once

#include <memory>

#include "core/base/bytes.hpp"

namespace oneof {

void wipe(void* memory, std::size_t size) noexcept;

// Wipes the stack below the caller, where kernels leave round keys and tables.
void wipe_stack() noexcept;

// Under valgrind, a branch or an address that depends on classified bytes is an error.
// Both do nothing otherwise. Every declassify() says why the value is safe to show.
void classify(ByteView bytes) noexcept;
void declassify(ByteView bytes) noexcept;

template <class Value>
Value declassified(Value value) {
  declassify({reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
  return value;
}

template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class Other>
  explicit WipingAllocator(const WipingAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* memory, std::size_t count) noexcept {
    wipe(memory, count * sizeof(T));
    std::allocator<T>().deallocate(memory, count);
  }
  friend bool operator==(const WipingAllocator&, const WipingAllocator&) = default;
};

template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;
using SecretBytes = SecretVector<std::uint8_t>;

// A Bytes32 that wipes itself and cannot be compared in variable time by accident.
template <class Value>
struct Secret : Value {
  Secret() = default;
  Secret(const Secret&) = default;
  Secret(Secret&&) noexcept = default;
  Secret& operator=(const Secret&) = default;
  Secret& operator=(Secret&&) noexcept = default;
  ~Secret() { wipe(this->data(), this->size()); }

  friend auto operator<=>(const Secret&, const Secret&) = delete;
  friend bool operator==(const Secret&, const Secret&) = delete;
};

}  // namespace oneof
