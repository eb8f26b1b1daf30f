// Commands are described as data, from which come the parser, --help, the manual pages and the
// shell completions.
#pragma once

#include "cli/common/option.hpp"
#include "oneof/encoding.hpp"
#include "oneof/suite.hpp"

namespace oneof::cli {

class Session;

struct Command {
  std::string path;  // "sign" or "key new". The empty path is oneof itself.
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::function<void(Session&, const Typed&)> run = nullptr;  // None for a family of commands.
  std::string_view job = {};  // The heading under which oneof's own help lists it.
  // If it has many options, the names of those that its help shows first.
  std::vector<std::string_view> everyday = {};

  [[nodiscard]] std::string name() const { return path.substr(path.find(' ') + 1); }
  [[nodiscard]] std::string full_name() const { return path.empty() ? "oneof" : "oneof " + path; }
  [[nodiscard]] std::vector<const Command*> children() const;
};

// A command whose `run` gets its options as the fields of `Arguments`.
template <class Arguments>
Command command(std::string path, std::string summary, std::string example,
                const std::type_identity_t<Bindings<Arguments>>& bindings,
                void (*run)(Session&, const Arguments&)) {
  return {std::move(path), std::move(summary), std::move(example), options_in(bindings),
          [bindings, run](Session& session, const Typed& typed) {
            run(session, fill(bindings, typed));
          }};
}

inline Command with_everyday(std::vector<std::string_view> options, Command command) {
  command.everyday = std::move(options);
  return command;
}

// One with no options of its own.
Command command(std::string path, std::string summary, std::string example, void (*run)(Session&));

using Commands = std::vector<Command>;

// oneof itself comes first, and a family before its commands.
const Commands& all_commands();

Commands wallet_commands();
Commands key_commands();
Commands ring_commands();
Commands publishing_commands();
Commands signing_commands();
Commands verifying_commands();
Commands pen_commands();
Commands poll_commands();
Commands voting_commands();
Commands bundle_commands();
Commands counting_commands();
Commands file_commands();
Commands group_commands();
Commands admission_commands();
Commands credential_commands();
Commands manager_commands();
Commands opening_commands();
Commands circuit_commands();
Commands live_commands();

// The options of every command.
struct Globals {
  std::optional<std::string> wallet;
  std::optional<std::string> passphrase_file;
  bool json = false;
  std::optional<std::uint32_t> threads;
  bool force = false;
  std::optional<std::string> output;  // A command that writes a file has this option of its own.
  bool help = false;
};

const Bindings<Globals>& global_bindings();

// An option of oneof itself, and not of its commands.
Option version_option();
Option output_option(const std::string& help);

struct WithSuite {
  std::optional<Suite> suite;
};

Bound<WithSuite> suite_option(const std::string& help);

struct WithFormat {
  Encoding format = Encoding::kArmor;
};

template <class Arguments>
Bound<Arguments> format_option(Encoding Arguments::*field, const std::string& usual) {
  return {field,
          {"--format", "armor|binary|json", "The file's format (default: " + usual + ")"},
          {Encoding::kArmor, Encoding::kBinary, Encoding::kJson}};
}

inline Bound<WithFormat> format_option() { return format_option(&WithFormat::format, "armor"); }

}  // namespace oneof::cli
