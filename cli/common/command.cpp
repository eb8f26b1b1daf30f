#include "cli/common/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/header.hpp"
#include "core/base/parallel.hpp"

namespace oneof::cli {

std::vector<const Command*> Command::children() const {
  std::vector<const Command*> found;
  for (const Command& other : all_commands()) {
    if (other.full_name() == full_name() + " " + other.name()) found.push_back(&other);
  }
  return found;
}

Command command(std::string path, std::string summary, std::string example, void (*run)(Session&)) {
  return {std::move(path),
          std::move(summary),
          std::move(example),
          {},
          [run](Session& session, const Typed& /*typed*/) { run(session); }};
}

const Commands& all_commands() {
  static const Commands commands = [] {
    Commands all{{"",
                  "Post-quantum ring and group signatures",
                  "oneof sign memo.pdf --ring staff.txt",
                  {version_option()}}};
    const auto add = [&all](std::string_view job, std::initializer_list<Commands (*)()> families) {
      for (const auto family : families) {
        for (Command& member : family()) all.emplace_back(std::move(member)).job = job;
      }
    };
    add("Sign and verify", {signing_commands, verifying_commands, file_commands});
    add("Keys and rings", {key_commands, ring_commands, publishing_commands});
    add("Pen names and polls",
        {pen_commands, poll_commands, voting_commands, bundle_commands, counting_commands});
    add("Groups", {group_commands, admission_commands, credential_commands, manager_commands,
                   opening_commands});
    add("Wallet", {wallet_commands});
    add("Other circuits, and live proofs", {circuit_commands, live_commands});
    return all;
  }();
  return commands;
}

const Bindings<Globals>& global_bindings() {
  static const Bindings<Globals> bindings{
      {&Globals::wallet,
       {"--wallet", "PATH",
        "The wallet (default: $ONEOF_WALLET, or oneof/wallet.db in $XDG_DATA_HOME or "
        "~/.local/share)"}},
      {&Globals::passphrase_file,
       {"--passphrase-file", "PATH",
        "Take the passphrase from its first line (default: $ONEOF_PASSPHRASE_FILE, or ask)"}},
      {&Globals::json, {"--json", "", "Print exactly one JSON object"}},
      {&Globals::threads,
       {"--threads", "N", "Use at most N threads (default: all cores)"},
       Range{1, kMaxThreads}},
      {&Globals::force, {"--force", "", "Replace an output file that exists"}},
      {&Globals::output, output_option("Where a command that writes a file puts it")},
      {&Globals::help, {"-h,--help", "", "Show help"}},
  };
  return bindings;
}

Option version_option() {
  return {"--version", "", "Show the release, the format version and the kernels in use"};
}

Bound<WithSuite> suite_option(const std::string& help) {
  Words words;
  std::vector<std::optional<Suite>> suites;
  for (const SuiteRow& row : kSuites) {
    words.emplace_back(row.word);
    suites.emplace_back(row.suite);
  }
  return {&WithSuite::suite, {"--suite", fmt::format("{}", fmt::join(words, "|")), help}, suites};
}

Option output_option(const std::string& help) {
  return {"-o,--output", "PATH", help + "; - is standard output"};
}

}  // namespace oneof::cli
