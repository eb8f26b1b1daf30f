#include "cli/common/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/common/help.hpp"
#include "storage/files.hpp"

namespace oneof::cli {
namespace {

void refuse(Invocation& invocation, std::string mistake) {
  if (!invocation.mistake) invocation.mistake = std::move(mistake);
}

// CLI11 would take the next word for the value of `--scope=`, so that becomes two words.
Words with_empty_values_apart(const Words& words, const std::vector<Option>& options) {
  const auto takes_value = [&](const std::string& word) {
    return std::ranges::any_of(options, [&](const Option& option) {
      return !option.value.empty() && std::ranges::count(option.spellings(), word) != 0;
    });
  };
  Words apart;
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.size() - 1);
    if (word.ends_with('=') && takes_value(name) && (apart.empty() || !takes_value(apart.back()))) {
      apart.insert(apart.end(), {name, ""});
    } else {
      apart.push_back(word);
    }
  }
  return apart;
}

// Newer CLI11 splits `[a,b]` and unescapes `[[aabb]]`. No argument can hold a NUL, so one at the
// end hides the bracket.
std::string shielded(const std::string& word) { return word.ends_with(']') ? word + '\0' : word; }

std::string unshielded(const std::string& word) { return word.substr(0, word.find('\0')); }

// Has CLI11 take the options of the command so far from `words`, and returns the other words. With
// `stops_at_command`, it takes only those before the first other word.
Words take_options(Invocation& invocation, const Words& words, bool stops_at_command) {
  constexpr int kMostValues = 1 << 20;
  CLI::App app;
  app.set_help_flag();
  app.allow_extras()->prefix_command(stops_at_command);
  const std::vector<Option> options = options_of(*invocation.command);
  std::vector<std::pair<const Option*, const CLI::Option*>> declared;
  for (const Option& option : options) {
    if (option.is_positional()) continue;
    CLI::Option* added = option.is_flag() ? app.add_flag(option.name) : app.add_option(option.name);
    // Counts and choices are checked later, in our own wording.
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.repeats() && option.count != Count::kAnyByOne) added->expected(1, kMostValues);
    declared.emplace_back(&option, added);
  }
  try {
    Words apart = with_empty_values_apart(words, options);
    std::ranges::transform(apart, apart.begin(), shielded);
    app.parse(Words(apart.rbegin(), apart.rend()));
  } catch (const CLI::ArgumentMismatch&) {
    refuse(invocation, words.back() + " needs a value");
  }
  for (const auto& [known, option] : declared) {
    for (const std::string& value : option->results()) {
      if (known->is_flag() && value != "true") refuse(invocation, known->key() + " takes no value");
      invocation.typed[known->key()].push_back(unshielded(value));
    }
  }
  Words others = app.remaining();
  std::ranges::transform(others, others.begin(), unshielded);
  return others;
}

// Goes from oneof itself down to the command that the words name, and returns its other words.
Words find_command(Invocation& invocation, Words words) {
  while (invocation.command->run == nullptr) {
    words = take_options(invocation, words, true);
    const std::vector<const Command*> children = invocation.command->children();
    const auto child =
        words.empty() ? children.end() : std::ranges::find(children, words[0], &Command::name);
    if (child == children.end()) break;
    invocation.command = *child;
    words.erase(words.begin());
  }
  return take_options(invocation, words, false);
}

void assign_positionals(Invocation& invocation, const Words& words) {
  const std::vector<Option>& options = invocation.command->options;
  auto option = options.begin();
  for (const std::string& word : words) {
    option = std::find_if(option, options.end(), std::mem_fn(&Option::is_positional));
    if (option == options.end())
      return refuse(invocation, unexpected_word(*invocation.command, word));
    invocation.typed[option->key()].push_back(word);
    if (!option->repeats()) ++option;
  }
}

void check_complete(Invocation& invocation) {
  const Command& command = *invocation.command;
  const std::string see = "; see `" + command.full_name() + " --help`";
  if (command.run == nullptr) refuse(invocation, "a command is missing" + see);
  for (const Option& option : options_of(command)) {
    const auto found = invocation.typed.find(option.key());
    if (found == invocation.typed.end()) {
      if (option.is_required()) refuse(invocation, option.key() + " is missing" + see);
      continue;
    }
    const Words& values = found->second;
    const Words choices = option.choices();
    if (values.size() > 1 && !option.repeats() && !option.is_flag())
      refuse(invocation, option.key() + " is given twice");
    if (!choices.empty() && std::ranges::count(choices, values[0]) == 0)
      refuse(invocation, option.key() + " takes " + option.value);
  }
  if (invocation.typed.contains("--output") &&
      std::ranges::count(command.options, "--output", &Option::key) == 0) {
    refuse(invocation,
           "`" + command.full_name() + "` takes no -o; to save what it prints, add > FILE");
  }
}

}  // namespace

Invocation parse_command_line(const Words& words) {
  Invocation invocation;
  invocation.command = &all_commands().front();
  const auto dashes = std::ranges::find(words, "--");
  const Words before_dashes(words.begin(), dashes);
  for (const std::string& word : before_dashes) {
    // In `verify *`, a file that a stranger named like an option must not act as that option.
    if (word.starts_with('-') && word.size() > 1 && storage::exists(word)) {
      refuse(invocation, word +
                             " is both an option and a file here; write ./ before file names, or "
                             "put them after --");
    }
  }
  Words positionals = find_command(invocation, before_dashes);
  for (const std::string& word : positionals) {
    // A negative number is no option, and neither is pasted armor.
    const bool is_option = word.size() > 1 && word[0] == '-' && (word[1] < '0' || word[1] > '9') &&
                           !word.starts_with("---");
    if (is_option || invocation.command->run == nullptr)
      refuse(invocation, unexpected_word(*invocation.command, word));
  }
  if (dashes != words.end()) positionals.insert(positionals.end(), dashes + 1, words.end());
  assign_positionals(invocation, positionals);

  invocation.wants_json = invocation.typed.contains("--json");
  invocation.wants_help = invocation.typed.contains("--help");
  invocation.wants_version = invocation.typed.contains(version_option().key());
  if (!invocation.wants_help && !invocation.wants_version) check_complete(invocation);
  return invocation;
}

}  // namespace oneof::cli
