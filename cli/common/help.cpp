#include "cli/common/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace oneof::cli {
namespace {

std::string help_row(const std::string& term, const std::string& meaning) {
  constexpr std::size_t kIndent = 28;
  constexpr std::size_t kWidth = 80 - kIndent;
  std::string text = "  " + term;
  text += text.size() + 2 > kIndent ? "\n" + std::string(kIndent, ' ')
                                    : std::string(kIndent - text.size(), ' ');
  std::string_view rest = meaning;
  while (rest.size() > kWidth && rest.rfind(' ', kWidth) != std::string_view::npos) {
    const std::size_t end = rest.rfind(' ', kWidth);
    text += fmt::format("{}\n{:{}}", rest.substr(0, end), "", kIndent);
    rest.remove_prefix(end + 1);
  }
  return text + std::string(rest) + "\n";
}

// The Levenshtein distance.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replace = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replace, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

bool are_synonyms(const std::string& first, const std::string& second) {
  const auto both_in = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, first) != 0 && std::ranges::count(words, second) != 0;
  };
  return both_in({"new", "create", "generate"}) || both_in({"remove", "delete", "rm"}) ||
         both_in({"list", "ls"});
}

}  // namespace

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  for (const Option& global : options_in(global_bindings())) {
    if (std::ranges::count(options, global.key(), &Option::key) == 0) options.push_back(global);
  }
  return options;
}

std::string synopsis(const Option& option) {
  std::string text = fmt::format("{}", fmt::join(option.spellings(), ", "));
  if (!option.value.empty()) text += " " + option.value;
  return option.repeats() && option.count != Count::kAnyByOne ? text + "..." : text;
}

std::string synopsis(const Command& command) {
  std::string text = command.run == nullptr ? "COMMAND " : "";
  for (const Option& option : command.options) {
    if (option.is_positional()) {
      text += option.is_required() ? synopsis(option) + " " : "[" + synopsis(option) + "] ";
    } else if (option.is_required()) {
      text += option.spellings().front() + " " + option.value + " ";
    }
  }
  return text + "[OPTIONS]";
}

std::vector<Section> sections_of(const Command& command) {
  std::vector<Section> sections;
  for (const Command* child : command.children()) {
    const std::string_view heading = command.path.empty() ? child->job : "Commands";
    if (sections.empty() || sections.back().heading != heading) sections.push_back({heading, {}});
    sections.back().commands.push_back(child);
  }
  return sections;
}

std::string help_text(const Command& command) {
  std::string text =
      fmt::format("{}\n\nUsage: {} {}\n", command.summary, command.full_name(), synopsis(command));
  for (const Section& section : sections_of(command)) {
    text += fmt::format("\n{}:\n", section.heading);
    for (const Command* child : section.commands) text += help_row(child->name(), child->summary);
  }
  std::string everyday;
  std::string others;
  std::string globals;
  const std::vector<Option> options = options_of(command);
  for (std::size_t i = 0; i < options.size(); ++i) {
    const bool is_everyday = command.everyday.empty() || options[i].is_positional() ||
                             std::ranges::count(command.everyday, options[i].key()) != 0;
    std::string& own = is_everyday ? everyday : others;
    (i < command.options.size() ? own : globals) += help_row(synopsis(options[i]), options[i].help);
  }
  if (!everyday.empty()) text += "\nOptions:\n" + everyday;
  if (!others.empty()) text += "\nOptions for special cases:\n" + others;
  text += "\nOptions of every command:\n" + globals;
  return text + "\nExample:\n  " + command.example + "\n";
}

std::string unexpected_word(const Command& command, const std::string& word) {
  const std::string see = "see `" + command.full_name() + " --help`";
  const bool is_option = word.starts_with('-') && word.size() > 1;
  // The word is not repeated: it may be a secret that was typed in the wrong place.
  if (!is_option && command.run != nullptr) return "there are too many arguments; " + see;

  const std::string typed = word.substr(0, std::min<std::size_t>(word.find('='), 24));
  std::string nearest;
  std::size_t distance = std::min<std::size_t>(3, typed.size());
  const auto consider = [&](const std::string& candidate, const std::string& suggestion) {
    std::size_t found = candidate.starts_with(typed) ? 1 : edit_distance(typed, candidate);
    if (std::ranges::is_permutation(typed, candidate)) found = 0;  // Swapped letters.
    if (found >= distance) return;
    distance = found;
    nearest = suggestion;
  };
  if (is_option) {
    for (const Option& option : options_of(command)) consider(option.key(), option.key());
  } else {
    for (const Command* child : command.children()) {
      consider(are_synonyms(typed, child->name()) ? typed : child->name(), child->full_name());
    }
    for (const Command& other : all_commands()) {
      if (other.name() == typed) consider(typed, other.full_name());
    }
  }
  return fmt::format("unknown {} '{}'; {}", is_option ? "option" : "command", typed,
                     nearest.empty() ? see : "did you mean `" + nearest + "`?");
}

}  // namespace oneof::cli
