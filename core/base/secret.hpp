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

  // It aligns by hand. Before release 2.38, glibc cannot reuse a freed block for an aligned request
  // of the same size, so that a batch would grow by one workspace after another.
  T* allocate(std::size_t count) {
    if constexpr (!kIsOverAligned) return std::allocator<T>().allocate(count);
    auto* block = std::allocator<std::uint8_t>().allocate(padded_size(count));
    const std::size_t skipped = alignof(T) - reinterpret_cast<std::uintptr_t>(block) % alignof(T);
    block[skipped - 1] = static_cast<std::uint8_t>(skipped);
    return reinterpret_cast<T*>(block + skipped);
  }
  void deallocate(T* memory, std::size_t count) noexcept {
    wipe(memory, count * sizeof(T));
    if constexpr (!kIsOverAligned) return std::allocator<T>().deallocate(memory, count);
    auto* start = reinterpret_cast<std::uint8_t*>(memory);
    std::allocator<std::uint8_t>().deallocate(start - start[-1], padded_size(count));
  }
  friend bool operator==(const WipingAllocator&, const WipingAllocator&) = default;

 private:
  static constexpr bool kIsOverAligned = alignof(T) > alignof(std::max_align_t);
  static std::size_t padded_size(std::size_t count) { return count * sizeof(T) + alignof(T); }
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
