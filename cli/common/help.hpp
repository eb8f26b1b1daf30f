#pragma once

#include "cli/common/command.hpp"

namespace oneof::cli {

// Its own options, then the global ones that it does not describe itself.
std::vector<Option> options_of(const Command& command);

// "-o, --output PATH" or "FILE..."
std::string synopsis(const Option& option);
// What follows the command's name.
std::string synopsis(const Command& command);

struct Section {
  std::string_view heading;
  std::vector<const Command*> commands;
};
// The commands below it. Those of oneof itself are grouped by job.
std::vector<Section> sections_of(const Command& command);

std::string help_text(const Command& command);

// The error for a word that `command` does not take, with the nearest one that it does.
std::string unexpected_word(const Command& command, const std::string& word);

}  // namespace oneof::cli
