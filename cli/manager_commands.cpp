// The group commands that only a manager can use.
#include <set>

#include "api/signatures.hpp"
#include "cli/group_lookup.hpp"
#include "core/base/encoding.hpp"
#include "storage/wallet_manager.hpp"

namespace oneof::cli {
namespace {

struct ManagedGroup {
  std::string group;
};

struct GroupAdmit : ManagedGroup, WithFormat {
  Words requests;
  bool readmit = false;
};

struct GroupCredential : ManagedGroup, WithFormat {
  std::string member;
  std::string output;
};

struct GroupRevoke : ManagedGroup {
  Words members;
};

struct Open : ManagedGroup, WithSuite, WithFormat {
  std::string file;
  std::optional<std::string> signature;
  std::optional<std::string> proof;
  std::optional<std::string> reason;
};

storage::StoredGroup managed_group(Session& session, const ManagedGroup& arguments) {
  return storage::load_managed_group(session.wallet(), arguments.group);
}

void report_roster(Session& session, const storage::StoredGroup& stored) {
  const std::uint32_t roster = stored.group.roster();
  session.report.add_fields(group_fields(stored.group, roster));
  session.report["name"] = stored.name;
  session.report.say(fmt::format(
      "'{}' is at roster {}, with {}. Publish it with `oneof group export`.", stored.name, roster,
      counted(summary_of(stored.group, roster).members, "member")));
}

// Each under a fresh code, which the manager has to pass on and so must see.
void write_credential(Session& session, const Group& group, const NamedRecord& record,
                      const storage::Output& output, Encoding format) {
  const Issued issued =
      issue_credential(group, record.member, session.wallet().secret(record.tracing));
  session.write_document(output, issued.credential, format, storage::Output::Readers::kOwner);
  session.report["credentials"].push_back({{"member", record.name},
                                           {"public_key", record.member.to_string()},
                                           {"path", output.path()},
                                           {"code", issued.code.to_string()}});
  session.report.say(fmt::format("Credential for {} ({}): {}", record.name,
                                 record.member.to_string(), output.path()));
  session.report.say("  One-time code: " + issued.code.to_string());
}

void note_code_channel(Session& session) {
  session.report.note(
      "Send each code apart from its credential, by a confidential channel: whoever has "
      "both can recognise that member's signatures.");
}

void group_create(Session& session, const ManagedGroup& arguments) {
  const storage::StoredGroup stored =
      storage::create_group(session.unlocked_wallet(), arguments.group, session.options);
  session.report.say("Group id: " + stored.group.id());
  report_roster(session, stored);
}

std::vector<Applicant> read_requests(Session& session, const GroupAdmit& arguments,
                                     const Words& paths) {
  const Group group = managed_group(session, arguments).group;
  const Readmission readmission = arguments.readmit ? Readmission::kAllow : Readmission::kRefuse;
  std::vector<Applicant> applicants;
  for (const std::string& path : paths) {
    if (path == "-")
      throw_usage("a request must be a file, since its credential is written beside it");
    const auto request = session.read<JoinRequest>(path);
    applicants.push_back(storage::naming_file(
        path, [&] { return check_request(request, group, readmission, session.options); }));
  }
  return applicants;
}

void group_admit(Session& session, const GroupAdmit& arguments) {
  Words paths = arguments.requests;
  std::set<std::string> seen;
  // A second credential at one path would void the code of the first.
  std::erase_if(paths, [&seen](const std::string& path) {
    return !seen.insert(storage::resolved(path + ".credential")).second;
  });
  const std::vector<Applicant> applicants = read_requests(session, arguments, paths);
  std::vector<storage::Output> outputs;
  outputs.reserve(paths.size());
  for (const std::string& path : paths) outputs.push_back(session.output(path + ".credential"));

  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Admitting");
  const storage::StoredGroup stored =
      storage::admit_members(wallet, arguments.group, applicants, session.options);
  const Group group =
      storage::load_signed_group(wallet, stored, stored.group.roster(), session.options);
  const std::vector<NamedRecord> records = storage::load_records(wallet, stored);
  report_roster(session, stored);
  note_code_channel(session);
  for (std::size_t i = 0; i < applicants.size(); ++i) {
    try {
      write_credential(session, group, find_member(records, applicants[i].key.to_string()),
                       outputs[i], arguments.format);
    } catch (const Error& error) {
      throw Error(error.code(),
                  fmt::format("{}. All are admitted; write the missing credentials with "
                              "`oneof group credential`",
                              message_of(error)));
    }
  }
}

void group_credential(Session& session, const GroupCredential& arguments) {
  const storage::StoredGroup stored = managed_group(session, arguments);
  const std::vector<NamedRecord> records = storage::load_records(session.wallet(), stored);
  const NamedRecord& record = find_member(records, arguments.member);
  const storage::Output output = session.output(arguments.output);
  const Group group = storage::load_signed_group(session.unlocked_wallet(), stored,
                                                 stored.group.roster(), session.options);
  write_credential(session, group, record, output, arguments.format);
  note_code_channel(session);
}

void group_revoke(Session& session, const GroupRevoke& arguments) {
  const std::string name = managed_group(session, arguments).name;
  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Revoking");
  report_roster(session, storage::revoke_members(wallet, name, arguments.members, session.options));
}

Json opening_fields(const storage::OpeningRecord& opening) {
  return {{"member", opening.member}, {"public_key", opening.public_key.to_string()},
          {"roster", opening.roster}, {"message_sha256", to_hex(opening.message.sha256)},
          {"time", opening.time},     {"reason", opening.reason}};
}

void group_openings(Session& session, const ManagedGroup& arguments) {
  session.report["openings"] = Json::array();
  for (const storage::OpeningRecord& opening :
       storage::list_openings(session.wallet(), managed_group(session, arguments))) {
    session.report["openings"].push_back(opening_fields(opening));
    session.report.say(fmt::format("{} roster {} message {}: {} ({})", opening.time, opening.roster,
                                   to_hex(opening.message.sha256), opening.member,
                                   opening.reason.empty() ? "no reason given" : opening.reason));
  }
}

void open_signature(Session& session, const Open& arguments) {
  only_with({"--suite", arguments.suite}, {"--proof", arguments.proof});
  const storage::StoredGroup stored = managed_group(session, arguments);
  const std::string& file = session.input(arguments.file);
  const auto signature = session.read<Signature>(signature_path(arguments.signature, file));
  const SignatureFacts facts = facts_of(signature);
  if (!facts.roster) {
    return session.report.fail(failure_of(
        Verdict::kWrongKind, fmt::format("it is a {}, which nobody can open", facts.description)));
  }
  std::optional<storage::Output> proof_output;
  if (arguments.proof) proof_output = session.output(*arguments.proof);

  const Message message = session.hash_message(file);
  session.terminal.working_on("Verifying");
  const auto tracing_keys = [&session](std::span<const PublicKey> wanted) {
    storage::Wallet& wallet = session.unlocked_wallet();
    session.terminal.working_on("Opening");
    return wallet.find_secrets(wanted);
  };
  const auto [verdict, signer] =
      find_signer(signature, stored.group, message, tracing_keys, session.options);
  if (verdict != Verdict::kValid) return session.report.fail(failure_of(verdict));
  if (!signer) {
    throw Error(ErrorCode::kNotFound,
                "the wallet lacks the signer's tracing key; was it restored from an old backup?");
  }
  const storage::OpeningRecord opening = storage::record_opening(
      session.wallet(), stored, *signer, *facts.roster, message, arguments.reason.value_or(""));
  if (proof_output) {
    Options options = session.options;
    options.suite = arguments.suite;
    session.write_document(*proof_output, prove_opening(signature, *signer, options),
                           arguments.format);
    session.report["path"] = proof_output->path();
  }
  session.report.add_fields(opening_fields(opening));
  session.report["group_id"] = stored.group.id();
  session.report.say(fmt::format("Signed under roster {} by {}: {}", opening.roster,
                                 opening.public_key.to_string(), opening.member));
}

}  // namespace

Commands manager_commands() {
  const Bound<ManagedGroup> group{&ManagedGroup::group, {"GROUP", "", "A group that you manage"}};
  const std::string member = "A member's name or public key";
  return {
      command("group create", "Found a group, with you as its manager", "oneof group create board",
              {{&ManagedGroup::group, {"NAME", "", "The group's public name"}}}, group_create),
      command("group admit",
              "Admit members in one new roster, and write REQUEST.credential for each",
              "oneof group admit board ana.request ben.request",
              {group,
               {&GroupAdmit::requests,
                {"REQUEST", "", "A file from `oneof group request`", Count::kSome}},
               {&GroupAdmit::readmit, {"--readmit", "", "Admit revoked keys again"}},
               format_option()},
              group_admit),
      command("group credential", "Write a member's credential again, under a new one-time code",
              "oneof group credential board Ana -o ana.credential",
              {group,
               {&GroupCredential::member, {"MEMBER", "", member}},
               format_option(),
               {&GroupCredential::output, output_option("The credential")}},
              group_credential),
      command("group revoke", "Revoke members in one new roster", "oneof group revoke board Ana",
              {group, {&GroupRevoke::members, {"MEMBER", "", member, Count::kSome}}}, group_revoke),
      command("group openings", "List the signatures that you have opened",
              "oneof group openings board", {group}, group_openings),
      command(
          "open", "Find out, as a group's manager, who made a signature",
          "oneof open memo.pdf --group board --reason 'court order' --proof memo.opening",
          {{&Open::file, {"FILE", "", "The message; - is standard input"}},
           {&Open::group, {"--group", "GROUP", group.option.help}},
           {&Open::signature, signature_option()},
           {&Open::proof, {"--proof", "OUT", "Write a proof of the result that anyone can check"}},
           suite_option("The suite of that proof (default: kkw)"),
           {&Open::reason, {"--reason", "TEXT", "Why, for the wallet's record"}},
           format_option()},
          open_signature),
  };
}

}  // namespace oneof::cli
