#include "cli/common/group_lookup.hpp"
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
  std::optional<std::string> scope;
  std::optional<std::uint32_t> roster;
  bool history = false;
  bool newest = false;
  bool old_tags = false;
  std::optional<std::string> seal;
  std::optional<std::string> opening;
  bool compact = false;
  Words signatures;
  std::optional<std::string> pen_name;
  bool same_signer = false;
  std::optional<std::uint32_t> at_least;
  std::optional<std::string> extract;
};

RingOrId ring_to_verify(Session& session, const std::string& word) {
  // A ring's file may be named after its id.
  const auto id = digest_in(word);
  if (id && (word.size() == 2 * id->size() || !storage::exists(word))) return RingId::parse(word);
  const Ring ring = ring_named(session, word);
  report_known_keys(session, ring);
  return ring;
}

// A file that is out of date must not bring back a member whose revocation the wallet knows of.
Group group_to_verify(Session& session, const Verify& arguments) {
  if (!means_file(session, *arguments.group, "group", storage::has_group))
    return storage::load_group(session.wallet(), *arguments.group).group;
  const Group file = read_group_file(session, *arguments.group);
  const auto known = also_in_wallet(session, file);
  if (known) storage::check_can_follow(*known, file);
  Group group = known ? reconcile(file, known->group) : file;
  if (arguments.roster.value_or(file.roster()) == group.roster()) {
    session.report.warn(
        fmt::format("this file ends at roster {}; if there is a newer one, the signer may be a "
                    "member since revoked",
                    group.roster()));
  }
  return group;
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

void verify_for_ring(Session& session, const Verify& arguments, const Words& files) {
  const RingOrId ring = ring_to_verify(session, *arguments.ring);
  const unsigned threads = session.options.threads;
  if (arguments.at_least) {
    const Words& given = arguments.signatures;
    return verify_cosigners(session, files[0],
                            given.empty() ? Words{signature_path({}, files[0])} : given,
                            *arguments.at_least, ring,
                            {threads, arguments.suite, arguments.compact, arguments.old_tags});
  }
  RingDemands demands{threads, arguments.suite, arguments.compact, Unscoped(), arguments.old_tags};
  if (arguments.scope) demands.expect = InScope{*arguments.scope};
  if (arguments.pen_name) demands.expect = PenName{*arguments.pen_name};
  const Expected expected{"--ring", id_of(ring), arguments.scope.has_value(),
                          arguments.same_signer};
  if (!arguments.same_signer)
    return verify_with(session, arguments, files, {ring, demands}, expected);
  verify_files(session, files, named_signature(arguments), expected,
               [&](std::size_t count, const auto& load) {
                 return verify_same_signer(count, load, ring, demands);
               });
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
               .has_seal = arguments.seal.has_value()});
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
  const Given roster{"--roster", arguments.roster};
  const Given newest{"--newest", arguments.newest};
  const Given seal{"--seal", arguments.seal};
  for (const Given& option : {roster, history, newest, seal}) only_with(option, group);
  for (const Given& option : {history, newest, seal}) not_with(option, roster);
  for (const Given& option : {history, seal}) not_with(option, newest);
  only_with({"--opening", arguments.opening}, group);
  only_with({"--compact", arguments.compact}, {"--ring or --group", !arguments.signer});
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
  if (arguments.ring) return verify_for_ring(session, arguments, files);
  if (arguments.group) return verify_for_group(session, arguments, files);
  const KeyDemands demands{session.options.threads, arguments.suite, arguments.pen_name};
  verify_with(session, arguments, files, {public_key_named(session, *arguments.signer), demands},
              {"--signer"});
}

}  // namespace

Commands verifying_commands() {
  return {command(
      "verify", "Check signatures against a ring, a group or a key",
      "oneof verify memo.pdf --ring staff.txt",
      {{&Verify::files, {"FILE", "", "The messages; - is standard input", Count::kSome}},
       {&Verify::ring,
        {"--ring", "RING", "A ring file, the name of a ring in the wallet, or a ring id"}},
       {&Verify::group, {"--group", "GROUP", "A group file, or the name of a group in the wallet"}},
       {&Verify::signer,
        {"--signer", "KEY", "The public key or contact that made a plain signature"}},
       {&Verify::scope,
        {"--scope", "TEXT", "Insist on this scope, and list the files that share a tag"}},
       {&Verify::roster,
        {"--roster", "N", "Accept this roster alone, even from a member since revoked"},
        Range{0, kMaxRosterNumber}},
       {&Verify::history,
        {"--history", "",
         "Accept any roster in which nobody has since been revoked (the default)"}},
       {&Verify::newest, {"--newest", "", "Insist on the group's newest roster"}},
       {&Verify::seal, {"--seal", "SEAL", "Also accept the signatures that this seal lists"}},
       {&Verify::opening, {"--opening", "PROOF", "Also check the manager's proof of who signed"}},
       suite_option("Insist on this suite (default: accept both)"),
       {&Verify::compact, {"--compact", "", "Insist on the compact form, which vole always has"}},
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
         "Accept the scoped signatures and co-signatures of release 0.2, and no new scoped ones"}},
       {&Verify::extract,
        {"--extract", "PATH", "FILE holds its message: write that here if it is valid"}},
       {&Verify::signatures, signature_option(Count::kAnyByOne)}},
      verify_command)};
}

}  // namespace oneof::cli
