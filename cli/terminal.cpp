#include "cli/terminal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

#include "core/base/text.hpp"
#include "storage/output.hpp"

namespace oneof::cli {
namespace {

using namespace std::chrono_literals;

// There is nowhere left to report a failure of this.
void to_standard_error(const std::string& text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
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

// Turns the echo back on when it ends, or when a signal ends the program first.
class HiddenInput {
 public:
  explicit HiddenInput(int descriptor) {
    if (tcgetattr(descriptor, &settings) != 0) throw system_error("cannot hide the input");
    terminal = descriptor;
    for (std::size_t i = 0; i < kSignals.size(); ++i) previous_[i] = signal(kSignals[i], on_signal);
    if (!hide()) throw system_error("cannot hide the input");
  }
  HiddenInput(const HiddenInput&) = delete;
  HiddenInput& operator=(const HiddenInput&) = delete;
  ~HiddenInput() {
    for (std::size_t i = 0; i < kSignals.size(); ++i)
      static_cast<void>(signal(kSignals[i], previous_[i]));
    tcsetattr(terminal, TCSANOW, &settings);
  }

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCONT};

  static bool hide() {
    termios hidden = settings;
    hidden.c_lflag = (hidden.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    return tcsetattr(terminal, TCSAFLUSH, &hidden) == 0;
  }

  static void on_signal(int number) {
    // After Ctrl-Z, the shell has turned the echo on.
    if (number == SIGCONT && hide()) return;
    tcsetattr(terminal, TCSAFLUSH, &settings);
    static_cast<void>(signal(number, SIG_DFL));
    static_cast<void>(raise(number == SIGCONT ? SIGTERM : number));
  }

  static inline int terminal = -1;
  static inline termios settings{};
  std::array<sighandler_t, kSignals.size()> previous_{};
};

}  // namespace

void Terminal::note(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  to_standard_error(escaped(line) + "\n");
}

Progress Terminal::working_on(const std::string& label) {
  if (isatty(STDERR_FILENO) == 0) return {};
  const std::scoped_lock lock(mutex_);
  label_ = label;
  permille_ = -1;
  if (!painter_.joinable()) {
    painter_ = std::jthread([this](const std::stop_token& stop) { draw_until_stopped(stop); });
  }
  return [this](std::uint64_t done, std::uint64_t total) {
    if (total != 0) permille_ = static_cast<int>(std::min(done, total) * 1000 / total);
  };
}

void Terminal::stop_progress() {
  painter_ = {};
  erase_bar();
}

std::optional<SecretBytes> Terminal::ask(const std::string& prompt, Echo echo) {
  stop_progress();
  const Descriptor terminal(::open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY));
  if (!terminal) return std::nullopt;
  std::optional<HiddenInput> hidden;
  if (echo == Echo::kHidden) hidden.emplace(terminal.get());
  storage::write_all(terminal.get(), bytes_of(escaped(prompt)), "the terminal");
  SecretBytes line(1);
  while (read(terminal.get(), &line.back(), 1) == 1) {
    if (line.back() == '\n') {
      line.pop_back();
      return line;
    }
    line.push_back(0);
  }
  throw Error(ErrorCode::kCancelled, "cancelled; nothing was changed");
}

void Terminal::draw_until_stopped(const std::stop_token& stop) {
  // Signals are for the main thread, which holds them back while it writes a file.
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::unique_lock lock(mutex_);
  const auto is_stopped = [&stop] { return stop.stop_requested(); };
  for (int tick = 0; !stopped_.wait_for(lock, stop, tick == 0 ? 1000ms : 100ms, is_stopped);
       ++tick) {
    to_standard_error(fmt::format("\r{} {}\x1b[K", bar_of(permille_, tick), label_));
    bar_is_drawn_ = true;
  }
}

void Terminal::erase_bar() {
  if (std::exchange(bar_is_drawn_, false)) to_standard_error("\r\x1b[K");
}

}  // namespace oneof::cli
