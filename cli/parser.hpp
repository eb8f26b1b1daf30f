#pragma once

#include <span>

#include "cli/command.hpp"

namespace oneof::cli {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
};

// Throws a usage error. With --help or --version, the command may be incomplete.
Invocation parse_command_line(std::span<const std::string> words);

}  // namespace oneof::cli
