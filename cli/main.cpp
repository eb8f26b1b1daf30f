#include <fmt/ranges.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "api/circuits.hpp"
#include "cli/common/help.hpp"
#include "cli/common/parser.hpp"
#include "cli/common/session.hpp"
#include "core/base/header.hpp"
#include "core/base/platform.hpp"
#include "storage/disk.hpp"

namespace oneof::cli {
namespace {

void protect_process() {
  // A closed standard stream must fail when used, not pass its number on to the wallet.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0 &&
        ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream) {
      throw system_error("cannot open /dev/null");
    }
  }
  // No core dump, and no debugger of the same user: either would see secrets.
  const rlimit no_core{0, 0};
  if (setrlimit(RLIMIT_CORE, &no_core) != 0 || !platform::forbid_debuggers()) {
    throw system_error("cannot turn core dumps off");
  }
  // A write that fails must come back as an error, so that its temporary file is removed.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

void report_version(Report& report) {
  const std::string kernels = kernels_in_use();
  report["version"] = ONEOF_VERSION;
  report["format_version"] = kFormatVersion;
  Words suites;
  for (const SuiteRow& row : kSuites) suites.emplace_back(row.name);
  report["suite"] = suites.front();
  report["suites"] = suites;
  report["kernels"] = kernels;
  report.say("oneof " ONEOF_VERSION);
  report.say(fmt::format("format version {}", kFormatVersion));
  report.say("kernels: " + kernels);
  report.say(fmt::format("suites: {}", fmt::join(suites, ", ")));
}

void dispatch(const Invocation& invocation, Report& report, Terminal& terminal,
              std::optional<Session>& session) {
  protect_process();
  if (invocation.mistake) throw_usage(*invocation.mistake);
  if (invocation.wants_help) return report.print("help", help_text(*invocation.command));
  if (invocation.wants_version) return report_version(report);
  session.emplace(fill(global_bindings(), invocation.typed), report, terminal);
  invocation.command->run(*session, invocation.typed);
}

int run(Words words) {
  platform::prepare_heap();
  if (words.empty() || words[0] == "help") {
    words.emplace_back("--help");
    if (words[0] == "help") words.erase(words.begin());
  }
  const Invocation invocation = parse_command_line(words);
  Terminal terminal;
  Report report(terminal, invocation.wants_json);
  std::optional<Session> session;
  try {
    dispatch(invocation, report, terminal, session);
  } catch (const Error& error) {
    report.fail(failure_of(error));
  } catch (const std::bad_alloc&) {
    report.fail(failure_of(Error(ErrorCode::kSystem, "there is not enough memory")));
  } catch (const std::exception& error) {
    report.fail(failure_of(Error(ErrorCode::kSystem, error.what())));
  }
  const bool has_changed_wallet = session && session->has_changed_wallet();
  // The wallet closes and the secrets go before the report, which may wait for its reader.
  session.reset();
  if (const auto failure = storage::take_sync_failure()) report.warn(*failure);
  const int status = report.finish();
  if (status != 0 && has_changed_wallet)
    terminal.note("note: the wallet was changed before this failure");
  return status;
}

}  // namespace
}  // namespace oneof::cli

int main(int argc, char** argv) try {
  return oneof::cli::run({argv + std::min(argc, 1), argv + argc});
} catch (...) {
  static_cast<void>(std::fputs("error: there is not enough memory\n", stderr));
  return oneof::cli::kExitSystem;
}
