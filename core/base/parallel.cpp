#include "core/base/parallel.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "core/base/secret.hpp"

namespace oneof {
namespace {

// Linux often queues a new thread behind its creator, and takes milliseconds to notice an idle
// core. This is a hint, so a failure does not matter.
void move_off_this_core(std::jthread& thread) {
  cpu_set_t allowed;
  const int core = sched_getcpu();
  if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(static_cast<std::size_t>(core), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

}  // namespace

unsigned available_cores() {
  cpu_set_t allowed;
  const unsigned cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? static_cast<unsigned>(CPU_COUNT(&allowed))
                             : std::thread::hardware_concurrency();
  return std::clamp(cores, 1U, kMaxThreads);
}

unsigned affordable_threads(unsigned threads, std::size_t workspace_bytes) {
  constexpr std::size_t kBudget = 512'000'000;
  return static_cast<unsigned>(
      std::clamp<std::size_t>(kBudget / (workspace_bytes + 1), 1, std::max(threads, 1U)));
}

void share_jobs(unsigned threads, std::size_t count, const std::function<void(Jobs&)>& worker) {
  if (count == 0) return;
  Jobs jobs(count);
  std::vector<std::exception_ptr> failures(std::clamp<std::size_t>(threads, 1, count));
  const auto run = [&](std::size_t thread) {
    try {
      worker(jobs);
    } catch (...) {
      failures[thread] = std::current_exception();
      jobs.cancel();
    }
    wipe_stack();
  };
  {
    std::vector<std::jthread> helpers;
    try {
      for (std::size_t thread = 1; thread < failures.size(); ++thread) {
        move_off_this_core(helpers.emplace_back(run, thread));
      }
    } catch (const std::system_error&) {
      // The system allows no more threads: those that started do all the jobs.
    }
    run(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace oneof
