// Talking to the person: notes and progress on standard error, prompts on the terminal.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "core/base/callbacks.hpp"

namespace oneof::cli {

// The device, if `path` is a terminal. "-" is standard input.
std::optional<std::string> terminal_at(const std::string& path);

class Terminal {
 public:
  Terminal() = default;
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { stop_progress(); }

  // One line on standard error, with unsafe characters escaped.
  void note(const std::string& line);

  // Names the work in hand. If standard error is a terminal, a bar shows after a second of work.
  Progress working_on(const std::string& label);
  void stop_progress();

  enum class Echo : std::uint8_t { kShown, kHidden };
  // On `device`, or else on the program's own terminal. Nothing if there is none.
  std::optional<SecretBytes> ask(const std::string& prompt, Echo echo,
                                 const std::optional<std::string>& device = {});

 private:
  void draw_until_stopped();
  void erase_bar();

  std::mutex mutex_;
  std::condition_variable stopped_;
  bool is_stopped_ = false;
  std::string label_;
  bool bar_is_drawn_ = false;
  std::atomic<int> permille_ = -1;  // Negative if unknown.
  std::thread painter_;             // libc++ has no std::jthread before version 20.
};

}  // namespace oneof::cli
