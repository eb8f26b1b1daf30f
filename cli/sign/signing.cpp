#include "cli/sign/signing.hpp"

#include <set>

namespace oneof::cli {
namespace {

std::string output_path(const Signing& arguments, const std::string& file) {
  return arguments.output.value_or(file == "-" ? "-" : file + ".oneof");
}

// A file that is named twice is signed once.
Words distinct_files(Session& session, const Signing& arguments) {
  Words files = arguments.files;
  if (files.size() > 1) {
    if (arguments.output || std::ranges::count(files, "-") != 0)
      throw_usage("-o and - go with one FILE");
    std::set<std::string> outputs;
    std::erase_if(files, [&](const std::string& file) {
      return !outputs.insert(storage::resolved(output_path(arguments, file))).second;
    });
  }
  for (const std::string& file : files) session.input(file);
  return files;
}

Signature signature_of(Session& session, const std::string& file, bool attached,
                       const std::function<Signature(const Message&)>& sign_message) {
  if (!attached) return sign_message(session.hash_message(file));
  const SecretBytes message = storage::read_file(file, kMaxAttachedMessageBytes);
  return attach(sign_message(Message::of(text_of(message))), text_of(message));
}

void report_signature(Report& report, const std::string& file, const storage::Output& output,
                      const Facts& facts, bool is_alone) {
  Json fields = Json::parse(facts.to_json());
  fields["path"] = output.path();
  if (is_alone) report.add_fields(fields);
  fields["file"] = file;
  report["signatures"].push_back(fields);
  std::string who;
  if (!facts.signer)
    who = " as one of " + counted(facts.members, facts.post_quantum ? "member" : "SSH key");
  if (facts.pen_name) who += ", under the pen name " + *facts.pen_name;
  report.say(
      fmt::format("Signed{}: {}", who, output.path() == "-" ? "standard output" : output.path()));
}

}  // namespace

Bound<Signing> attach_option() {
  return {&Signing::attach,
          {"--attach", "", "Put the message inside the signature, so that mail cannot change it"}};
}

Bound<Signing> signature_output_option() {
  return {&Signing::output, output_option("The signature (default: FILE.oneof)")};
}

Bound<Signing> own_pen_option() {
  return {&Signing::own_pen,
          {"--own-pen", "", "Confirm that you made this pen of release 0.2 yourself"}};
}

std::function<OwnedPen()> pen_in_file(Session& session, const std::string& path,
                                      const WithFilePassphrase& arguments,
                                      const Candidates& candidates) {
  return
      [&session, path, arguments, candidates, binary = session.read_document(path, "keyed_pen")] {
        // The wallet comes first, because its passphrase usually opens the pen too.
        storage::Wallet& wallet = session.unlocked_wallet();
        const Pen pen = open_secret_file(session, arguments, path, [&](const auto& passphrase) {
          return import_pen(binary, passphrase);
        });
        const auto secret_of = [&wallet](const PublicKey& key) { return wallet.secret(key); };
        return OwnedPen{pen, owners_of(pen, candidates, secret_of)};
      };
}

void sign_files(Session& session, const Signing& arguments,
                const std::function<Signer()>& prepare) {
  const Words files = distinct_files(session, arguments);
  const Signer signer = prepare();
  std::vector<storage::Output> outputs;
  for (const std::string& file : files) {
    storage::check_readable(file);
    outputs.push_back(session.output(output_path(arguments, file)));
  }
  const SignMessage sign_message = signer.unlock();
  const auto sign_file = [&](std::size_t i) {
    const Signature signature =
        signature_of(session, files[i], arguments.attach, [&](const Message& message) {
          const Progress progress = session.terminal.working_on("Signing");
          if (progress && files.size() > 1) progress(i, files.size());
          return sign_message(message);
        });
    if (i == 0 && !signer.note.empty()) session.report.note(signer.note);
    session.write_document(outputs[i], signature, arguments.format);
    report_signature(session.report, files[i], outputs[i], signature.unverified_claims(),
                     files.size() == 1);
  };
  std::size_t done = 0;
  try {
    for (; done < files.size(); ++done) sign_file(done);
  } catch (...) {
    if (done != 0) {
      session.report.warn(fmt::format("signing stopped at {}, but had already written {}, up to {}",
                                      files[done], counted(done, "signature"),
                                      outputs[done - 1].path()));
    }
    throw;
  }
}

}  // namespace oneof::cli
