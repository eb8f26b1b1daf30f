#include "core/base/locked.hpp"

#include <pthread.h>
#include <sodium.h>

#include <map>
#include <mutex>
#include <new>
#include <utility>

#include "core/base/random.hpp"

namespace oneof {
namespace {

// libsodium locks what it can, and gives the memory either way.
class LockedPages final : public std::pmr::memory_resource {
 public:
  void lock_again() const {
    for (const auto& [block, size] : blocks_) sodium_mlock(block, size);
  }

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    start_sodium();
    // It aligns the end of a block, so the size decides the alignment of the start.
    size = round_up(size, alignment);
    std::unique_ptr<void, void (*)(void*)> block(sodium_malloc(size), sodium_free);
    if (!block) throw std::bad_alloc();
    blocks_.emplace(block.get(), size);
    return block.release();
  }
  void do_deallocate(void* block, std::size_t /*size*/, std::size_t /*alignment*/) override {
    blocks_.erase(block);
    sodium_free(block);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::map<void*, std::size_t> blocks_;
};

// Keys share pages, in slots of one size. The standard pool would do that too, but GCC 12's crashes
// if memory runs out while it grows.
class LockedPool final : public std::pmr::memory_resource {
 public:
  // No other thread may be inside the pool at a fork. The child inherits no locks on memory.
  void before_fork() { mutex_.lock(); }
  void after_fork_in_parent() { mutex_.unlock(); }
  void after_fork_in_child() {
    pages_.lock_again();
    mutex_.unlock();
  }

 private:
  // A key with the counters of its shared pointer.
  static constexpr std::size_t kSlotBytes = 64;
  struct FreeSlot {
    FreeSlot* next;
  };

  void* do_allocate(std::size_t size, std::size_t alignment) override {
    const std::scoped_lock lock(mutex_);
    if (std::max(size, alignment) > kSlotBytes) return pages_.allocate(size, alignment);
    if (free_ != nullptr) return std::exchange(free_, free_->next);
    return slots_.allocate(kSlotBytes, kSlotBytes);
  }
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    wipe(block, size);
    const std::scoped_lock lock(mutex_);
    if (std::max(size, alignment) > kSlotBytes) return pages_.deallocate(block, size, alignment);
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
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { pool->before_fork(); }, [] { pool->after_fork_in_parent(); },
                     [] { pool->after_fork_in_child(); });
  return pool;
}

}  // namespace oneof
