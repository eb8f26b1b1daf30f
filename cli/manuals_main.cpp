// Build step: writes the manual pages and the shell completions from the table of commands.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "cli/common/help.hpp"

namespace oneof::cli {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string page_name(const Command& command) { return replaced(command.full_name(), " ", "-"); }

std::string roff(const std::string& text) {
  return "\\&" + replaced(replaced(replaced(text, "-", "\\-"), "'", "\\(aq"), "`", "\\(ga");
}

std::string manual_page(const Command& command) {
  std::string page = fmt::format(".TH {0} 1 \"\" \"oneof " ONEOF_VERSION
                                 "\"\n.SH NAME\n{0} \\- {1}\n.SH SYNOPSIS\n.B {2}\n{3}\n",
                                 page_name(command), roff(command.summary), command.full_name(),
                                 roff(synopsis(command)));
  if (command.run == nullptr) page += ".SH COMMANDS\n";
  for (const Section& section : sections_of(command)) {
    if (command.path.empty()) page += fmt::format(".SS {}\n", section.heading);
    for (const Command* child : section.commands)
      page += fmt::format(".TP\n.BR {} (1)\n{}\n", page_name(*child), roff(child->summary));
  }
  page += ".SH OPTIONS\n";
  for (const Option& option : options_of(command)) {
    page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(synopsis(option)), roff(option.help));
  }
  return page +
         ".SH EXIT STATUS\n.TP\n0\nDone, or valid.\n.TP\n1\nWell formed, but not valid.\n"
         ".TP\n2\nWrong usage.\n.TP\n3\nAn input is missing, malformed or over a limit.\n"
         ".TP\n4\nThe wallet or the system failed.\n.SH EXAMPLE\n.nf\n" +
         roff(command.example) + "\n.fi\n";
}

// The shells differ in syntax only. Each script finds the command among the words so far, and
// offers the choices of the option before the cursor, or else options, commands or files.
struct Shell {
  const char* path;
  const char* script;  // Takes the known commands, the choices, and the words of each command.
  const char* choice_case;
  const char* command_case;
};

constexpr std::array<Shell, 3> kShells{{
    {"bash/oneof", R"sh(_oneof() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} command=oneof word words= options=
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case " {0} " in *" $command-$word "*) command=$command-$word ;; esac
  done
  case $command in
{2}  esac
  case "$command ${{COMP_WORDS[COMP_CWORD-1]}}" in
{1}  esac
  [[ $current == -* ]] && words=$options
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _oneof oneof
)sh",
     "    '{} {}') words='{}' ;;\n", "    {}) words='{}' options='{}' ;;\n"},
    {"zsh/_oneof", R"sh(#compdef oneof
local command=oneof word offers= flags=
for word in "${{(@)words[2,CURRENT-1]}}"; do
  case " {0} " in *" $command-$word "*) command=$command-$word ;; esac
done
case $command in
{2}esac
case "$command ${{words[CURRENT-1]}}" in
{1}esac
[[ ${{words[CURRENT]}} == -* ]] && offers=$flags
if [[ -n $offers ]]; then compadd -- ${{=offers}}; else _files; fi
)sh",
     "  '{} {}') offers='{}' ;;\n", "  {}) offers='{}' flags='{}' ;;\n"},
    {"fish/oneof.fish", R"sh(function __oneof_offers
  set -l typed (commandline -opc)
  set -l command oneof
  set -l offers
  set -l options
  for word in $typed[2..]
    contains -- $command-$word {0}; and set command $command-$word
  end
  switch $command
{2}  end
  switch "$command $typed[-1]"
{1}  end
  string match -q -- '-*' (commandline -ct); and set offers $options
  set -q offers[1]; and printf '%s\n' $offers; or __fish_complete_path (commandline -ct)
end
complete -c oneof -f -a '(__oneof_offers)'
)sh",
     "    case '{} {}'\n      set offers {}\n",
     "    case {}\n      set offers {}\n      set options {}\n"},
}};

std::string completion_script(const Shell& shell) {
  std::vector<std::string> known;
  std::string choice_cases;
  std::string command_cases;
  for (const Command& command : all_commands()) {
    known.push_back(page_name(command));
    std::vector<std::string> children;
    std::vector<std::string> options;
    for (const Command* child : command.children()) children.push_back(child->name());
    for (const Option& option : options_of(command)) {
      if (option.is_positional()) continue;
      for (const std::string& spelling : option.spellings()) options.push_back(spelling);
      if (option.choices().empty()) continue;
      choice_cases += fmt::format(fmt::runtime(shell.choice_case), known.back(), option.key(),
                                  fmt::join(option.choices(), " "));
    }
    command_cases += fmt::format(fmt::runtime(shell.command_case), known.back(),
                                 fmt::join(children, " "), fmt::join(options, " "));
  }
  return fmt::format(fmt::runtime(shell.script), fmt::join(known, " "), choice_cases,
                     command_cases);
}

void save(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(path);
  out << text;
  out.close();
}

}  // namespace
}  // namespace oneof::cli

int main(int argc, char** argv) try {
  using namespace oneof::cli;
  if (argc != 2) throw std::runtime_error("usage: oneof_manuals FOLDER");
  const std::filesystem::path folder = argv[1];
  for (const Command& command : all_commands()) {
    save(folder / "man1" / (page_name(command) + ".1"), manual_page(command));
  }
  for (const Shell& shell : kShells) save(folder / shell.path, completion_script(shell));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
