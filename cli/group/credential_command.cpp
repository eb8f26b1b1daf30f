// Writing credentials again: for one member who lost theirs, or for all after a renewal.
#include <filesystem>

#include "cli/group/credentials.hpp"
#include "core/base/text.hpp"
#include "storage/wallet/tracing.hpp"

namespace oneof::cli {
namespace {

struct GroupCredential : Delivering {
  std::optional<std::string> member;
  bool all = false;
  std::string output;
};

// A member chose their name, so only its letters and digits go into the file's. The key keeps
// two files apart.
std::string file_name_for(const Member& member) {
  constexpr std::size_t kMostNameBytes = 96;
  constexpr std::size_t kKeyCharacters = 22;
  std::string name = escaped(member.name).substr(0, kMostNameBytes);
  while (!is_utf8(name)) name.pop_back();
  const auto is_mark = [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; };
  std::ranges::replace_if(name, is_mark, '_');
  return name + (name.empty() ? "" : "-") + member.key.to_string().substr(0, kKeyCharacters);
}

// Enrolling present members adds no roster.
Intake with_tracing_keys(Session& session, const storage::StoredGroup& stored,
                         std::span<const NamedRecord> records, std::span<const Member> members) {
  storage::Wallet& wallet = session.unlocked_wallet();
  return enrol(storage::checked_group(wallet, stored, session.options), records, members,
               wallet.secret(stored.group.manager()), storage::load_tracing_secrets(wallet, stored),
               session.options);
}

void write_all_credentials(Session& session, const GroupCredential& arguments,
                           const storage::StoredGroup& stored,
                           std::span<const NamedRecord> records) {
  if (arguments.output == "-") throw_usage("with --all, -o names a folder");
  const std::filesystem::path folder = arguments.output;
  storage::make_parent_folders(folder / "");
  const std::filesystem::path place = storage::resolved(folder);
  Deliveries deliveries(session, arguments, stored);
  for (const NamedRecord& record : records) {
    if (record.revoked != 0) continue;
    const Member member{record.member, record.name};
    const std::string name = file_name_for(member);
    deliveries.add(member, folder / name, place / name);
  }
  if (deliveries.members().empty())
    throw Error(ErrorCode::kNotFound, "'" + stored.name + "' has no members");
  const Intake intake = with_tracing_keys(session, stored, records, deliveries.members());
  deliveries.begin();
  deliveries.finish(intake.group, intake.members, stored.group.roster());
}

void group_credential(Session& session, const GroupCredential& arguments) {
  require_one_of({{"MEMBER", arguments.member}, {"--all", arguments.all}});
  only_with({"--codes", arguments.codes}, {"--all", arguments.all});
  const storage::StoredGroup stored = managed_group(session, arguments);
  storage::check_can_publish(session.wallet(), stored);
  const std::vector<NamedRecord> records = storage::load_records(session.wallet(), stored);
  if (!arguments.member) return write_all_credentials(session, arguments, stored, records);
  const std::vector<Member> member = find_members(records, Words{*arguments.member});
  const Delivery delivery{session.output(arguments.output), {}};
  const Intake intake = with_tracing_keys(session, stored, records, member);
  deliver(session, arguments, intake.group, intake.members.at(0), delivery, true);
  note_code_channel(session);
}

}  // namespace

Commands credential_commands() {
  return {command(
      "group credential", "Write a member's credential again, under a new one-time code",
      "oneof group credential board Ana -o ana.credential",
      {managed_group_option(),
       {&GroupCredential::member, {"MEMBER", "", "A member's name or public key"}},
       {&GroupCredential::all, {"--all", "", "Write one for every member, as after a renewal"}},
       slim_option(),
       codes_option(),
       format_option(),
       {&GroupCredential::output,
        output_option("The credential, or with --all a folder for them")}},
      group_credential)};
}

}  // namespace oneof::cli
