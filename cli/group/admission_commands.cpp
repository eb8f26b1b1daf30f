// Admitting members, and writing their credentials.
#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "cli/group/managing.hpp"
#include "cli/group/requests.hpp"
#include "storage/disk.hpp"
#include "storage/wallet/tracing.hpp"
#include "storage/wallet/unfinished.hpp"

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

// What is to be admitted, and where its files go. All outputs are checked before anyone is
// admitted.
struct Plan {
  std::vector<Applicant> applicants;
  std::vector<Delivery> deliveries;
  storage::Unfinished files;
};

void refuse_conflicts(std::span<const NamedRecord> records, std::span<Request> requests) {
  std::vector<Request*> genuine;
  std::vector<Applicant> applicants;
  for (Request& request : requests) {
    if (request.error) continue;
    genuine.push_back(&request);
    applicants.push_back(request.applicant);
  }
  const auto conflicts = conflicts_of(records, applicants);
  for (std::size_t i = 0; i < genuine.size(); ++i) genuine[i]->error = conflicts[i];
}

// A request whose files cannot be written gets that as its error.
Plan plan_admission(Session& session, const GroupAdmit& arguments,
                    const storage::StoredGroup& stored, std::span<Request> requests) {
  const storage::Unfinished left_over = storage::load_unfinished(session.wallet(), stored);
  std::set<std::string> code_places;
  Plan plan;
  const auto add = [&](const Request& request) {
    const PublicKey& member = request.applicant.key;
    storage::Unfinished files;
    const auto output = [&](const std::string& path, const std::string& place) {
      files.emplace(place, member);
      return session.output_at(path, place, left_over.contains({place, member}));
    };
    Delivery delivery{output(request.path + ".credential", request.place + ".credential"), {}};
    if (arguments.codes) {
      const fs::path name = fs::path(request.path).filename() += ".code";
      const std::string path = *arguments.codes / name;
      storage::make_parent_folders(path);
      const std::string place = storage::resolved(*arguments.codes) / name;
      if (!code_places.insert(place).second)
        throw_usage("another request has the same file name, so both codes would go to " + path);
      delivery.code = output(path, place);
    }
    plan.applicants.push_back(request.applicant);
    plan.deliveries.push_back(std::move(delivery));
    plan.files.merge(files);
  };
  for (Request& request : requests) {
    try {
      if (!request.error) add(request);
    } catch (const Error& error) {
      const bool exists = error.code() == ErrorCode::kOutputExists;
      request.error =
          Error(error.code(),
                error.what() +
                    std::string(exists ? "; add --force to issue it again under a new code" : ""));
    }
  }
  return plan;
}

// Writes a credential under a fresh code, and shows the code, since the manager has to pass it on.
void deliver(Session& session, const Issuing& arguments, const Group& group, const Enrolled& member,
             const Delivery& to, bool is_reissued) {
  const Issued issued = issue_credential(group, member.member, member.tracing_key,
                                         {session.options.threads, arguments.slim});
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

void deliver_all(Session& session, const GroupAdmit& arguments, const storage::StoredIntake& intake,
                 std::span<const Delivery> deliveries) {
  const Progress progress = session.terminal.working_on("Writing the credentials");
  Words reissued;
  storage::GatheredSyncs syncs;
  for (std::size_t i = 0; i < deliveries.size(); ++i) {
    if (progress) progress(i, deliveries.size());
    const bool was_member = intake.members[i].joined <= intake.previous_roster;
    deliver(session, arguments, intake.stored.group, intake.members[i], deliveries[i], was_member);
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
  std::vector<Request> requests =
      read_requests(session, arguments.requests, before.group, arguments.readmit);
  refuse_conflicts(storage::load_records(session.wallet(), before), requests);
  const Plan plan = plan_admission(session, arguments, before, requests);
  report_rejected(session, requests);

  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Admitting");
  const storage::StoredIntake intake = wallet.write_and_return([&] {
    storage::mark_unfinished(wallet, before, plan.files);
    return storage::admit_members(wallet, before.name, plan.applicants, session.options);
  });
  const std::uint32_t roster = intake.stored.group.roster();
  // Say this at once, because a signal may end the program before it prints the codes.
  session.report.note(fmt::format(
      "All are admitted, in roster {}. If the codes do not follow, run the same command again.",
      roster));
  if (intake.drew_seed) note_new_seed(session);
  report_roster(session, intake.stored);
  try {
    deliver_all(session, arguments, intake, plan.deliveries);
  } catch (const Error& error) {
    throw Error(error.code(),
                fmt::format("{}. All are admitted, in roster {}, but not all have a credential and "
                            "a code. Run the same command again, which issues all anew, or use "
                            "`oneof group credential`",
                            error.what(), roster));
  }
  try {
    storage::mark_finished(wallet, before, plan.files);
  } catch (const Error& error) {
    // The admission succeeded and was reported, so this failure is only worth a note.
    session.report.note(fmt::format(
        "warning: the same command would replace these credentials without --force, because {}",
        error.what()));
  }
}

void group_credential(Session& session, const GroupCredential& arguments) {
  const storage::StoredGroup stored = managed_group(session, arguments);
  const std::vector<NamedRecord> records = storage::load_records(session.wallet(), stored);
  const std::vector<Applicant> member = find_members(records, Words{arguments.member});
  const Delivery delivery{session.output(arguments.output), {}};
  storage::Wallet& wallet = session.unlocked_wallet();
  // Enrolling a present member adds no roster.
  const Intake intake = enrol(storage::checked_group(wallet, stored, session.options), records,
                              member, wallet.secret(stored.group.manager()),
                              storage::load_tracing_secrets(wallet, stored), session.options);
  deliver(session, arguments, intake.group, intake.members.at(0), delivery, true);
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
