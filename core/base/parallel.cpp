#include "core/base/parallel.hpp"

#include <algorithm>
#include <exception>
#include <thread>
#include <vector>

#include "core/base/platform.hpp"
#include "core/base/secret.hpp"

namespace oneof {

unsigned available_cores() {
  const unsigned allowed = platform::allowed_cores();
  return std::clamp(allowed != 0 ? allowed : std::thread::hardware_concurrency(), 1U, kMaxThreads);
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
  std::vector<std::thread> helpers;  // Emscripten has no std::jthread.
  try {
    for (std::size_t thread = 1; thread < failures.size(); ++thread) {
      platform::move_off_this_core(helpers.emplace_back(run, thread).native_handle());
    }
  } catch (const std::exception&) {
    // The system allows no more threads: those that started do all the jobs.
  }
  run(0);
  for (std::thread& helper : helpers) helper.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void for_each_number(std::size_t count, unsigned threads, const Progress& progress,
                     const std::function<void(std::size_t)>& work) {
  share_jobs(threads, count, [&](Jobs& jobs) {
    while (const auto number = jobs.next()) {
      if (progress) progress(*number, count);
      work(*number);
    }
  });
}

}  // namespace oneof
