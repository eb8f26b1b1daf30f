// Commands are described as data, from which come the parser, --help, the manual pages and the
// shell completions.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace oneof::cli {

class Session;

enum class Count : std::uint8_t { kOptional, kOne, kAny, kSome };

struct Option {
  std::string name;   // "--ring", "-o,--output", or "FILE" for a positional argument.
  std::string value;  // Empty for a flag or a positional argument; "a|b" lists the choices.
  std::string help;
  Count count = Count::kOptional;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_flag() const { return !is_positional() && value.empty(); }
  [[nodiscard]] bool is_required() const { return count == Count::kOne || count == Count::kSome; }
  [[nodiscard]] bool repeats() const { return count == Count::kAny || count == Count::kSome; }
  // The long name, by which Arguments knows it.
  [[nodiscard]] std::string key() const { return name.substr(name.find(',') + 1); }
  [[nodiscard]] std::vector<std::string> spellings() const;
  [[nodiscard]] std::vector<std::string> choices() const;
};

struct Command {
  std::string path;  // "sign" or "key new". The empty path is oneof itself.
  std::string summary;
  std::string example;
  std::vector<Option> options;
  void (*run)(Session&) = nullptr;  // None for a family of commands.

  [[nodiscard]] std::string name() const { return path.substr(path.find(' ') + 1); }
  [[nodiscard]] std::string full_name() const { return path.empty() ? "oneof" : "oneof " + path; }
  [[nodiscard]] std::vector<const Command*> children() const;
};

using Commands = std::vector<Command>;

// oneof itself comes first, and a family before its commands.
const Commands& all_commands();
const std::vector<Option>& global_options();

Commands wallet_commands();
Commands key_commands();
Commands ring_commands();
Commands signing_commands();
Commands verifying_commands();
Commands file_commands();
Commands group_commands();
Commands manager_commands();
Commands circuit_commands();
Commands live_commands();

Option output_option(const std::string& help, Count count = Count::kOptional);
Option format_option(const std::string& fallback, const std::string& choices = "armor|binary|json");

// What the user typed, by Option::key().
class Arguments {
 public:
  void add(const std::string& key, const std::string& value) { values_[key].push_back(value); }

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  [[nodiscard]] const std::string& operator[](const std::string& key) const {
    return values_.at(key).back();
  }
  [[nodiscard]] std::optional<std::string> optional(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> all(const std::string& key) const;
  [[nodiscard]] std::optional<std::uint32_t> number(const std::string& key, std::uint32_t min,
                                                    std::uint32_t max) const;

  // The one of `keys` that was given.
  [[nodiscard]] std::string one_of(const std::vector<std::string>& keys) const;
  // Throws if `key` was given without `needed`.
  void only_with(const std::string& key, const std::string& needed) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

[[noreturn]] void throw_usage(const std::string& message);

}  // namespace oneof::cli
