#pragma once

#include "cli/common/command.hpp"

namespace oneof::cli {

struct Invocation {
  const Command* command = nullptr;
  Typed typed;
  // These are set even after a mistake, so that the mistake can be reported as JSON.
  bool wants_json = false;
  bool wants_help = false;
  bool wants_version = false;
  // The first wrong usage. With --help or --version, the command may be incomplete.
  std::optional<std::string> mistake;
};

Invocation parse_command_line(const Words& words);

}  // namespace oneof::cli
