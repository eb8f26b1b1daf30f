// The group commands that members and verifiers use.
#include "api/signatures.hpp"
#include "cli/group_lookup.hpp"
#include "core/base/text.hpp"

namespace oneof::cli {
namespace {

struct KnownGroup {
  std::string group;
};

struct GroupImport {
  std::string file;
  std::optional<std::string> name;
};

struct GroupExport : KnownGroup, WithFormat {
  std::optional<std::uint32_t> roster;
  std::string output;
};

struct GroupRequest : KnownGroup, WithFormat {
  std::string key;
  std::string as;
  std::string output;
};

struct GroupJoin : GroupImport {
  std::optional<std::string> code_file;
};

std::string role_in(Session& session, const storage::StoredGroup& stored) {
  if (stored.is_managed) return "manager";
  const std::vector<MemberRecord> records = storage::memberships(session.wallet(), stored);
  if (records.empty()) return "verifier";
  return std::ranges::count(records, 0U, &MemberRecord::revoked) != 0 ? "member" : "revoked";
}

Json describe(Session& session, const storage::StoredGroup& stored) {
  const Group& group = stored.group;
  Json fields = group_fields(group, group.roster());
  const std::string role = role_in(session, stored);
  fields["name"] = stored.name;
  fields["role"] = role;
  session.report.say(
      fmt::format("{}: roster {}, {}, your role: {}, group id {}", stored.name, group.roster(),
                  counted(summary_of(group, group.roster()).members, "member"), role, group.id()));
  return fields;
}

void report_stored_group(Session& session, const storage::StoredGroup& stored, bool was_known) {
  session.report.add_fields(describe(session, stored));
  if (!was_known)
    session.report.note(
        "This group is new to you: compare its id with the one its manager announced.");
  if (role_in(session, stored) == "revoked") {
    session.report.warn("your membership was revoked: you can no longer sign for '" + stored.name +
                        "'");
  }
}

void group_import(Session& session, const GroupImport& arguments) {
  storage::Wallet& wallet = session.wallet();
  const Group group = read_group_file(session, arguments.file);
  session.terminal.working_on("Checking the roster");
  storage::naming_file(arguments.file, [&] { return prepare_roster(group, session.options); });
  const bool was_known = storage::name_in_wallet(wallet, group).has_value();
  report_stored_group(session, storage::store_group(wallet, group, arguments.name), was_known);
}

void group_export(Session& session, const GroupExport& arguments) {
  const storage::StoredGroup stored = storage::load_group(session.wallet(), arguments.group);
  const storage::Output output = session.output(arguments.output);
  const std::uint32_t number = arguments.roster.value_or(stored.group.roster());
  session.terminal.working_on("Writing the roster");
  session.write_document(
      output, storage::load_signed_group(session.wallet(), stored, number, session.options),
      arguments.format);
  session.report.add_fields(group_fields(stored.group, number));
  session.report["path"] = output.path();
  session.report.say(
      fmt::format("Wrote roster {} of '{}' to {}.", number, stored.name, output.path()));
}

void group_request(Session& session, const GroupRequest& arguments) {
  const storage::StoredGroup stored = storage::load_group(session.wallet(), arguments.group);
  const KnownKey key = own_key_named(session, arguments.key);
  const storage::Output output = session.output(arguments.output);
  const auto request = JoinRequest::create(session.unlocked_wallet().secret(key.public_key),
                                           stored.group, arguments.as, session.options);
  session.write_document(output, request, arguments.format);
  session.report["group_id"] = stored.group.id();
  session.report["member"] = normalized_name(arguments.as);
  session.report["public_key"] = key.public_key.to_string();
  session.report["path"] = output.path();
  session.report.say(
      fmt::format("Wrote {}. Send it to the manager of '{}', who will be able to trace "
                  "your signatures for the group.",
                  output.path(), stored.name));
}

void group_join(Session& session, const GroupJoin& arguments) {
  storage::Wallet& wallet = session.wallet();
  const auto credential = session.read<Credential>(arguments.file);
  const auto code = OneTimeCode::parse(
      text_of(session.secret_from(arguments.code_file, "the one-time code", "--code-file")));
  session.terminal.working_on("Checking the credential");
  const Membership membership = storage::naming_file(
      arguments.file, [&] { return redeem(credential, code, session.options); });
  const bool was_known = storage::name_in_wallet(wallet, membership.group).has_value();
  const storage::StoredGroup stored =
      storage::join_group(session.unlocked_wallet(), membership, arguments.name);
  report_stored_group(session, stored, was_known);
  session.report["public_key"] = membership.member.to_string();
  session.report.warn(
      "the manager of '" + stored.name +
      "' can trace every signature that you make for it, and prove that it is yours");
}

void group_list(Session& session) {
  session.report["groups"] = Json::array();
  for (const std::string& name : storage::list_groups(session.wallet())) {
    session.report["groups"].push_back(
        describe(session, storage::load_group(session.wallet(), name)));
  }
}

void group_show(Session& session, const KnownGroup& arguments) {
  const storage::StoredGroup stored = storage::load_group(session.wallet(), arguments.group);
  session.report.add_fields(describe(session, stored));
  session.report["manager"] = manager_of(stored.group).to_string();
  session.report["records"] = Json::array();
  for (const NamedRecord& record : storage::load_records(session.wallet(), stored)) {
    const std::string key = record.member.to_string();
    if (session.report.is_json()) {
      session.report["records"].push_back({{"member", record.name},
                                           {"public_key", key},
                                           {"joined", record.joined},
                                           {"revoked", record.revoked}});
    }
    session.report.say(
        fmt::format("{} joined in roster {}{}{}", key, record.joined,
                    record.revoked == 0 ? "" : fmt::format(", revoked in {}", record.revoked),
                    record.name.empty() ? "" : ": " + record.name));
  }
}

}  // namespace

Commands group_commands() {
  const Bound<KnownGroup> group{&KnownGroup::group,
                                {"GROUP", "", "The group's name in this wallet"}};
  const Bound<GroupImport> name{
      &GroupImport::name,
      {"--name", "NAME", "A new group's name here (default: the one in the file)"}};
  return {
      {"group",
       "Run or join a group, whose manager can trace signatures",
       "oneof group create board",
       {}},
      command("group import", "Add a group, or its newer roster", "oneof group import board.group",
              {{&GroupImport::file, {"FILE", "", "A group file"}}, name}, group_import),
      command("group export", "Write the public group file: the manager's key and the rosters",
              "oneof group export board -o board.group",
              {group,
               {&GroupExport::roster,
                {"--roster", "N", "The file as it was at this roster"},
                Range{0, kMaxRosterNumber}},
               format_option(),
               {&GroupExport::output, output_option("The group file")}},
              group_export),
      command("group request", "Ask to join a group",
              "oneof group request board --key me --as Ana -o ana.request",
              {group,
               {&GroupRequest::key, {"--key", "NAME", "The key to join with"}},
               {&GroupRequest::as, {"--as", "TEXT", "The name by which the manager will know you"}},
               format_option(),
               {&GroupRequest::output, output_option("The request")}},
              group_request),
      command(
          "group join", "Join with the manager's credential and one-time code",
          "oneof group join ana.request.credential",
          {{&GroupJoin::file, {"CREDENTIAL", "", "The credential"}},
           {&GroupJoin::code_file,
            {"--code-file", "PATH", "Take the one-time code from its first line (default: ask)"}},
           name},
          group_join),
      command("group list", "List the wallet's groups", "oneof group list", group_list),
      command("group show", "List a group's members, past and present", "oneof group show board",
              {group}, group_show),
  };
}

}  // namespace oneof::cli
