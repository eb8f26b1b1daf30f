// The group commands that members and verifiers use.
#include "cli/lookup.hpp"
#include "core/base/encoding.hpp"

namespace oneof::cli {
namespace {

std::string role_in(Session& session, const storage::StoredGroup& group) {
  if (group.is_managed) return "manager";
  const std::vector<group::Record> records = storage::memberships(session.wallet(), group);
  if (records.empty()) return "verifier";
  return std::ranges::count(records, 0U, &group::Record::revoked) != 0 ? "member" : "revoked";
}

Json describe(Session& session, const storage::StoredGroup& group) {
  Json fields = group_fields(group.history, group.history.newest());
  const std::string role = role_in(session, group);
  fields["name"] = group.name;
  fields["role"] = role;
  session.report.say(fmt::format(
      "{}: roster {}, {}, your role: {}, group id {}", group.name, group.history.newest(),
      counted(group.history.rosters.back().members, "member"), role, to_hex(group.history.id())));
  return fields;
}

void report_stored_group(Session& session, const storage::StoredGroup& group, bool was_known) {
  session.report.add_fields(describe(session, group));
  if (!was_known)
    session.report.note(
        "This group is new to you: compare its id with the one its manager announced.");
  if (role_in(session, group) == "revoked") {
    session.report.warn("your membership was revoked: you can no longer sign for '" + group.name +
                        "'");
  }
}

void group_import(Session& session) {
  const std::string& path = session.arguments["FILE"];
  storage::Wallet& wallet = session.wallet();
  const auto file = session.read<group::GroupFile>(path);
  session.terminal.working_on("Checking the roster");
  storage::naming_file(path, [&] {
    file.check_signature(session.compute);
    return file.history.roster(file.history.newest(), session.compute);
  });
  const bool was_known = storage::name_of_group(wallet, file.history.manager).has_value();
  report_stored_group(
      session, storage::store_group(wallet, file, session.arguments.optional("--name")), was_known);
}

void group_export(Session& session) {
  const auto wanted = session.arguments.number("--roster", 0, group::kMaxRosters - 1);
  const storage::StoredGroup group =
      storage::load_group(session.wallet(), session.arguments["GROUP"]);
  const storage::Output output = session.output(session.arguments["--output"]);
  const std::uint32_t number = wanted.value_or(group.history.newest());
  session.terminal.working_on("Writing the roster");
  session.write_document(
      output, storage::load_group_file(session.wallet(), group, number, session.compute).encode());
  session.report.add_fields(group_fields(group.history, number));
  session.report["path"] = output.path();
  session.report.say(
      fmt::format("Wrote roster {} of '{}' to {}.", number, group.name, output.path()));
}

void group_request(Session& session) {
  const storage::StoredGroup group =
      storage::load_group(session.wallet(), session.arguments["GROUP"]);
  const storage::KnownKey key = own_key_named(session, session.arguments["--key"]);
  const storage::Output output = session.output(session.arguments["--output"]);
  const auto request =
      group::JoinRequest::sign(group.history.id(), session.unlocked_wallet().secret(key.public_key),
                               session.arguments["--as"], session.compute);
  session.write_document(output, request.encode());
  session.report["group_id"] = to_hex(request.group);
  session.report["member"] = request.name;
  session.report["public_key"] = ring::to_text(key.public_key);
  session.report["path"] = output.path();
  session.report.say(
      fmt::format("Wrote {}. Send it to the manager of '{}', who will be able to trace "
                  "your signatures for the group.",
                  output.path(), group.name));
}

void group_join(Session& session) {
  const std::string& path = session.arguments["CREDENTIAL"];
  storage::Wallet& wallet = session.wallet();
  const auto credential = session.read<group::Credential>(path);
  const SecretBytes typed = session.secret_from(session.arguments.optional("--code-file"),
                                                "the one-time code", "--code-file");
  group::OneTimeCode code;
  if (!from_hex(text_of(typed), code, " \t-\"")) {
    throw Error(ErrorCode::kWrongCode, "a one-time code has 64 hexadecimal digits");
  }
  session.terminal.working_on("Checking the credential");
  const group::Admission admission =
      storage::naming_file(path, [&] { return credential.redeem(code, session.compute); });
  const bool was_known =
      storage::name_of_group(wallet, credential.group.history.manager).has_value();
  const storage::StoredGroup group = storage::join_group(
      session.unlocked_wallet(), credential.group, admission, session.arguments.optional("--name"));
  report_stored_group(session, group, was_known);
  session.report["public_key"] = ring::to_text(admission.member);
  session.report.warn(
      "the manager of '" + group.name +
      "' can trace every signature that you make for it, and prove that it is yours");
}

void group_list(Session& session) {
  session.report["groups"] = Json::array();
  for (const std::string& name : storage::list_groups(session.wallet())) {
    session.report["groups"].push_back(
        describe(session, storage::load_group(session.wallet(), name)));
  }
}

void group_show(Session& session) {
  const storage::StoredGroup group =
      storage::load_group(session.wallet(), session.arguments["GROUP"]);
  session.report.add_fields(describe(session, group));
  session.report["manager"] = ring::to_text(group.history.manager);
  session.report["records"] = Json::array();
  for (std::size_t i = 0; i < group.member_names.size(); ++i) {
    const group::Record& record = group.history.records[i];
    const std::string key = ring::to_text(record.entry.member);
    const std::string& name = group.member_names[i];
    if (session.report.is_json()) {
      session.report["records"].push_back({{"member", name},
                                           {"public_key", key},
                                           {"joined", record.joined},
                                           {"revoked", record.revoked}});
    }
    session.report.say(
        fmt::format("{} joined in roster {}{}{}", key, record.joined,
                    record.revoked == 0 ? "" : fmt::format(", revoked in {}", record.revoked),
                    name.empty() ? "" : ": " + name));
  }
}

}  // namespace

Commands group_commands() {
  const Option group{"GROUP", "", "The group's name in this wallet", Count::kOne};
  const Option name{"--name", "NAME", "A new group's name here (default: the one in the file)"};
  return {
      {"group",
       "Run or join a group, whose manager can trace signatures",
       "oneof group create board",
       {}},
      {"group import",
       "Add a group, or its newer roster",
       "oneof group import board.group",
       {{"FILE", "", "A group file", Count::kOne}, name},
       group_import},
      {"group export",
       "Write the public group file: the manager's key and the rosters",
       "oneof group export board -o board.group",
       {group,
        {"--roster", "N", "The file as it was at this roster"},
        format_option("armor"),
        output_option("The group file", Count::kOne)},
       group_export},
      {"group request",
       "Ask to join a group",
       "oneof group request board --key me --as Ana -o ana.request",
       {group,
        {"--key", "NAME", "The key to join with", Count::kOne},
        {"--as", "TEXT", "The name by which the manager will know you", Count::kOne},
        format_option("armor"),
        output_option("The request", Count::kOne)},
       group_request},
      {"group join",
       "Join with the manager's credential and one-time code",
       "oneof group join ana.request.credential",
       {{"CREDENTIAL", "", "The credential", Count::kOne},
        {"--code-file", "PATH", "Take the one-time code from its first line (default: ask)"},
        name},
       group_join},
      {"group list", "List the wallet's groups", "oneof group list", {}, group_list},
      {"group show",
       "List a group's members, past and present",
       "oneof group show board",
       {group},
       group_show},
  };
}

}  // namespace oneof::cli
