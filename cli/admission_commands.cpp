// Admitting members, and writing their credentials.
#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "api/batches.hpp"
#include "api/signatures.hpp"
#include "cli/batch.hpp"
#include "cli/managing.hpp"
#include "storage/disk.hpp"
#include "storage/wallet_unfinished.hpp"

namespace oneof::cli {
namespace {

namespace fs = std::filesystem;

struct Issuing : ManagedGroup, WithFormat {
  bool slim = false;
};

struct GroupAdmit : Issuing {
  Words requests;
  bool readmit = false;
  std::optional<std::string> codes;
};

struct GroupCredential : Issuing {
  std::string member;
  std::string output;
};

// Where a member's credential goes, and their code unless it is printed.
struct Delivery {
  storage::Output credential;
  std::optional<storage::Output> code;
};

std::string credential_path(const std::string& request) { return request + ".credential"; }

// What an earlier run or a file manager leaves in a folder of requests.
bool is_litter(const fs::path& file) {
  return file.filename().string().starts_with('.') || file.extension() == ".credential" ||
         file.extension() == ".code";
}

Words request_files(Session& session, const Words& given) {
  Words files;
  for (const std::string& path : given) {
    if (path == "-")
      throw_usage("a request must be a file, since its credential is written beside it");
    for (std::string& file : storage::files_at(path)) {
      if (file == path || !is_litter(file)) files.push_back(std::move(file));
    }
  }
  // A second credential at one path would void the code of the first.
  std::set<std::string> credentials;
  std::erase_if(files, [&](const std::string& file) {
    return !credentials.insert(storage::resolved(credential_path(file))).second;
  });
  // The second time, `admit requests/*` names the credentials too.
  std::erase_if(files,
                [&](const auto& file) { return credentials.contains(storage::resolved(file)); });
  if (files.empty()) throw Error(ErrorCode::kMissingInput, "there is no request in that folder");
  for (const std::string& file : files) session.input(file);
  return files;
}

std::vector<Applicant> check_requests(Session& session, const GroupAdmit& arguments,
                                      const Group& group, const Words& files) {
  const Readmission readmission = arguments.readmit ? Readmission::kAllow : Readmission::kRefuse;
  std::vector<Applicant> applicants(files.size());
  const auto check = [&](std::size_t i, const Options& options) {
    const SecretBytes file = storage::read_file(files[i], kMaxSignatureBytes);
    applicants[i] = storage::naming_file(files[i], [&] {
      return check_request(JoinRequest::decode(text_of(file)), group, readmission, options);
    });
    return Verdict::kValid;
  };
  const Progress progress = session.terminal.working_on("Checking the requests");
  std::vector<Result> failed =
      check_each(files.size(), session.options, for_batch(progress, files.size(), check));
  std::erase_if(failed, is_valid);
  if (failed.empty()) return applicants;
  for (const Result& other : std::span(failed).subspan(1))
    session.report.warn(std::get<Error>(other).what());
  const Error& first = std::get<Error>(failed[0]);
  throw Error(first.code(), fmt::format("{}. Nobody was admitted; {} failed", first.what(),
                                        counted(failed.size(), "request")));
}

// Checks every output before anyone is admitted, and adds it to `files`.
std::vector<Delivery> plan_deliveries(Session& session, const GroupAdmit& arguments,
                                      const Words& requests, std::span<const Applicant> applicants,
                                      storage::Unfinished& files) {
  const storage::Unfinished left_over =
      storage::load_unfinished(session.wallet(), managed_group(session, arguments));
  std::set<std::string> taken;
  const auto output = [&](const std::string& path, const PublicKey& member) {
    const std::pair file(storage::resolved(path), member);
    if (!taken.insert(file.first).second)
      throw_usage("two requests have one file name, so both codes would go to " + path);
    files.insert(file);
    try {
      return session.output(path, left_over.contains(file));
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kOutputExists) throw;
      throw Error(error.code(), path +
                                    " exists, so nothing was changed; move it away, or add "
                                    "--force to issue it again under a new code");
    }
  };
  std::vector<Delivery> deliveries;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    deliveries.push_back({output(credential_path(requests[i]), applicants[i].key), {}});
    if (!arguments.codes) continue;
    const fs::path code =
        fs::path(*arguments.codes) / (fs::path(requests[i]).filename() += ".code");
    if (i == 0) storage::make_parent_folders(code);
    deliveries.back().code = output(code, applicants[i].key);
  }
  return deliveries;
}

// Under a fresh code, which the manager has to pass on and so must see.
void deliver(Session& session, const Issuing& arguments, const Group& group,
             const storage::Enrolled& member, const Delivery& to, bool is_reissued) {
  const auto issue = arguments.slim ? issue_slim_credential : issue_credential;
  const Issued issued = issue(group, member.member, member.tracing_key);
  constexpr auto kOwner = storage::Output::Readers::kOwner;
  session.write_document(to.credential, issued.credential, arguments.format, kOwner);
  const std::string code = issued.code.to_string();
  if (to.code) session.write(*to.code, bytes_of(code + "\n"), kOwner);
  session.report.append("credentials",
                        {{"member", member.name},
                         {"public_key", member.member.to_string()},
                         {"path", to.credential.path()},
                         {to.code ? "code_path" : "code", to.code ? to.code->path() : code},
                         {"reissued", is_reissued}});
  session.report.say(fmt::format("Credential for {} ({}): {}", member.name,
                                 member.member.to_string(), to.credential.path()));
  session.report.say("  One-time code: " + (to.code ? "in " + to.code->path() : code));
}

void note_code_channel(Session& session) {
  session.report.note(
      "Send each code apart from its credential, by a confidential channel: whoever has "
      "both can recognise that member's signatures.");
}

void deliver_all(Session& session, const GroupAdmit& arguments, const storage::Intake& intake,
                 std::span<const Delivery> deliveries) {
  const Group group = storage::load_signed_group(session.wallet(), intake.stored,
                                                 intake.stored.group.roster(), session.options);
  const Progress progress = session.terminal.working_on("Writing the credentials");
  Words reissued;
  storage::GatheredSyncs syncs;
  for (std::size_t i = 0; i < deliveries.size(); ++i) {
    if (progress) progress(i, deliveries.size());
    const bool was_member = intake.members[i].joined <= intake.previous_roster;
    deliver(session, arguments, group, intake.members[i], deliveries[i], was_member);
    if (was_member) reissued.push_back(intake.members[i].name);
  }
  syncs.finish();
  if (const auto failure = storage::take_sync_failure()) session.report.warn(*failure);
  session.report["reissued"] = !reissued.empty();
  if (!reissued.empty()) {
    session.report.warn(fmt::format(
        "the tracing key was reissued, under a new code, for each who is a member already: {}. "
        "Anyone can replay a request, so send a code only to its member",
        fmt::join(reissued, ", ")));
  }
  note_code_channel(session);
  session.report.deliver();
}

void group_admit(Session& session, const GroupAdmit& arguments) {
  const storage::StoredGroup before = group_to_change(session, arguments);
  const Words requests = request_files(session, arguments.requests);
  const std::vector<Applicant> applicants =
      check_requests(session, arguments, before.group, requests);
  storage::Unfinished files;
  const std::vector<Delivery> deliveries =
      plan_deliveries(session, arguments, requests, applicants, files);

  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Admitting");
  const storage::Intake intake = wallet.write_and_return([&] {
    storage::mark_unfinished(wallet, before, files);
    return storage::admit_members(wallet, before.name, applicants, session.options);
  });
  const std::uint32_t roster = intake.stored.group.roster();
  // Said now, since a signal may end the program before it can say any more.
  session.report.note(fmt::format(
      "All are admitted, in roster {}. If the codes do not follow, run the same command again.",
      roster));
  if (intake.drew_seed) note_new_seed(session);
  report_roster(session, intake.stored);
  try {
    deliver_all(session, arguments, intake, deliveries);
  } catch (const Error& error) {
    throw Error(error.code(),
                fmt::format("{}. All are admitted, in roster {}, but not all have a credential and "
                            "a code. Run the same command again, which issues all anew, or use "
                            "`oneof group credential`",
                            error.what(), roster));
  }
  try {
    storage::mark_finished(wallet, before, files);
  } catch (const Error& error) {
    // The job is done, and has been reported as done.
    session.report.note(fmt::format(
        "warning: the same command would replace these credentials without --force, because {}",
        error.what()));
  }
}

void group_credential(Session& session, const GroupCredential& arguments) {
  const storage::StoredGroup stored = managed_group(session, arguments);
  const std::vector<NamedRecord> members =
      find_members(storage::load_records(session.wallet(), stored), Words{arguments.member});
  const Delivery delivery{session.output(arguments.output), {}};
  storage::Wallet& wallet = session.unlocked_wallet();
  const Group group =
      storage::load_signed_group(wallet, stored, stored.group.roster(), session.options);
  deliver(session, arguments, group,
          storage::with_tracing_keys(wallet, stored, members, session.options).at(0), delivery,
          true);
  note_code_channel(session);
}

}  // namespace

Commands admission_commands() {
  const Bound<Issuing> slim{
      &Issuing::slim,
      {"--slim", "", "Leave the group file out; the member gets it as anyone does"}};
  return {
      command("group admit",
              "Admit members in one new roster, and write REQUEST.credential for each",
              "oneof group admit board ana.request ben.request",
              {managed_group_option(),
               {&GroupAdmit::requests,
                {"REQUEST", "", "A file from `oneof group request`, or a folder of them",
                 Count::kSome}},
               {&GroupAdmit::readmit, {"--readmit", "", "Admit revoked keys again"}},
               slim,
               {&GroupAdmit::codes,
                {"--codes", "FOLDER", "Write each code to FOLDER/REQUEST.code, and print none"}},
               format_option()},
              group_admit),
      command("group credential", "Write a member's credential again, under a new one-time code",
              "oneof group credential board Ana -o ana.credential",
              {managed_group_option(),
               {&GroupCredential::member, {"MEMBER", "", "A member's name or public key"}},
               slim,
               format_option(),
               {&GroupCredential::output, output_option("The credential")}},
              group_credential),
  };
}

}  // namespace oneof::cli
