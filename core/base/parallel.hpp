#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>

#include "core/base/callbacks.hpp"

namespace oneof {

inline constexpr unsigned kMaxThreads = 256;

// The cores that this process may run on.
unsigned available_cores();

// At most `threads`, and so few that their workspaces stay within 512 MB if one does.
unsigned affordable_threads(unsigned threads, std::size_t workspace_bytes);

// Hands out the numbers below `count`, each once, to any number of threads.
class Jobs {
 public:
  explicit Jobs(std::size_t count) : count_(count) {}

  std::optional<std::size_t> next() {
    const std::size_t job = next_++;
    return job < count_ ? std::optional(job) : std::nullopt;
  }
  void cancel() { next_ = count_; }

 private:
  std::size_t count_;
  std::atomic<std::size_t> next_ = 0;
};

// Runs `worker` on up to `threads` threads, the caller's included, to share `count` jobs. A worker
// sets up its workspace once and takes jobs until none is left. Rethrows a worker's exception.
void share_jobs(unsigned threads, std::size_t count, const std::function<void(Jobs&)>& worker);

// The same for jobs that need no workspace. Each is announced to `progress`, if there is one.
void for_each_number(std::size_t count, unsigned threads, const Progress& progress,
                     const std::function<void(std::size_t)>& work);

}  // namespace oneof
