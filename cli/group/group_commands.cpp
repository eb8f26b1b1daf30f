// The group commands that members and verifiers use.
#include <fmt/ranges.h>

#include "cli/common/group_lookup.hpp"
#include "cli/common/replacing.hpp"
#include "core/base/text.hpp"
#include "storage/wallet/forgetting.hpp"
#include "storage/wallet/manager.hpp"

namespace oneof::cli {
namespace {

struct KnownGroup {
  std::string group;
};

struct GroupImport {
  std::string file;
  std::optional<std::string> name;
  std::optional<std::string> id;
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
  std::optional<std::string> group_file;
};

struct GroupForget : KnownGroup {
  bool yes = false;
};

std::string role_in(Session& session, const storage::StoredGroup& stored) {
  if (stored.is_managed) return "manager";
  if (stored.is_handed_over) return "former_manager";
  const std::vector<MemberRecord> records = storage::memberships(session.wallet(), stored);
  if (records.empty()) return "verifier";
  return std::ranges::count(records, 0U, &MemberRecord::removed) != 0 ? "member" : "revoked";
}

Json describe(Session& session, const Group& group, const std::string& name,
              const std::string& role) {
  Json fields = group_fields(group);
  fields["name"] = name;
  fields["role"] = role;
  session.report.say(fmt::format("{}: roster {}, {}, your role: {}, group id {}, roster id {}",
                                 name, group.roster(), counted(group.size(), "member"), role,
                                 group.id(), group.roster_id()));
  return fields;
}

Json describe(Session& session, const storage::StoredGroup& stored) {
  return describe(session, stored.group, stored.name, role_in(session, stored));
}

void report_stored_group(Session& session, const storage::StoredGroup& stored, bool is_trusted) {
  session.report.add_fields(describe(session, stored));
  if (!is_trusted)
    session.report.note(
        "This group is new to you: compare its roster id with the one that its manager announced.");
  if (role_in(session, stored) == "revoked") {
    session.report.warn("your membership was revoked: you can no longer sign for '" + stored.name +
                        "'");
  }
  const std::vector<MemberRecord> own = storage::memberships(session.wallet(), stored);
  if (!own.empty() && own.back().revoked != 0 && own.back().removed == 0) {
    session.report.warn("'" + stored.name +
                        "' was renewed: to sign again, get your new credential from the manager");
  }
}

// With its newest roster checked against its members.
Group read_checked_group(Session& session, const std::string& path) {
  Group group = read_group_file(session, path);
  session.terminal.working_on("Checking the roster");
  storage::naming_file(path, [&] { check_newest_roster(group, session.options); });
  return group;
}

void group_import(Session& session, const GroupImport& arguments) {
  storage::Wallet& wallet = session.wallet();
  const Group group = read_checked_group(session, arguments.file);
  if (arguments.id) storage::naming_file(arguments.file, [&] { group.check_id(*arguments.id); });
  const bool is_trusted = arguments.id || storage::find_group(wallet, group.id());
  report_stored_group(session, storage::import_group(wallet, group, arguments.name), is_trusted);
}

void group_export(Session& session, const GroupExport& arguments) {
  const storage::StoredGroup stored = storage::load_group(session.wallet(), arguments.group);
  storage::check_can_publish(session.wallet(), stored);
  const storage::Output output = session.output(arguments.output);
  session.terminal.working_on("Writing the roster");
  const auto replaced = file_replaced_by(
      output, [&](std::string_view file) { return Group::decode(file, session.options); });
  if (replaced) check_loses_no_roster(output, *replaced, stored.group);
  const Group group =
      storage::checked_group(session.wallet(), stored, session.options, arguments.roster);
  session.write_document(output, group, arguments.format);
  session.report.add_fields(group_fields(group));
  session.report["path"] = output.path();
  session.report.say(fmt::format("Wrote roster {} of '{}' to {}. Its roster id is {}",
                                 group.roster(), stored.name, output.path(), group.roster_id()));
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

// The group that the credential is redeemed in: the newer of the given file and the wallet's copy.
std::optional<Group> group_to_join(Session& session, const GroupJoin& arguments,
                                   const Credential& credential) {
  std::optional<Group> given;
  if (arguments.group_file) given = read_checked_group(session, *arguments.group_file);
  const auto id = given ? given->id() : credential.group_needed();
  const auto stored = id ? storage::find_group(session.wallet(), *id) : std::nullopt;
  if (!stored) return given;
  return reconcile(given.value_or(stored->group), stored->group);
}

void group_join(Session& session, const GroupJoin& arguments) {
  storage::Wallet& wallet = session.wallet();
  const auto credential = session.read<Credential>(arguments.file);
  const std::optional<Group> known = group_to_join(session, arguments, credential);
  std::optional<Membership> redeemed;
  session.with_more_tries(arguments.code_file, [&] {
    const auto code = OneTimeCode::parse(
        text_of(session.secret_from(arguments.code_file, "the one-time code", "--code-file")));
    session.terminal.working_on("Checking the credential");
    redeemed = storage::naming_file(arguments.file, [&] {
      return redeem(credential, code, {session.options.threads, known});
    });
  });
  const Membership& membership = redeemed.value();
  const bool was_known = storage::find_group(wallet, membership.group.id()).has_value();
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

// We check only the newest roster, because checking all would take time in proportion to rosters
// times members.
constexpr const char* kUnchecked =
    "Only the present members were checked. Past members, and when each joined or left, are the "
    "manager's claim.";

// These two return the records to list.
std::vector<NamedRecord> describe_stored(Session& session, const std::string& name) {
  const storage::StoredGroup stored = storage::load_group(session.wallet(), name);
  session.report.add_fields(describe(session, stored));
  session.report["manager"] = stored.group.manager().to_string();
  if (!stored.is_managed) session.report.note(kUnchecked);
  return storage::load_records(session.wallet(), stored);
}

std::vector<NamedRecord> describe_file(Session& session, const std::string& path) {
  const Group group = read_checked_group(session, path);
  session.report.add_fields(describe(session, group, group.name(), "verifier"));
  session.report["manager"] = group.manager().to_string();
  session.report.say(kUnchecked);
  const auto known = also_in_wallet(session, group);
  try {
    if (known) check_continues(group, known->group);
  } catch (const Error& error) {
    session.report.warn("this file is not what the wallet knows: " + message_of(error));
  }
  std::vector<NamedRecord> records;
  for (const MemberRecord& record : group.records()) records.push_back({record, ""});
  return records;
}

// One record for each stay of a member, however often the group was renewed meanwhile.
std::vector<NamedRecord> stays_in(std::vector<NamedRecord> records) {
  std::set<std::pair<PublicKey, std::uint32_t>> replacements;
  for (const NamedRecord& record : records) {
    if (record.revoked != record.removed) replacements.emplace(record.member, record.revoked);
  }
  std::erase_if(records, [&](const NamedRecord& record) {
    return replacements.contains({record.member, record.joined});
  });
  return records;
}

void group_show(Session& session, const KnownGroup& arguments) {
  // If the word is both a group in the wallet and a file, the wallet's group is meant.
  const std::string& word = arguments.group;
  bool is_file = word == "-" || storage::exists(word);
  if (is_file) {
    session.consult_wallet(
        [&](storage::Wallet& wallet) { is_file = !storage::has_group(wallet, word); });
  }
  const std::vector<NamedRecord> records =
      stays_in((is_file ? describe_file : describe_stored)(session, word));
  session.report["history"] = "unchecked";
  session.report["records"] = Json::array();
  for (const NamedRecord& record : records) {
    const std::string key = record.member.to_string();
    if (session.report.is_json()) {
      session.report.append("records", {{"member", record.name},
                                        {"public_key", key},
                                        {"joined", record.joined},
                                        {"revoked", record.removed}});
    }
    session.report.say(
        fmt::format("{} joined in roster {}{}{}", key, record.joined,
                    record.removed == 0 ? "" : fmt::format(", revoked in {}", record.removed),
                    record.name.empty() ? "" : ": " + record.name));
  }
}

std::string secrets_in(const storage::Holdings& held) {
  Words parts;
  if (held.manager_keys != 0) parts.emplace_back("the manager's key");
  if (held.seeds != 0) parts.push_back(counted(held.seeds, "tracing seed"));
  if (held.random_keys != 0)
    parts.push_back(counted(held.random_keys, "tracing key") + " of members");
  if (held.manager_keys != 0) {
    parts.push_back("the members' names, the seal and the record of " +
                    counted(held.openings, "opening"));
  }
  if (held.memberships != 0)
    parts.emplace_back("your own tracing key, without which you need a new credential to sign");
  return parts.empty() ? "no secret" : fmt::format("{}", fmt::join(parts, "; "));
}

void group_forget(Session& session, const GroupForget& arguments) {
  const std::string name = normalized_name(arguments.group);
  const storage::Holdings held = storage::holdings_of(session.wallet(), name);
  if (!arguments.yes) {
    session.report.note(fmt::format("Forgetting '{}' removes {}.", name, secrets_in(held)));
    session.confirm("Forget it?");
  }
  storage::forget_group(session.wallet(), name, held);
  session.report["name"] = name;
  session.report["removed"] = {{"manager_keys", held.manager_keys},
                               {"tracing_seeds", held.seeds},
                               {"tracing_keys", held.random_keys},
                               {"memberships", held.memberships},
                               {"openings", held.openings}};
  session.report.say(fmt::format("Forgot '{}', and with it {}.", name, secrets_in(held)));
}

}  // namespace

Commands group_commands() {
  const Bound<KnownGroup> group{&KnownGroup::group,
                                {"GROUP", "", "The group's name in this wallet"}};
  const Bound<GroupImport> name{&GroupImport::name, new_group_name_option()};
  return {
      {"group",
       "Run or join a group, whose manager can trace signatures",
       "oneof group create board",
       {}},
      command("group import", "Add a group, or its newer roster", "oneof group import board.group",
              {{&GroupImport::file, {"FILE", "", "A group file"}},
               name,
               {&GroupImport::id, id_option("group")}},
              group_import),
      command("group export", "Write the public group file: the rosters and the seal",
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
           {&GroupJoin::group_file,
            {"--group", "FILE",
             "The group file, if a slim credential's roster is not imported yet"}},
           name},
          group_join),
      command("group list", "List the wallet's groups", "oneof group list", group_list),
      command(
          "group show", "List a group's members, past and present", "oneof group show board",
          {{&KnownGroup::group, {"GROUP", "", "A group file, or a group's name in this wallet"}}},
          group_show),
      command("group forget", "Remove a group from the wallet, with its secrets",
              "oneof group forget board",
              {group, {&GroupForget::yes, {"--yes", "", "Do not ask first"}}}, group_forget),
  };
}

}  // namespace oneof::cli
