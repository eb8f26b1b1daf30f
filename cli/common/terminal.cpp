#include "cli/common/terminal.hpp"

#include <fmt/format.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

#include "cli/common/lines.hpp"
#include "storage/output.hpp"

namespace oneof::cli {
namespace {

using namespace std::chrono_literals;

void to_standard_error(const std::string& text) noexcept try {
  storage::write_all(STDERR_FILENO, bytes_of(text), "standard error");
} catch (const std::exception&) {
  // There is nowhere left to report it.
}

// If the echo is off, another program may be prompting for a secret, and the bar would overwrite
// its prompt.
bool may_draw() {
  termios modes{};
  return tcgetattr(STDERR_FILENO, &modes) == 0 && (modes.c_lflag & ECHO) != 0;
}

std::string bar_of(int permille, int tick) {
  constexpr int kWidth = 24;
  if (permille >= 0) {
    return fmt::format("[{:<{}}] {:3}%", std::string(std::size_t(permille * kWidth / 1000), '='),
                       kWidth, permille / 10);
  }
  const int offset = std::abs(tick % (2 * (kWidth - 3)) - (kWidth - 3));
  return fmt::format("[{:<{}}]", std::string(std::size_t(offset), ' ') + "<=>", kWidth);
}

}  // namespace

void Terminal::note(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  to_standard_error(line_for(STDERR_FILENO, "", line));
}

Progress Terminal::working_on(const std::string& label) {
  if (isatty(STDERR_FILENO) == 0) return {};
  const std::scoped_lock lock(mutex_);
  label_ = label;
  permille_ = -1;
  if (!painter_.joinable()) {
    is_stopped_ = false;
    painter_ = std::thread([this] { draw_until_stopped(); });
  }
  return [this](std::uint64_t done, std::uint64_t total) {
    if (total != 0) permille_ = static_cast<int>(std::min(done, total) * 1000 / total);
  };
}

void Terminal::stop_progress() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopped_ = true;
  }
  stopped_.notify_one();
  if (painter_.joinable()) painter_.join();
  erase_bar();
}

void Terminal::draw_until_stopped() {
  // Block all signals in this thread. The main thread handles them, and delays them while it writes
  // a file.
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::unique_lock lock(mutex_);
  const auto is_stopped = [this] { return is_stopped_; };
  for (int tick = 0; !stopped_.wait_for(lock, tick == 0 ? 1000ms : 100ms, is_stopped); ++tick) {
    if (!may_draw()) continue;
    to_standard_error(fmt::format("\r{} {}\x1b[K", bar_of(permille_, tick), label_));
    bar_is_drawn_ = true;
  }
}

void Terminal::erase_bar() {
  if (std::exchange(bar_is_drawn_, false) && may_draw()) to_standard_error("\r\x1b[K");
}

}  // namespace oneof::cli
