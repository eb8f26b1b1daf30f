#include "cli/common/group_lookup.hpp"
#include "cli/common/ssh_lists.hpp"
#include "cli/verify/verifying.hpp"
#include "core/base/encoding.hpp"

namespace oneof::cli {
namespace {

constexpr std::uint32_t kMostSigners = 1U << 20;

struct Verify : WithSuite {
  Words files;
  std::optional<std::string> ring;
  std::optional<std::string> group;
  std::optional<std::string> signer;
  std::optional<std::string> id;
  std::optional<std::string> scope;
  std::optional<std::uint32_t> roster;
  bool history = false;
  bool newest = false;
  bool old_tags = false;
  bool subset = false;
  std::optional<std::string> seal;
  std::optional<std::string> opening;
  bool compact = false;
  Words signatures;
  std::optional<std::string> pen_name;
  bool same_signer = false;
  std::optional<std::uint32_t> at_least;
  std::optional<std::string> extract;
};

// Whom a ring signature is expected from, for the library and for the report.
struct RingToVerify {
  RingSigners signers;
  Expected expected;
};

void check_unpublished(const Verify& arguments, const std::string& id) {
  if (arguments.roster || arguments.newest || arguments.history)
    throw_usage("--roster, --newest and --history go only with a group or a published ring");
  if (arguments.id && to_hex(pasted_digest(*arguments.id, "an id")) != id)
    throw Error(ErrorCode::kWrongId,
                "this list has the ring id " + id + ", and no publisher has signed it");
}

RingToVerify unpublished(const Verify& arguments, RingSigners ring, const std::string& id) {
  check_unpublished(arguments, id);
  return {std::move(ring), {"--ring", id}};
}

RingToVerify ring_to_verify(Session& session, const Verify& arguments, NamedKeys members) {
  if (!members.published) {
    const Ring ring = ring_to_use(session, members);
    report_known_keys(session, members.keys);
    return unpublished(arguments, ring, ring.id());
  }
  const PublishedRing list = *members.published;
  if (arguments.id) list.check_id(*arguments.id);
  const auto number = arguments.newest ? list.roster() : arguments.roster;
  if (arguments.roster) members = members_of(list, number);
  check_against_wallet(session, members);
  report_known_keys(session, members.keys);
  return {
      number ? RingSigners(OneRoster{list, *number}) : RingSigners(list),
      {.option = "--ring", .ring_id = list.about(number).ring_id, .roster = number, .list = list}};
}

// A file that is out of date must not bring back a member whose revocation the wallet knows of.
Group group_to_verify(Session& session, const Verify& arguments) {
  const std::string& word = *arguments.group;
  const bool is_file = means_file(session, word, "group", storage::has_group);
  Group given =
      is_file ? read_group_file(session, word) : storage::load_group(session.wallet(), word).group;
  if (arguments.id) given.check_id(*arguments.id);
  const auto known = is_file ? also_in_wallet(session, given) : std::nullopt;
  if (!known) return given;
  storage::check_can_follow(*known, given);
  return reconcile(given, known->group);
}

std::optional<std::string> named_signature(const Verify& arguments) {
  return arguments.signatures.empty() ? std::nullopt : std::optional(arguments.signatures[0]);
}

void verify_with(Session& session, const Verify& arguments, const Words& files,
                 const Verifier& verifier, const Expected& expected) {
  if (arguments.extract)
    return verify_attached(session, files[0], *arguments.extract, expected, verifier);
  verify_files(
      session, files, named_signature(arguments), expected,
      [&](std::size_t count, const auto& load) { return verify_many(count, load, verifier); });
}

void verify_for_ring(Session& session, const Verify& arguments, const Words& files,
                     const RingToVerify& found) {
  if (arguments.subset) throw_usage("--subset goes only with a list of SSH keys");
  const RingSigners& ring = found.signers;
  Expected expected = found.expected;
  const unsigned threads = session.options.threads;
  if (arguments.at_least) {
    const Words& given = arguments.signatures;
    return verify_cosigners(
        session, files[0], given.empty() ? Words{signature_path({}, files[0])} : given,
        *arguments.at_least, ring,
        {threads, arguments.suite, arguments.compact, arguments.old_tags}, expected);
  }
  RingDemands demands{threads, arguments.suite, arguments.compact, Unscoped(), arguments.old_tags};
  if (arguments.scope) demands.expect = InScope{*arguments.scope};
  if (arguments.pen_name) demands.expect = PenName{*arguments.pen_name};
  expected.has_scope = arguments.scope.has_value();
  expected.is_same_signer = arguments.same_signer;
  if (!arguments.same_signer)
    return verify_with(session, arguments, files, {ring, demands}, expected);
  verify_files(session, files, named_signature(arguments), expected,
               [&](std::size_t count, const auto& load) {
                 return verify_same_signer(count, load, ring, demands);
               });
}

void verify_for_ssh_keys(Session& session, const Verify& arguments, const Words& files,
                         const SshRing& list) {
  refuse_with_ssh_keys({{"--suite", arguments.suite},
                        {"--compact", arguments.compact},
                        {"--scope", arguments.scope},
                        {"--pen-name", arguments.pen_name},
                        {"--same-signer", arguments.same_signer},
                        {"--at-least", arguments.at_least},
                        {"--old-tags", arguments.old_tags}});
  check_unpublished(arguments, list.id());
  verify_with(session, arguments, files, {list, {session.options.threads, arguments.subset}},
              {.option = "--ring", .ssh_list = list});
}

void verify_for_list(Session& session, const Verify& arguments, const Words& files) {
  // A ring's file may be named after its id.
  const std::string& word = *arguments.ring;
  const auto id = digest_in(word);
  if (id && (word.size() == 2 * id->size() || !storage::exists(word))) {
    return verify_for_ring(session, arguments, files,
                           unpublished(arguments, RingId::parse(word), to_hex(*id)));
  }
  AnyMembers members = members_to_use(session, word);
  if (const auto* list = std::get_if<SshRing>(&members))
    return verify_for_ssh_keys(session, arguments, files, *list);
  const RingToVerify found =
      ring_to_verify(session, arguments, std::get<NamedKeys>(std::move(members)));
  verify_for_ring(session, arguments, files, found);
}

void verify_for_group(Session& session, const Verify& arguments, const Words& files) {
  const Group group = group_to_verify(session, arguments);
  GroupDemands demands{session.options.threads, arguments.suite, arguments.compact};
  if (arguments.seal) demands.accept = SafeRosters{read_seal(session, *arguments.seal, group)};
  if (arguments.newest) demands.accept = NewestRoster();
  if (arguments.roster) demands.accept = RosterNumber{*arguments.roster};
  if (arguments.opening) demands.opening = session.read<Opening>(*arguments.opening);
  if (arguments.roster && *arguments.roster < group.roster()) {
    session.report.warn(
        fmt::format("roster {} is older than roster {}: a signature under it may come from a "
                    "member since revoked",
                    *arguments.roster, group.roster()));
  }
  session.terminal.working_on("Building the roster's tree");
  verify_with(session, arguments, files, {group, demands},
              {.option = "--group",
               .newest_roster = group.roster(),
               .roster = arguments.newest ? group.roster() : arguments.roster,
               .has_seal = arguments.seal || !group.seals().empty()});
}

// Only which flags can be typed together. The library decides what passes.
void check_combination(const Verify& arguments) {
  const Given ring{"--ring", arguments.ring};
  const Given group{"--group", arguments.group};
  const Given history{"--history", arguments.history};
  const Given scope{"--scope", arguments.scope};
  const Given pen_name{"--pen-name", arguments.pen_name};
  const Given same_signer{"--same-signer", arguments.same_signer};
  const Given at_least{"--at-least", arguments.at_least};
  const Given extract{"--extract", arguments.extract};
  require_one_of({ring, group, {"--signer", arguments.signer}});
  for (const Given& option : {scope, same_signer, at_least}) only_with(option, ring);
  only_with({"--old-tags", arguments.old_tags}, ring);
  only_with({"--subset", arguments.subset}, ring);
  const Given roster{"--roster", arguments.roster};
  const Given newest{"--newest", arguments.newest};
  const Given seal{"--seal", arguments.seal};
  only_with(seal, group);
  for (const Given& option :
       {roster, history, newest, {"--id", arguments.id}, {"--compact", arguments.compact}})
    only_with(option, {"--ring or --group", !arguments.signer});
  for (const Given& option : {history, newest, seal}) not_with(option, roster);
  for (const Given& option : {history, seal}) not_with(option, newest);
  only_with({"--opening", arguments.opening}, group);
  not_with(pen_name, group);
  not_with(pen_name, scope);
  for (const Given& option : {scope, pen_name, same_signer, extract}) not_with(at_least, option);
  not_with(extract, {"-s", arguments.signatures});
  not_with(extract, same_signer);
  if (arguments.signatures.size() > 1 && !arguments.at_least)
    throw_usage("--signature is given twice");
  if (arguments.files.size() > 1 && arguments.extract) throw_usage("--extract goes with one FILE");
  if (arguments.files.size() > 1 && arguments.at_least) {
    throw_usage("--at-least goes with one FILE; put -s before each signature");
  }
}

void verify_command(Session& session, const Verify& arguments) {
  check_combination(arguments);
  const Words files = message_files(session, arguments.files);
  const Words& signatures = arguments.signatures;
  if (files.size() > 1 && (!signatures.empty() || arguments.opening)) {
    throw_usage("-s and --opening go with one FILE");
  }
  for (const std::string& path : signatures) session.input(path);
  if (arguments.ring) return verify_for_list(session, arguments, files);
  if (arguments.group) return verify_for_group(session, arguments, files);
  const KeyDemands demands{session.options.threads, arguments.suite, arguments.pen_name};
  verify_with(session, arguments, files, {public_key_named(session, *arguments.signer), demands},
              {"--signer"});
}

}  // namespace

Commands verifying_commands() {
  return {with_everyday(
      {"--ring", "--group", "--id", "--extract", "--signature"},
      command(
          "verify", "Verify signatures against a ring, a group or a key",
          "oneof verify memo.pdf --ring staff.txt",
          {{&Verify::files, {"FILE", "", "The messages; - is standard input", Count::kSome}},
           {&Verify::ring,
            {"--ring", "RING",
             "A published ring, a ring file, a list of SSH keys, a name in the wallet, or a ring "
             "id"}},
           {&Verify::group,
            {"--group", "GROUP", "A group file, or the name of a group in the wallet"}},
           {&Verify::signer,
            {"--signer", "KEY", "The public key or contact that made a plain signature"}},
           {&Verify::id, id_option("group or ring")},
           {&Verify::subset,
            {"--subset", "",
             "Accept a signature for only some of the SSH keys, and name the others"}},
           {&Verify::scope,
            {"--scope", "TEXT", "Insist on this scope, and list the files that share a tag"}},
           {&Verify::roster,
            {"--roster", "N", "Accept this roster alone, even from a member since revoked"},
            Range{0, kMaxRosterNumber}},
           {&Verify::history,
            {"--history", "",
             "Accept any roster in which nobody has since been revoked (the default)"}},
           {&Verify::newest, {"--newest", "", "Insist on the newest roster"}},
           {&Verify::seal,
            {"--seal", "SEAL", "Also accept the signatures that this separate seal lists"}},
           {&Verify::opening,
            {"--opening", "PROOF", "Also check the manager's proof of who signed"}},
           suite_option("Insist on this suite (default: accept both)"),
           {&Verify::compact,
            {"--compact", "", "Insist on the compact form, which vole always has"}},
           {&Verify::pen_name,
            {"--pen-name", "NAME", "Insist on this pen name; with --signer, check a claim to it"}},
           {&Verify::same_signer,
            {"--same-signer", "",
             "Succeed only if all files have one pen name, or with --scope one tag"}},
           {&Verify::at_least,
            {"--at-least", "K",
             "Count the co-signers of FILE, and fail below K; give -s for each signature"},
            Range{1, kMostSigners}},
           {&Verify::old_tags,
            {"--old-tags", "",
             "Accept the scoped signatures and co-signatures of release 0.2, and no new scoped "
             "ones"}},
           {&Verify::extract,
            {"--extract", "PATH", "FILE holds its message: write that here if it is valid"}},
           {&Verify::signatures, signature_option(Count::kAnyByOne)}},
          verify_command))};
}

}  // namespace oneof::cli
