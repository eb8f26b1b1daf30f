// Admitting members, and writing their credentials.
#include <fmt/ranges.h>

#include "cli/group/credentials.hpp"
#include "cli/group/requests.hpp"

namespace oneof::cli {
namespace {

struct GroupAdmit : Delivering {
  Words requests;
  bool readmit = false;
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
void plan_admission(Deliveries& deliveries, std::span<Request> requests) {
  for (Request& request : requests) {
    try {
      if (!request.error) deliveries.add(request.applicant, request.path, request.place);
    } catch (const Error& error) {
      request.error = error;
    }
  }
}

void warn_of_reissued(Session& session, const storage::StoredIntake& intake) {
  Words reissued;
  for (const Enrolled& member : intake.members) {
    if (member.joined <= intake.previous_roster) reissued.push_back(member.name);
  }
  session.report["reissued"] = !reissued.empty();
  if (reissued.empty()) return;
  session.report.warn(
      fmt::format("these are already members, and their credentials were reissued with new codes: "
                  "{}. Anyone can resend an old request, so send each code only to its member",
                  fmt::join(reissued, ", ")));
}

void group_admit(Session& session, const GroupAdmit& arguments) {
  const storage::StoredGroup before = group_to_change(session, arguments);
  storage::check_can_publish(session.wallet(), before);
  std::vector<Request> requests =
      read_requests(session, arguments.requests, before.group, arguments.readmit);
  refuse_conflicts(storage::load_records(session.wallet(), before), requests);
  Deliveries deliveries(session, arguments, before);
  plan_admission(deliveries, requests);
  report_rejected(session, requests);

  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Admitting");
  const storage::StoredIntake intake = wallet.write_and_return([&] {
    deliveries.begin();
    return storage::admit_members(wallet, before.name, deliveries.members(), session.options);
  });
  const std::uint32_t roster = intake.stored.group.roster();
  // Say this at once, because a signal may end the program before it prints the codes.
  session.report.note(
      fmt::format("Admitted in roster {}. If writing the credentials is interrupted, run the same "
                  "command again.",
                  roster));
  if (intake.drew_seed) note_new_seed(session);
  report_roster(session, intake.stored);
  warn_of_reissued(session, intake);
  try {
    deliveries.finish(intake.stored.group, intake.members, intake.previous_roster);
  } catch (const Error& error) {
    throw Error(error.code(),
                fmt::format("{}. All are admitted, in roster {}, but not all have a credential and "
                            "a code. Run the same command again, which issues all anew, or use "
                            "`oneof group credential`",
                            error.what(), roster));
  }
}

}  // namespace

Commands admission_commands() {
  return {
      command("group admit",
              "Admit members in one new roster, and write REQUEST.credential for each",
              "oneof group admit board ana.request ben.request",
              {managed_group_option(),
               {&GroupAdmit::requests,
                {"REQUEST", "", "A file from `oneof group request`, or a folder of them",
                 Count::kSome}},
               {&GroupAdmit::readmit, {"--readmit", "", "Admit revoked keys again"}},
               slim_option(),
               codes_option(),
               format_option()},
              group_admit),
  };
}

}  // namespace oneof::cli
