#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "oneof/error.hpp"

namespace oneof::cli {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

}  // namespace

std::vector<std::string> Option::spellings() const { return split(name, ','); }

std::vector<std::string> Option::choices() const {
  return value.find('|') == std::string::npos ? std::vector<std::string>() : split(value, '|');
}

std::vector<const Command*> Command::children() const {
  std::vector<const Command*> found;
  for (const Command& other : all_commands()) {
    if (other.full_name() == full_name() + " " + other.name()) found.push_back(&other);
  }
  return found;
}

const Commands& all_commands() {
  static const Commands commands = [] {
    Commands all{
        {"",
         "Post-quantum ring and group signatures",
         "oneof sign memo.pdf --ring staff.txt",
         {{"--version", "", "Show the release, the format version and the kernels in use"}}}};
    for (const auto family :
         {wallet_commands, key_commands, ring_commands, signing_commands, verifying_commands,
          file_commands, group_commands, manager_commands, circuit_commands, live_commands}) {
      for (Command& command : family()) all.push_back(std::move(command));
    }
    return all;
  }();
  return commands;
}

const std::vector<Option>& global_options() {
  static const std::vector<Option> options{
      {"--wallet", "PATH",
       "The wallet (default: $ONEOF_WALLET, or $XDG_DATA_HOME/oneof/wallet.db)"},
      {"--passphrase-file", "PATH",
       "Take the passphrase from its first line (default: $ONEOF_PASSPHRASE_FILE, or ask)"},
      {"--json", "", "Print exactly one JSON object"},
      {"--threads", "N", "Use at most N threads (default: all cores)"},
      {"--force", "", "Replace an output file that exists"},
      {"-o,--output", "PATH", "Where a command that writes a file puts it; - is standard output"},
      {"-h,--help", "", "Show help"},
  };
  return options;
}

Option output_option(const std::string& help, Count count) {
  return {"-o,--output", "PATH", help + "; - is standard output", count};
}

Option format_option(const std::string& fallback, const std::string& choices) {
  return {"--format", choices, "The form of the file (default: " + fallback + ")"};
}

std::optional<std::string> Arguments::optional(const std::string& key) const {
  return has(key) ? std::optional((*this)[key]) : std::nullopt;
}

std::vector<std::string> Arguments::all(const std::string& key) const {
  return has(key) ? values_.at(key) : std::vector<std::string>();
}

// Not through CLI11, which reads "-1" and "010" into unsigned options.
std::optional<std::uint32_t> Arguments::number(const std::string& key, std::uint32_t min,
                                               std::uint32_t max) const {
  if (!has(key)) return std::nullopt;
  const std::string& text = (*this)[key];
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < min || number > max) {
    throw_usage(fmt::format("{} takes a number from {} to {}", key, min, max));
  }
  return number;
}

std::string Arguments::one_of(const std::vector<std::string>& keys) const {
  const auto given = [this](const std::string& key) { return has(key); };
  if (std::ranges::count_if(keys, given) != 1) {
    throw_usage(fmt::format("give exactly one of {}", fmt::join(keys, ", ")));
  }
  return *std::ranges::find_if(keys, given);
}

void Arguments::only_with(const std::string& key, const std::string& needed) const {
  if (has(key) && !has(needed)) throw_usage(key + " goes only with " + needed);
}

void throw_usage(const std::string& message) { throw Error(ErrorCode::kUsage, message); }

}  // namespace oneof::cli
