// Asking at a terminal that may be in any mode, and shared with another command that asks.
#include <fcntl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>

#include "cli/common/terminal.hpp"
#include "core/base/text.hpp"
#include "storage/output.hpp"

namespace oneof::cli {
namespace {

constexpr const char* kOwnTerminal = "/dev/tty";
// Linux drops what is typed beyond 4,095 bytes, so a line of that length may have been cut.
constexpr std::size_t kMaxTypedBytes = 4094;

// Makes the commands of one pipeline prompt one after another. The turn lasts until `terminal` is
// closed. All terminals share the file /dev/tty, so each pipeline locks the byte at its process
// group's number, and never waits for another's lock.
void wait_for_turn(int terminal) {
  struct flock turn {};
  turn.l_type = F_WRLCK;
  turn.l_start = getpgrp();
  turn.l_len = 1;
  struct flock held = turn;
  if (fcntl(terminal, F_GETLK, &held) != 0) return;
  if (held.l_type == F_UNLCK || (held.l_pid > 0 && getpgid(held.l_pid) == getpgrp()))
    fcntl(terminal, F_SETLKW, &turn);
}

// While this object lives, a signal only interrupts the wait for input. The signal is raised again
// afterwards, once the terminal's modes have been restored.
class DeferredSignals {
 public:
  DeferredSignals() {
    sigset_t deferred;
    sigemptyset(&deferred);
    // SIGTTOU would stop the program before it has restored the terminal.
    sigaddset(&deferred, SIGTTOU);
    for (const int number : kSignals) sigaddset(&deferred, number);
    pthread_sigmask(SIG_BLOCK, &deferred, &previous_mask_);
    struct sigaction noting {};
    noting.sa_handler = [](int number) { caught[number] = 1; };
    for (const int number : kSignals) {
      sigaction(number, nullptr, &previous_[number]);
      if (previous_[number].sa_handler != SIG_IGN || number == SIGCONT)
        sigaction(number, &noting, nullptr);
    }
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() {
    for (const int number : kSignals) {
      sigaction(number, &previous_[number], nullptr);
      if (caught[number] != 0 && number != SIGCONT) static_cast<void>(raise(number));
      caught[number] = 0;
    }
    pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
  }

  // False if a signal came first.
  [[nodiscard]] bool wait_for_input(int terminal) const {
    if (terminal >= FD_SETSIZE) throw Error(ErrorCode::kSystem, "too many files are open");
    fd_set watched;
    FD_ZERO(&watched);
    FD_SET(terminal, &watched);
    if (pselect(terminal + 1, &watched, nullptr, nullptr, nullptr, &previous_mask_) > 0)
      return true;
    if (errno != EINTR) throw system_error("cannot read the terminal");
    return false;
  }

 private:
  // SIGCONT is among them because a shell turns the echo on while its job is stopped.
  static constexpr std::array kSignals{SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGALRM,
                                       SIGUSR1, SIGUSR2, SIGTSTP, SIGCONT};

  static inline volatile std::sig_atomic_t caught[NSIG];
  struct sigaction previous_[NSIG] {};
  sigset_t previous_mask_{};
};

// While it lives, the terminal gives whole lines, edited and otherwise just as they were typed.
class LineMode {
 public:
  LineMode(int terminal, Terminal::Echo echo) : terminal_(terminal) {
    if (tcgetattr(terminal, &found_) != 0) throw system_error("cannot use the terminal");
    termios modes = found_;
    modes.c_iflag = (modes.c_iflag & (IXON | IXOFF)) | ICRNL;
#ifdef IUTF8
    modes.c_iflag |= IUTF8;  // Backspace erases a whole character.
#endif
    modes.c_oflag |= OPOST | ONLCR;
    modes.c_lflag = ICANON | ISIG | IEXTEN | ECHONL;
    if (echo == Terminal::Echo::kShown) modes.c_lflag |= ECHO | ECHOE | ECHOK;
    if (tcsetattr(terminal, TCSANOW, &modes) != 0) throw system_error("cannot use the terminal");
  }
  LineMode(const LineMode&) = delete;
  LineMode& operator=(const LineMode&) = delete;
  ~LineMode() { tcsetattr(terminal_, TCSANOW, &found_); }

 private:
  int terminal_;
  termios found_{};
};

// Nothing if a signal came first.
std::optional<SecretBytes> read_line(int terminal, const DeferredSignals& signals) {
  SecretBytes line;
  while (signals.wait_for_input(terminal)) {
    if (read(terminal, &line.emplace_back(), 1) != 1)
      throw Error(ErrorCode::kCancelled, "cancelled; nothing was changed");
    if (line.back() != '\n') continue;
    line.pop_back();
    if (line.size() <= kMaxTypedBytes) return line;
    throw Error(ErrorCode::kOverLimit,
                "a typed answer has at most 4,094 bytes; give a longer one in a file");
  }
  tcflush(terminal, TCIFLUSH);  // Otherwise the shell would echo the half-typed secret.
  return std::nullopt;
}

}  // namespace

std::optional<std::string> terminal_at(const std::string& path) {
  // Opening a pipe to look at it could use it up.
  std::error_code error;
  if (path != "-" && !std::filesystem::is_character_file(path, error)) return std::nullopt;
  const Descriptor file(path == "-" ? dup(STDIN_FILENO)
                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  std::array<char, 256> name{};
  if (isatty(file.get()) == 0) return std::nullopt;
  if (tcgetsid(file.get()) == getsid(0)) return kOwnTerminal;
  if (ttyname_r(file.get(), name.data(), name.size()) != 0) return std::nullopt;
  return name.data();
}

std::optional<SecretBytes> Terminal::ask(const std::string& prompt, Echo echo,
                                         const std::optional<std::string>& device) {
  stop_progress();
  const Descriptor terminal(
      ::open(device.value_or(kOwnTerminal).c_str(), O_RDWR | O_CLOEXEC | O_NOCTTY));
  if (!terminal) return std::nullopt;
  wait_for_turn(terminal.get());
  // Prompt again each time that the program resumes after Ctrl-Z.
  while (true) {
    // A background job stops here until it is in the foreground. Otherwise it would save the
    // shell's terminal modes, and later restore the wrong ones.
    while (tcdrain(terminal.get()) != 0) {
      if (errno != EINTR) throw system_error("cannot use the terminal");
    }
    const DeferredSignals signals;
    const LineMode mode(terminal.get(), echo);
    // Discard what was typed before the prompt, since it was echoed. A script that names the
    // terminal types ahead on purpose, so its input is kept.
    if (echo == Echo::kHidden && !device) tcflush(terminal.get(), TCIFLUSH);
    storage::write_all(terminal.get(), bytes_of(escaped(prompt)), "the terminal");
    if (auto line = read_line(terminal.get(), signals)) return line;
  }
}

}  // namespace oneof::cli
