#include "cli/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/help.hpp"
#include "storage/files.hpp"

namespace oneof::cli {
namespace {

// Marks a word as a plain value. CLI11 would split "[a,b]", end a subcommand at "++", and lose
// what follows "--". No argument can hold this character itself.
constexpr char kLiteral = '\0';

// In the reverse order that CLI11 takes.
std::vector<std::string> marked(std::span<const std::string> words) {
  std::vector<std::string> result;
  bool options_ended = false;
  for (const std::string& word : words) {
    if (word == "--" && !std::exchange(options_ended, true)) continue;
    // `verify *` among files from strangers must not run a file's name as an option.
    if (!options_ended && word.starts_with('-') && word.size() > 1 && storage::exists(word)) {
      throw_usage(
          word +
          " is both an option and a file here; write ./ before file names, or put them after --");
    }
    const bool is_literal = options_ended || word.empty() || word == "++" || word.starts_with('[');
    result.push_back(is_literal ? kLiteral + word : word);
    // CLI11 would take the word after "--scope=" for its value, and "--json=true" for a flag.
    if (word.starts_with("--") && word.find('=') != std::string::npos) result.back() += kLiteral;
  }
  std::ranges::reverse(result);
  return result;
}

std::string unmarked(std::string word) {
  std::erase(word, kLiteral);
  return word;
}

// CLI11 only sorts the words. Counts and choices are checked below, in our own wording.
void declare(CLI::App& app, const Command& command, std::span<const std::string> words) {
  app.set_help_flag();
  app.allow_extras();
  app.require_subcommand(0, 1);
  for (const Option& option : options_of(command)) {
    CLI::Option* added = option.is_flag() ? app.add_flag(option.name)->disable_flag_override()
                                          : app.add_option(option.name);
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.repeats()) added->expected(option.is_positional() ? 0 : 1, -1)->allow_extra_args();
  }
  // Declaring commands that no word names would only cost time.
  for (const Command* child : command.children()) {
    if (std::ranges::count(words, child->name()) != 0)
      declare(*app.add_subcommand(child->name()), *child, words);
  }
}

void collect(const CLI::App& app, const Command& command, Invocation& invocation) {
  invocation.command = &command;
  for (const Option& option : options_of(command)) {
    for (const std::string& word : app.get_option(option.key())->results()) {
      invocation.arguments.add(option.key(), unmarked(word));
    }
  }
  if (app.remaining_size() != 0)
    throw_usage(unexpected_word(command, unmarked(app.remaining()[0])));
  for (const CLI::App* chosen : app.get_subcommands()) {
    for (const Command* child : command.children()) {
      if (child->name() == chosen->get_name()) collect(*chosen, *child, invocation);
    }
  }
}

void check_complete(const Command& command, const Arguments& arguments) {
  const std::string see = "; see `" + command.full_name() + " --help`";
  if (command.run == nullptr) throw_usage("a command is missing" + see);
  for (const Option& option : options_of(command)) {
    const std::vector<std::string> values = arguments.all(option.key());
    const std::vector<std::string> choices = option.choices();
    if (values.empty() && option.is_required()) throw_usage(option.key() + " is missing" + see);
    if (values.size() > 1 && !option.repeats() && !option.is_flag()) {
      throw_usage(option.key() + " is given twice");
    }
    if (!values.empty() && !choices.empty() && std::ranges::count(choices, values[0]) == 0) {
      throw_usage(option.key() + " takes " + option.value);
    }
  }
  const auto is_output = [](const Option& option) { return option.key() == "--output"; };
  if (arguments.has("--output") && std::ranges::none_of(command.options, is_output)) {
    throw_usage("`" + command.full_name() + "` takes no -o" + see);
  }
}

}  // namespace

Invocation parse_command_line(std::span<const std::string> words) {
  const Command& root = all_commands().front();
  CLI::App app;
  declare(app, root, words);
  try {
    app.parse(marked(words));
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string message = error.what();
    const std::size_t colon = message.find(':');
    throw_usage(colon == std::string::npos ? message : message.substr(0, colon) + " needs a value");
  } catch (const CLI::ParseError& error) {
    throw_usage(error.what());
  }
  Invocation invocation;
  collect(app, root, invocation);
  if (!invocation.arguments.has("--help") && !invocation.arguments.has("--version")) {
    check_complete(*invocation.command, invocation.arguments);
  }
  return invocation;
}

}  // namespace oneof::cli
