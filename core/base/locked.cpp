#include "core/base/locked.hpp"

#include <sodium.h>

#include <mutex>
#include <new>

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

class LockedPool final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    const std::scoped_lock lock(mutex_);
    return pool_.allocate(size, alignment);
  }
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    wipe(block, size);
    const std::scoped_lock lock(mutex_);
    pool_.deallocate(block, size, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::mutex mutex_;
  LockedPages pages_;
  std::pmr::unsynchronized_pool_resource pool_{&pages_};
};

}  // namespace

std::pmr::memory_resource* locked_memory() {
  // Never destroyed: a program may keep a key in a static variable of its own.
  static auto* const pool = new LockedPool;
  return pool;
}

}  // namespace oneof
