// Looking at files, and turning them into another form.
#include "cli/session.hpp"
#include "storage/json_form.hpp"
#include "storage/ring_file.hpp"

namespace oneof::cli {
namespace {

void say_fields(Report& report, const Json& object, const std::string& prefix) {
  for (const auto& [name, value] : object.items()) {
    if (value.is_object()) {
      say_fields(report, value, name + ".");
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
  return storage::naming_file(path, [&] {
    if (!storage::is_ring_text(file)) return storage::to_binary(std::move(file));
    storage::KeyList members = storage::parse_ring_file(
        std::move(file), [&](const std::string& line) { session.report.warn(path + ": " + line); });
    members.names.assign(members.keys.size(), "");
    const ring::Summary summary = ring::Ring(members.keys, session.compute).summary();
    const Bytes binary = storage::KeyRingFile{summary, std::move(members)}.encode();
    return SecretBytes(binary.begin(), binary.end());
  });
}

// As the other commands name them, beside the file's own fields.
void add_common_fields(Report& report, const Json& fields) {
  if (fields.contains("ring")) {
    report["ring_id"] = fields["ring"]["id"];
    report["members"] = fields["ring"]["members"];
  }
  if (fields.contains("roster")) {
    report["roster_id"] = fields["roster"]["id"];
    report["members"] = fields["roster"]["members"];
    report["roster"] = fields["roster"]["number"];
  }
}

void inspect_file(Session& session) {
  const std::string& path = session.arguments["FILE"];
  const SecretBytes binary = read_any(session, path);
  Json fields = storage::naming_file(path, [&] {
    if (!storage::holds_secrets(binary)) return storage::to_json(binary, storage::Detail::kHeader);
    return Json{{"kind", name_of(storage::kind_of(binary))},
                {"encrypted", storage::is_encrypted(binary)}};
  });
  fields["bytes"] = binary.size();
  session.report.say(fmt::format("It claims to be a {}. Nothing was verified.",
                                 description_of(storage::kind_of(binary))));
  say_fields(session.report, fields, "");
  session.report.add_fields(fields);
  add_common_fields(session.report, fields);
  session.report["verified"] = false;
}

void export_file(Session& session) {
  const std::string& path = session.arguments["FILE"];
  const SecretBytes binary = read_any(session, path);
  const storage::Output output =
      session.output(session.arguments.optional("--output").value_or("-"));
  storage::naming_file(path, [&] { return storage::decode_document(binary); });
  const std::string format = session.arguments.optional("--format").value_or("json");
  session.write(output, storage::to_format(binary, format_named(format)));
  session.report["kind"] = name_of(storage::kind_of(binary));
  session.report["path"] = output.path();
  if (output.path() != "-") session.report.say("Wrote " + output.path() + ".");
}

}  // namespace

Commands file_commands() {
  return {
      {"inspect",
       "Show what a file of oneof claims, without verifying it",
       "oneof inspect memo.pdf.oneof",
       {{"FILE", "", "A signature, ring, group file or any other file of oneof", Count::kOne}},
       inspect_file},
      {"export",
       "Write a signature or another public file in another form",
       "oneof export memo.pdf.oneof -o memo.json",
       {{"FILE", "", "The file, in any form", Count::kOne},
        format_option("json"),
        output_option("The new file (default: -)")},
       export_file},
  };
}

}  // namespace oneof::cli
