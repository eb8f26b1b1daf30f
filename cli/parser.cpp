#include "cli/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/help.hpp"
#include "storage/files.hpp"

namespace oneof::cli {
namespace {

bool looks_like_option(const std::string& word) {
  const std::size_t name = word.find_first_not_of('-');
  return (name == 1 || name == 2) && word[name] != ' ' && word[name] != '!' && word[name] != '\n' &&
         !(name == 1 && word[1] >= '0' && word[1] <= '9');
}

// Follows the words from oneof down to a command, and has CLI11 sort out the options at each
// level. It sees only the names of known options, and a number for every other word, since each of
// its releases gives some, such as "++", "[a,b]" or "--sign.scope", a meaning of its own.
class Parser {
 public:
  Invocation parse(const Words& words) && {
    const auto end_of_options = std::ranges::find(words, "--");
    if (end_of_options != words.end()) after_dashes_.assign(end_of_options + 1, words.end());
    enter(all_commands().front());
    std::for_each(words.begin(), end_of_options, [this](const std::string& word) { take(word); });
    take_last_value();
    assign_positionals(sort_options());

    invocation_.wants_json = invocation_.typed.contains("--json");
    invocation_.wants_help = invocation_.typed.contains("--help");
    invocation_.wants_version = invocation_.typed.contains(version_option().key());
    if (!invocation_.wants_help && !invocation_.wants_version) check_complete();
    return std::move(invocation_);
  }

 private:
  void refuse(std::string mistake) {
    if (!invocation_.mistake) invocation_.mistake = std::move(mistake);
  }

  void enter(const Command& command) {
    invocation_.command = &command;
    options_ = options_of(command);
    children_ = command.children();
  }

  void take(const std::string& word) {
    // `verify *` among files from strangers must not run a file's name as an option.
    if (word.starts_with('-') && word.size() > 1 && storage::exists(word)) {
      refuse(
          word +
          " is both an option and a file here; write ./ before file names, or put them after --");
    }
    if (std::exchange(awaits_value_, nullptr) != nullptr) return take_word(word);
    if (looks_like_option(word)) return take_option(word);
    for (const Command* child : children_) {
      if (child->name() != word) continue;
      for (const std::string& stray : sort_options()) refuse_word(stray);
      return enter(*child);
    }
    take_word(word);
  }

  void take_word(const std::string& word) {
    level_.push_back(std::to_string(words_.size()));
    words_.push_back(word);
  }

  void take_option(const std::string& word) {
    const bool is_long = word.starts_with("--");
    const std::string name = word.substr(0, is_long ? word.find('=') : 2);
    const auto option = std::ranges::find_if(options_, [&](const Option& known) {
      return std::ranges::count(known.spellings(), name) != 0;
    });
    if (option == options_.end()) return refuse_word(word);
    const std::string rest = word.substr(name.size());
    if (option->is_flag() && is_long && !rest.empty()) return refuse(name + " takes no value");
    level_.push_back(name);
    if (option->is_flag()) {
      if (!rest.empty()) take_option("-" + rest);
    } else if (rest.empty()) {
      awaits_value_ = &*option;
    } else {
      take_word(rest.substr(is_long ? 1 : 0));
    }
  }

  // As in `--reason -- -x`.
  void take_last_value() {
    if (awaits_value_ == nullptr) return;
    if (after_dashes_.empty()) {
      level_.pop_back();
      return refuse(awaits_value_->key() + " needs a value");
    }
    take_word(after_dashes_.front());
    after_dashes_.erase(after_dashes_.begin());
  }

  // Notes the options among this level's words, and returns the other words.
  Words sort_options() {
    constexpr int kMostValues = 1 << 20;
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::vector<std::pair<const Option*, const CLI::Option*>> declared;
    for (const Option& option : options_) {
      if (option.is_positional()) continue;
      CLI::Option* added =
          option.is_flag() ? app.add_flag(option.name) : app.add_option(option.name);
      // Counts and choices are checked later, in our own wording.
      added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
      if (option.repeats() && option.count != Count::kAnyByOne) added->expected(1, kMostValues);
      declared.emplace_back(&option, added);
    }
    app.parse(Words(level_.rbegin(), level_.rend()));
    level_.clear();
    const auto as_typed = [this](Words numbers) {
      for (std::string& word : numbers) word = words_.at(std::stoul(word));
      return numbers;
    };
    for (const auto& [known, option] : declared) {
      for (const std::string& word :
           known->is_flag() ? option->results() : as_typed(option->results()))
        invocation_.typed[known->key()].push_back(word);
    }
    return as_typed(app.remaining());
  }

  void assign_positionals(Words words) {
    words.insert(words.end(), after_dashes_.begin(), after_dashes_.end());
    auto option = options_.begin();
    for (const std::string& word : words) {
      option = std::find_if(option, options_.end(), std::mem_fn(&Option::is_positional));
      if (option == options_.end()) return refuse_word(word);
      invocation_.typed[option->key()].push_back(word);
      if (!option->repeats()) ++option;
    }
  }

  void refuse_word(const std::string& word) { refuse(unexpected_word(*invocation_.command, word)); }

  void check_complete() {
    const Command& command = *invocation_.command;
    const std::string see = "; see `" + command.full_name() + " --help`";
    if (command.run == nullptr) refuse("a command is missing" + see);
    for (const Option& option : options_) {
      const auto found = invocation_.typed.find(option.key());
      if (found == invocation_.typed.end()) {
        if (option.is_required()) refuse(option.key() + " is missing" + see);
        continue;
      }
      const Words& values = found->second;
      const Words choices = option.choices();
      if (values.size() > 1 && !option.repeats() && !option.is_flag()) {
        refuse(option.key() + " is given twice");
      }
      if (!choices.empty() && std::ranges::count(choices, values[0]) == 0) {
        refuse(option.key() + " takes " + option.value);
      }
    }
    if (invocation_.typed.contains("--output") &&
        std::ranges::count(command.options, "--output", &Option::key) == 0) {
      refuse("`" + command.full_name() + "` takes no -o" + see);
    }
  }

  Invocation invocation_;
  std::vector<Option> options_;  // Of the command so far.
  std::vector<const Command*> children_;
  Words level_;  // The words since its name.
  Words words_;  // What the numbers among them stand for.
  Words after_dashes_;
  const Option* awaits_value_ = nullptr;
};

}  // namespace

Invocation parse_command_line(const Words& words) { return Parser().parse(words); }

}  // namespace oneof::cli
