// Founding a group, and what its manager does to it over the years.
#include "cli/common/replacing.hpp"
#include "cli/common/secret_export.hpp"
#include "cli/group/managing.hpp"
#include "cli/verify/verifying.hpp"
#include "core/base/encoding.hpp"
#include "core/base/random.hpp"
#include "storage/disk.hpp"
#include "storage/wallet/handover.hpp"

namespace oneof::cli {
namespace {

struct GroupRevoke : ManagedGroup {
  Words members;
};

struct GroupSeal : ManagedGroup, WithFormat {
  Words files;
  std::optional<std::string> signature;
  std::optional<std::string> earlier;
  bool from_before = false;
  std::optional<std::string> output;
};

struct GroupHandover : ManagedGroup, SecretExport {};

struct GroupTakeover : SecretImport {
  std::optional<std::string> name;
};

void group_create(Session& session, const ManagedGroup& arguments) {
  const storage::StoredGroup stored =
      storage::create_group(session.unlocked_wallet(), arguments.group, session.options);
  session.report.say("Group id: " + stored.group.id());
  report_roster(session, stored);
  note_new_seed(session);
}

void group_revoke(Session& session, const GroupRevoke& arguments) {
  const storage::StoredGroup before = group_to_change(session, arguments);
  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Revoking");
  report_roster(session,
                storage::revoke_members(wallet, before.name, arguments.members, session.options));
  session.report.note(
      "Verifiers will now refuse earlier signatures, unless they are sealed. If you have "
      "signatures that should stay valid, run `oneof group seal GROUP FILE... --from-before` "
      "before you publish.");
}

// Refuses to overwrite a seal that lists signatures which the new one would lack, as can happen
// with a restored wallet. They would stop verifying.
void check_loses_no_seal(Session& session, const storage::Output& output,
                         const storage::StoredGroup& stored, std::vector<Seal> kept) {
  const auto replaced = file_replaced_by(output, [&](std::string_view file) {
    return Seal::decode(file, stored.group, session.options);
  });
  std::ranges::copy(stored.group.seals(), std::back_inserter(kept));
  if (!replaced || replaced->is_covered_by(kept)) return;
  throw Error(ErrorCode::kOutputProtected,
              output.path() +
                  " lists signatures that this wallet's seal lacks; merge it with "
                  "--seal, and choose another output");
}

void group_seal(Session& session, const GroupSeal& arguments) {
  const storage::StoredGroup stored = group_to_change(session, arguments);
  const Words files = arguments.files.empty() ? Words() : message_files(session, arguments.files);
  if (arguments.signature && files.size() != 1) throw_usage("-s goes with one FILE");
  for (const std::string& file : files)
    session.input(arguments.signature.value_or(file + ".oneof"));
  std::vector<Seal> earlier;
  if (arguments.earlier) earlier.push_back(read_seal(session, *arguments.earlier, stored.group));
  std::optional<storage::Output> output;
  if (arguments.output) {
    output = session.output(*arguments.output);
    check_loses_no_seal(session, *output, stored, earlier);
  }

  storage::Wallet& wallet = session.unlocked_wallet();
  Loaded loaded(files.size());
  const Sealed sealed =
      storage::extend_seal(wallet, stored.name, earlier, files.size(),
                           message_loader(session, files, arguments.signature, loaded),
                           {session.options.threads, arguments.from_before});
  if (output) session.write_document(*output, sealed.seal, arguments.format);

  Report& report = session.report;
  report_group(session, stored);
  report["results"] = Json::array();
  const Expected expected{
      .option = "--group", .newest_roster = stored.group.roster(), .is_sealing = true};
  const std::size_t valid = report_each(report, files, sealed.batch, loaded, expected);
  report["sealed"] = sealed.seal.size();
  if (output) report["path"] = output->path();
  const std::string total = "the seal now lists " + counted(sealed.seal.size(), "signature");
  if (valid == files.size())
    return report.say("Done: " + total + ". Publish it with `oneof group export`.");
  report.fail(failure_of(Verdict::kNotAllValid,
                         fmt::format("left out {} of {} as not valid; {}", files.size() - valid,
                                     counted(files.size(), "file"), total)));
}

void say_what_follows_renewal(Session& session, const storage::StoredGroup& stored) {
  session.report.say(fmt::format("Roster {} changes every secret of '{}'. Its roster id is {}",
                                 stored.group.roster(), stored.name, stored.group.roster_id()));
  session.report.note(
      "Next, run `oneof wallet backup`. Then publish the file from `oneof group export`, announce "
      "that roster id, and send each member a credential from `oneof group credential --all`.");
}

void group_renew(Session& session, const ManagedGroup& arguments) {
  const std::string name = group_to_change(session, arguments).name;
  storage::Wallet& wallet = session.unlocked_wallet();
  session.terminal.working_on("Renewing");
  const storage::StoredGroup stored = storage::renew_group(wallet, name, session.options);
  report_group(session, stored);
  say_what_follows_renewal(session, stored);
}

void report_untraceable(Report& report, std::size_t members, std::string_view advice) {
  report["untraceable_members"] = members;
  if (members == 0) return;
  report.warn(
      fmt::format("the handover lacks the tracing keys of {}, past or present, whose signatures "
                  "cannot be traced with it. {}",
                  counted(members, "member"), advice));
}

// As strong as a one-time code, and written like one.
SecretBytes random_passphrase() {
  const std::string digits = to_hex(random_value<Entropy>());
  return {digits.begin(), digits.end()};
}

void group_handover(Session& session, const GroupHandover& arguments) {
  const storage::StoredGroup stored =
      storage::load_once_managed_group(session.wallet(), arguments.group);
  storage::check_is_current(stored);
  storage::Wallet& wallet = session.unlocked_wallet();
  // The successor must be told the passphrase, so it is never the wallet's.
  const bool makes_passphrase = !arguments.passphrase_file && !arguments.unencrypted;
  const auto passphrase =
      makes_passphrase ? random_passphrase() : export_passphrase(session, arguments);
  const storage::Output output = export_output(session, arguments);
  session.terminal.working_on("Handing over");
  const std::size_t untraceable = tracing_keys_of(session, stored).count_untraceable(stored.group);
  SecretBytes file;
  std::optional<storage::HeldInterrupts> until_reported;
  const auto prepare = [&](const Handover& handover) {
    file = in_encoding(export_handover(handover, passphrase), Encoding::kArmor);
    if (output.is_file()) until_reported.emplace();
  };
  storage::hand_over(wallet, stored.name, prepare, session.options);
  try {
    session.write(output, file, storage::Output::Readers::kOwner);
  } catch (const Error& error) {
    throw Error(error.code(), message_of(error) + ". This wallet no longer manages '" +
                                  stored.name + "'; run the command again to write the handover");
  }
  report_group(session, stored);
  session.report["path"] = output.path();
  session.report["encrypted"] = passphrase.has_value();
  report_untraceable(
      session.report, untraceable,
      "If this wallet was restored from a backup older than their tracing seed, restore a newer "
      "one, import the newest group file, and give the successor a handover from there too");
  session.report.say(
      fmt::format("Wrote {}, for one successor to read with `oneof group takeover`. This wallet no "
                  "longer manages "
                  "'{}'; once the successor does, remove it with `oneof group forget`.",
                  output.path(), stored.name));
  if (makes_passphrase) {
    const std::string shown(text_of(passphrase.value()));
    session.report["passphrase"] = shown;
    session.report.say("  Passphrase: " + shown);
    session.report.note("Send the passphrase apart from the file, by a confidential channel.");
  }
  session.report.deliver();
}

void group_takeover(Session& session, const GroupTakeover& arguments) {
  const SecretBytes file = session.read_document(arguments.file, "handover", kBulkyFileLimit);
  storage::Wallet& wallet = session.unlocked_wallet();
  const Handover handover = open_secret_file(
      session, arguments, arguments.file,
      [&](const auto& passphrase) { return import_handover(file, passphrase, session.options); });
  session.terminal.working_on("Taking over");
  const auto known = storage::find_group(wallet, handover.group.id());
  const storage::StoredGroup stored =
      storage::take_over(wallet, handover, arguments.name, session.options);
  report_group(session, stored);
  session.report.say(
      fmt::format("You now manage '{}'. Group id: {}", stored.name, stored.group.id()));
  const bool is_renewed = !known || known->group.roster() != stored.group.roster();
  if (is_renewed && stored.group.roster() > handover.group.roster() + 1) {
    session.report.warn(fmt::format(
        "the handover ends at roster {}, so someone has managed the group since; if they still "
        "do, it will fork",
        handover.group.roster()));
  }
  report_untraceable(session.report,
                     tracing_keys_of(session, stored).count_untraceable(stored.group),
                     "That concerns only their earlier signatures. Ask for a handover from a "
                     "wallet or backup that has their tracing seed, and take that over too");
  if (is_renewed) say_what_follows_renewal(session, stored);
}

}  // namespace

Commands manager_commands() {
  const Bound<ManagedGroup> group = managed_group_option();
  return {
      command("group create", "Found a group, with you as its manager", "oneof group create board",
              {{&ManagedGroup::group, {"NAME", "", "The group's public name"}}}, group_create),
      command(
          "group seal", "Add signatures to the seal, so that they stay valid after a revocation",
          "oneof group seal board minutes/*",
          {group,
           {&GroupSeal::files, {"FILE", "", "The messages, as `verify` takes them"}},
           {&GroupSeal::signature, signature_option()},
           {&GroupSeal::earlier, {"--seal", "OLD", "An earlier seal that a restored wallet lacks"}},
           {&GroupSeal::from_before,
            {"--from-before", "", "Vouch that you had these signatures before a revocation"}},
           format_option(),
           {&GroupSeal::output, output_option("Also write the seal as a file of its own")}},
          group_seal),
      command(
          "group revoke", "Revoke members in one new roster", "oneof group revoke board Ana",
          {group,
           {&GroupRevoke::members, {"MEMBER", "", "A member's name or public key", Count::kSome}}},
          group_revoke),
      command("group renew",
              "Change every secret, so that an old backup or handover has no more power",
              "oneof group renew board", {group}, group_renew),
      command(
          "group handover", "Write all that the next manager needs, and stop managing",
          "oneof group handover board -o board.handover",
          {group,
           {&GroupHandover::output, output_option("The handover")},
           file_passphrase_option("The handover's passphrase (default: make one, and print it)"),
           unencrypted_option()},
          group_handover),
      command("group takeover", "Become the manager of a group that was handed over, and renew it",
              "oneof group takeover board.handover",
              {{&GroupTakeover::file, {"FILE", "", "The handover"}},
               {&GroupTakeover::name, new_group_name_option()},
               file_passphrase_option("The handover's passphrase")},
              group_takeover),
  };
}

}  // namespace oneof::cli
