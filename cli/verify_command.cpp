#include <filesystem>
#include <set>

#include "cli/checker.hpp"

namespace oneof::cli {
namespace {

// No signature comes near this in any form, and many are read at once.
constexpr std::size_t kMaxSignatureBytes = std::size_t{16} << 20;

// `verify ballots/*` names the signatures too, and a file named twice has not voted twice.
std::vector<std::string> message_files(Session& session) {
  const auto plain_path = [](const std::string& file) {
    return std::filesystem::path(file).lexically_normal().string();
  };
  std::vector<std::string> files = session.arguments.all("FILE");
  std::set<std::string> taken;
  for (const std::string& file : files) taken.insert(plain_path(session.input(file) + ".oneof"));
  std::erase_if(files,
                [&](const std::string& file) { return !taken.insert(plain_path(file)).second; });
  if (files.empty()) throw_usage("FILE is missing");
  return files;
}

Outcome check_file(const Session& session, const Checker& checker, const std::string& file,
                   const Compute& compute, const storage::Progress& progress) try {
  const std::string path = signature_path(session, file);
  SecretBytes signature = storage::read_file(path, kMaxSignatureBytes);
  const Digest message = storage::hash_message(file, progress);
  return storage::naming_file(
      path, [&] { return checker(storage::to_binary(std::move(signature)), message, compute); });
} catch (const Error& error) {
  return {.summary = {}, .failure = failure_of(error)};
}

std::vector<Outcome> check_files(Session& session, const Checker& checker,
                                 const std::vector<std::string>& files) {
  const storage::Progress progress = session.terminal.working_on("Verifying");
  if (files.size() == 1) return {check_file(session, checker, files[0], session.compute, progress)};
  Compute each = session.compute;
  each.threads = static_cast<unsigned>(divide_up(each.threads, files.size()));
  std::vector<Outcome> outcomes(files.size());
  share_jobs(session.compute.threads, files.size(), [&](Jobs& jobs) {
    while (const auto job = jobs.next()) {
      outcomes[*job] = check_file(session, checker, files[*job], each, {});
      if (progress) progress(*job + 1, files.size());
    }
  });
  return outcomes;
}

void report_result(Report& report, const std::string& file, const Outcome& outcome) {
  Json& result = report["results"].emplace_back(outcome.fields);
  result["file"] = file;
  result["ok"] = !outcome.failure;
  if (outcome.failure) {
    result["error"] = {{"code", outcome.failure->code}, {"message", outcome.failure->message}};
  }
}

// Returns the number of tags that several valid signatures carry.
std::size_t report_shared_tags(Report& report, const std::vector<std::string>& files,
                               const std::vector<Outcome>& outcomes) {
  std::map<std::string, std::vector<std::string>> by_tag;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (outcomes[i].fields.contains("tag")) by_tag[outcomes[i].fields["tag"]].push_back(files[i]);
  }
  report["shared_tags"] = Json::array();
  for (const auto& [tag, sharing] : by_tag) {
    if (sharing.size() == 1) continue;
    report["shared_tags"].push_back({{"tag", tag}, {"files", sharing}});
    report.say(fmt::format("SAME SIGNER: {} (tag {})", fmt::join(sharing, ", "), tag));
  }
  return report["shared_tags"].size();
}

void verify_files(Session& session) {
  const Arguments& arguments = session.arguments;
  const std::string mode = arguments.one_of({"--ring", "--group", "--signer"});
  arguments.only_with("--scope", "--ring");
  arguments.only_with("--roster", "--group");
  arguments.only_with("--opening", "--group");
  const std::vector<std::string> files = message_files(session);
  if (files.size() > 1 && (arguments.has("--signature") || arguments.has("--opening"))) {
    throw_usage("-s and --opening go with one FILE");
  }
  if (const auto path = arguments.optional("--signature")) session.input(*path);
  const Checker checker = mode == "--ring"    ? ring_checker(session)
                          : mode == "--group" ? group_checker(session)
                                              : plain_checker(session);
  const std::vector<Outcome> outcomes = check_files(session, checker, files);

  Report& report = session.report;
  std::size_t invalid = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto& failure = outcomes[i].failure;
    report_result(report, files[i], outcomes[i]);
    // The verdict comes first, so that no file name can fake it.
    if (!failure) report.say(fmt::format("Valid: {} was {}", files[i], outcomes[i].summary));
    if (failure && files.size() > 1)
      report.say(fmt::format("NOT VALID: {}: {}", files[i], failure->message));
    if (failure) ++invalid;
  }
  const std::size_t shared = report_shared_tags(report, files, outcomes);
  if (files.size() == 1) {
    report.add_fields(outcomes[0].fields);
    if (const auto& failure = outcomes[0].failure) report.fail(*failure);
    return;
  }
  const std::string total = fmt::format("{} of {} valid; {} repeated", files.size() - invalid,
                                        counted(files.size(), "file"), counted(shared, "tag"));
  if (invalid == 0 && shared == 0) return report.say(total + ".");
  report.fail({invalid != 0 ? "not_all_valid" : "repeated_tag", kExitInvalid, total});
}

}  // namespace

Commands verifying_commands() {
  return {{"verify",
           "Check signatures against a ring, a group or a key",
           "oneof verify memo.pdf --ring staff.txt",
           {{"FILE", "", "The messages; - is standard input", Count::kSome},
            {"--ring", "RING", "A ring file, the name of a ring in the wallet, or a ring id"},
            {"--group", "GROUP", "A group file, or the name of a group in the wallet"},
            {"--signer", "KEY", "The public key or contact that made a plain signature"},
            {"--scope", "TEXT", "Insist on this scope, and list the files that share a tag"},
            {"--roster", "N", "Accept this roster of the group in place of the newest"},
            {"--opening", "PROOF", "Also check the manager's proof of who signed"},
            signature_option()},
           verify_files}};
}

}  // namespace oneof::cli
