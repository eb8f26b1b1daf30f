// The group commands that only a manager can use.
#include <set>

#include "cli/checker.hpp"
#include "cli/lookup.hpp"
#include "core/base/encoding.hpp"
#include "storage/wallet_manager.hpp"

namespace oneof::cli {
namespace {

storage::StoredGroup managed_group(Session& session, const char* argument = "GROUP") {
  return storage::load_managed_group(session.wallet(), session.arguments[argument]);
}

void report_roster(Session& session, const storage::StoredGroup& group) {
  session.report.add_fields(group_fields(group.history, group.history.newest()));
  session.report["name"] = group.name;
  session.report.say(fmt::format(
      "'{}' is at roster {}, with {}. Publish it with `oneof group export`.", group.name,
      group.history.newest(), counted(group.history.rosters.back().members, "member")));
}

// Each under a fresh code, which the manager has to pass on and so must see.
void write_credential(Session& session, const storage::StoredGroup& group,
                      const group::GroupFile& file, std::size_t record,
                      const storage::Output& output) {
  const auto code = random_value<group::OneTimeCode>();
  const group::Admission admission =
      storage::admission_of(session.wallet(), group.history.records[record].entry);
  session.write_document(output, group::Credential::issue(admission, code, file).encode(),
                         storage::Output::Readers::kOwner);
  const std::string& member = group.member_names[record];
  session.report["credentials"].push_back({{"member", member},
                                           {"public_key", ring::to_text(admission.member)},
                                           {"path", output.path()},
                                           {"code", to_hex(code)}});
  session.report.say(fmt::format("Credential for {} ({}): {}", member,
                                 ring::to_text(admission.member), output.path()));
  session.report.say("  One-time code: " + to_hex(code));
}

void note_code_channel(Session& session) {
  session.report.note(
      "Send each code apart from its credential, by a confidential channel: whoever has "
      "both can recognise that member's signatures.");
}

void group_create(Session& session) {
  const storage::StoredGroup group =
      storage::create_group(session.unlocked_wallet(), session.arguments["NAME"], session.compute);
  session.report.say("Group id: " + to_hex(group.history.id()));
  report_roster(session, group);
}

std::vector<group::JoinRequest> checked_requests(Session& session,
                                                 const storage::StoredGroup& group,
                                                 const std::vector<std::string>& paths) {
  std::map<ring::PublicKey, bool> is_current;
  for (const group::Record& record : group.history.records)
    is_current[record.entry.member] |= record.revoked == 0;
  std::vector<group::JoinRequest> requests;
  for (const std::string& path : paths) {
    if (path == "-")
      throw_usage("a request must be a file, since its credential is written beside it");
    auto& request = requests.emplace_back(session.read<group::JoinRequest>(path));
    storage::naming_file(path, [&] { request.check(group.history.id(), session.compute); });
    request.proof = {};  // Thousands may be held at once.
    const auto known = is_current.find(request.member);
    // An old request must not come back in through `admit *.request`.
    if (known != is_current.end() && !known->second && !session.arguments.has("--readmit")) {
      throw Error(ErrorCode::kRevoked,
                  path + ": this key was revoked; to admit it again, add --readmit");
    }
  }
  return requests;
}

void group_admit(Session& session) {
  std::vector<std::string> paths = session.arguments.all("REQUEST");
  std::set<std::string> seen;
  // A second credential at one path would void the code of the first.
  std::erase_if(paths, [&seen](const std::string& path) {
    return !seen.insert(storage::resolved(path + ".credential")).second;
  });
  const std::vector<group::JoinRequest> requests =
      checked_requests(session, managed_group(session), paths);
  std::vector<storage::Output> outputs;
  outputs.reserve(paths.size());
  for (const std::string& path : paths) outputs.push_back(session.output(path + ".credential"));

  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Admitting");
  const storage::StoredGroup group =
      storage::admit_members(wallet, session.arguments["GROUP"], requests, session.compute);
  const group::GroupFile file =
      storage::load_group_file(wallet, group, group.history.newest(), session.compute);
  report_roster(session, group);
  note_code_channel(session);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    try {
      write_credential(session, group, file,
                       storage::find_member(group, ring::to_text(requests[i].member)), outputs[i]);
    } catch (const Error& error) {
      throw Error(error.code(),
                  fmt::format("{}. All are admitted; write the missing credentials with "
                              "`oneof group credential`",
                              error.what()));
    }
  }
}

void group_credential(Session& session) {
  const storage::StoredGroup group = managed_group(session);
  const std::size_t record = storage::find_member(group, session.arguments["MEMBER"]);
  const storage::Output output = session.output(session.arguments["--output"]);
  const group::GroupFile file = storage::load_group_file(session.unlocked_wallet(), group,
                                                         group.history.newest(), session.compute);
  write_credential(session, group, file, record, output);
  note_code_channel(session);
}

void group_revoke(Session& session) {
  const std::string name = managed_group(session).name;
  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Revoking");
  report_roster(session, storage::revoke_members(wallet, name, session.arguments.all("MEMBER"),
                                                 session.compute));
}

Json opening_fields(const storage::OpeningRecord& opening) {
  return {{"member", opening.member}, {"public_key", ring::to_text(opening.entry.member)},
          {"roster", opening.roster}, {"message_sha256", to_hex(opening.message)},
          {"time", opening.time},     {"reason", opening.reason}};
}

void group_openings(Session& session) {
  session.report["openings"] = Json::array();
  for (const storage::OpeningRecord& opening :
       storage::list_openings(session.wallet(), managed_group(session))) {
    session.report["openings"].push_back(opening_fields(opening));
    session.report.say(fmt::format("{} roster {} message {}: {} ({})", opening.time, opening.roster,
                                   to_hex(opening.message), opening.member,
                                   opening.reason.empty() ? "no reason given" : opening.reason));
  }
}

void open_signature(Session& session) {
  const storage::StoredGroup group = managed_group(session, "--group");
  const std::string& file = session.input(session.arguments["FILE"]);
  const std::string signature_file = signature_path(session, file);
  const SecretBytes binary = session.read_document(signature_file);
  const Kind kind = storage::naming_file(signature_file, [&] { return storage::kind_of(binary); });
  if (is_signature(kind) && kind != Kind::kGroup) {
    return session.report.fail(
        failure_of(Verdict::kWrongKind,
                   "it is a " + std::string(description_of(kind)) + ", which nobody can open"));
  }
  const auto signature =
      storage::naming_file(signature_file, [&] { return group::Signature::decode(binary); });
  std::optional<storage::Output> proof_output;
  if (const auto path = session.arguments.optional("--proof")) proof_output = session.output(*path);

  const Digest message = session.hash_message(file);
  session.terminal.working_on("Verifying");
  const group::Roster roster = group.history.roster(
      std::min(signature.roster.number, group.history.newest()), session.compute);
  const Verdict verdict = group::verify(signature, message, roster, session.compute);
  if (verdict != Verdict::kValid) return session.report.fail(failure_of(verdict));

  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Opening");
  const storage::OpeningRecord opening =
      storage::open_signature(wallet, group, roster, signature,
                              session.arguments.optional("--reason").value_or(""), session.compute);
  if (proof_output) {
    const ring::SecretKey tracing_key = wallet.secret(opening.entry.tracing);
    session.write_document(
        *proof_output,
        group::prove_opening(signature, opening.entry, tracing_key, session.compute).encode());
    session.report["path"] = proof_output->path();
  }
  session.report.add_fields(opening_fields(opening));
  session.report["group_id"] = to_hex(group.history.id());
  session.report.say(fmt::format("Signed under roster {} by {}: {}", opening.roster,
                                 ring::to_text(opening.entry.member), opening.member));
}

}  // namespace

Commands manager_commands() {
  const Option group{"GROUP", "", "A group that you manage", Count::kOne};
  const std::string member = "A member's name or public key";
  return {
      {"group create",
       "Found a group, with you as its manager",
       "oneof group create board",
       {{"NAME", "", "The group's public name", Count::kOne}},
       group_create},
      {"group admit",
       "Admit members in one new roster, and write REQUEST.credential for each",
       "oneof group admit board ana.request ben.request",
       {group,
        {"REQUEST", "", "A file from `oneof group request`", Count::kSome},
        {"--readmit", "", "Admit revoked keys again"},
        format_option("armor")},
       group_admit},
      {"group credential",
       "Write a member's credential again, under a new one-time code",
       "oneof group credential board Ana -o ana.credential",
       {group,
        {"MEMBER", "", member, Count::kOne},
        format_option("armor"),
        output_option("The credential", Count::kOne)},
       group_credential},
      {"group revoke",
       "Revoke members in one new roster",
       "oneof group revoke board Ana",
       {group, {"MEMBER", "", member, Count::kSome}},
       group_revoke},
      {"group openings",
       "List the signatures that you have opened",
       "oneof group openings board",
       {group},
       group_openings},
      {"open",
       "Find out, as a group's manager, who made a signature",
       "oneof open memo.pdf --group board --reason 'court order' --proof memo.opening",
       {{"FILE", "", "The message; - is standard input", Count::kOne},
        {"--group", "GROUP", group.help, Count::kOne},
        signature_option(),
        {"--proof", "OUT", "Write a proof of the result that anyone can check"},
        {"--reason", "TEXT", "Why, for the wallet's record"},
        format_option("armor")},
       open_signature},
  };
}

}  // namespace oneof::cli
