// Looking at files, and turning them into another form.
#include "api/files.hpp"
#include "api/rings.hpp"
#include "cli/common/session.hpp"

namespace oneof::cli {
namespace {

struct Inspect {
  std::string file;
};

struct Export : Inspect {
  Encoding format = Encoding::kJson;
  std::optional<std::string> output;
};

void say_fields(Report& report, const Json& object, const std::string& prefix) {
  for (const auto& [name, value] : object.items()) {
    if (value.is_object()) {
      say_fields(report, value, prefix + name + ".");
    } else {
      report.say(prefix + name + ": " +
                 (value.is_string() ? value.get<std::string>() : value.dump()));
    }
  }
}

// A ring file in text form counts as a file of ours.
SecretBytes read_any(Session& session, const std::string& path) {
  SecretBytes file = storage::read_file(session.input(path));
  session.terminal.working_on("Reading");
  const Warn warn = [&](const std::string& line) { session.report.warn(path + ": " + line); };
  return storage::naming_file(path, [&] {
    warn_of_keys_beside_armor(file, warn);
    return binary_or_ring_of(std::move(file), warn, session.options);
  });
}

// As the other commands name them, beside the file's own fields.
void add_common_fields(Report& report, const Json& fields) {
  if (fields.contains("ring")) {
    report["ring_id"] = fields["ring"]["id"];
    report["members"] = fields["ring"]["members"];
  }
  if (fields.contains("roster_number")) report["roster"] = fields["roster_number"];
  if (fields.contains("roster")) {
    report["roster_id"] = fields["roster"]["id"];
    report["members"] = fields["roster"]["members"];
    report["roster"] = fields["roster"]["number"];
  }
}

void inspect_file(Session& session, const Inspect& arguments) {
  const std::string& path = arguments.file;
  const SecretBytes binary = read_any(session, path);
  Json fields = storage::naming_file(path, [&] { return outline_of(binary); });
  // The file around an attached signature has no proof, and so no suite of its own.
  if (fields.contains("signature")) fields["suite"] = fields["signature"]["suite"];
  fields["bytes"] = binary.size();
  session.report.say(
      fmt::format("It claims to be a {}. Nothing was verified.", kind_of(binary).description));
  say_fields(session.report, fields, "");
  session.report.add_fields(fields);
  add_common_fields(session.report, fields.value("signature", fields));
  session.report["verified"] = false;
}

void export_file(Session& session, const Export& arguments) {
  const std::string& path = arguments.file;
  const SecretBytes binary = read_any(session, path);
  const storage::Output output = session.output(arguments.output.value_or("-"));
  storage::naming_file(path, [&] { check_public_file(binary); });
  session.write(output, in_encoding(binary, arguments.format));
  session.report["kind"] = kind_of(binary).name;
  session.report["path"] = output.path();
  if (output.path() != "-") session.report.say("Wrote " + output.path() + ".");
}

}  // namespace

Commands file_commands() {
  return {
      command("inspect", "Show what a file of oneof claims, without verifying it",
              "oneof inspect memo.pdf.oneof",
              {{&Inspect::file,
                {"FILE", "", "A signature, ring, group file or any other file of oneof"}}},
              inspect_file),
      command("export", "Write a signature or another public file in another format",
              "oneof export memo.pdf.oneof -o memo.json",
              {{&Export::file, {"FILE", "", "The file, in any format"}},
               format_option(&Export::format, "json"),
               {&Export::output, output_option("The new file (default: -)")}},
              export_file),
  };
}

}  // namespace oneof::cli
