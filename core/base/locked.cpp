#include "core/base/locked.hpp"

#include <sodium.h>

#include <mutex>
#include <new>
#include <utility>

#include "core/base/random.hpp"

namespace oneof {
namespace {

// libsodium locks what it can, and gives the memory either way.
class LockedPages final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    start_sodium();
    // It aligns the end of a block, so the size decides the alignment of the start.
    void* block = sodium_malloc(divide_up(size, alignment) * alignment);
    if (block == nullptr) throw std::bad_alloc();
    return block;
  }
  void do_deallocate(void* block, std::size_t /*size*/, std::size_t /*alignment*/) override {
    sodium_free(block);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

// Keys share pages, in slots of one size. The standard pool would do that too, but GCC 12's crashes
// if memory runs out while it grows.
class LockedPool final : public std::pmr::memory_resource {
  // A key with the counters of its shared pointer.
  static constexpr std::size_t kSlotBytes = 64;
  struct FreeSlot {
    FreeSlot* next;
  };

  void* do_allocate(std::size_t size, std::size_t alignment) override {
    if (std::max(size, alignment) > kSlotBytes) return pages_.allocate(size, alignment);
    const std::scoped_lock lock(mutex_);
    if (free_ != nullptr) return std::exchange(free_, free_->next);
    return slots_.allocate(kSlotBytes, kSlotBytes);
  }
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    wipe(block, size);
    if (std::max(size, alignment) > kSlotBytes) return pages_.deallocate(block, size, alignment);
    const std::scoped_lock lock(mutex_);
    free_ = new (block) FreeSlot{free_};
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::mutex mutex_;
  LockedPages pages_;
  std::pmr::monotonic_buffer_resource slots_{&pages_};
  FreeSlot* free_ = nullptr;
};

}  // namespace

std::pmr::memory_resource* locked_memory() {
  // Never destroyed: a program may keep a key in a static variable of its own.
  static auto* const pool = new LockedPool;
  return pool;
}

}  // namespace oneof
