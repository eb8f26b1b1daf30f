#include "api/history.hpp"
#include "cli/group_lookup.hpp"
#include "cli/verifying.hpp"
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

void warn_of_revocation(Session& session, const NamedGroup& named, const Verify& arguments,
                        std::uint32_t newest) {
  const std::uint32_t number = arguments.roster.value_or(named.group.roster());
  if (number < newest && arguments.roster) {
    session.report.warn(
        fmt::format("roster {} is older than roster {}: a signature under it may come from a "
                    "member since revoked",
                    number, newest));
  } else if (number == newest && named.is_file) {
    session.report.warn(
        fmt::format("this file ends at roster {}; if there is a newer one, the signer may be a "
                    "member since revoked",
                    number));
  }
}

Expected expected_ring(Session& session, const Verify& arguments) {
  if (arguments.scope) check_scope(*arguments.scope);
  const std::string& word = *arguments.ring;
  // A ring's file may be named after its id.
  const auto id = digest_in(word);
  if (id && (word.size() == 2 * id->size() || !storage::exists(word)))
    return {RingId::parse(word), to_hex(*id)};
  const Ring ring = ring_named(session, word);
  report_known_keys(session, ring);
  return {ring, ring.id()};
}

Expected expected_group(Session& session, const Verify& arguments, Options& options) {
  const NamedGroup named = group_named(session, *arguments.group);
  const auto known = also_in_wallet(session, named);
  if (known) storage::check_can_follow(*known, named.group);
  // A file that is out of date must not bring back a member whose revocation is known.
  const Group group = known ? later_of(named.group, known->group) : named.group;
  session.terminal.working_on("Building the roster's tree");
  Expected expected{.signers = group,
                    .roster = prepare_roster(group, options),
                    .has_seal = arguments.seal.has_value()};
  if (arguments.seal) options.seal = read_seal(session, *arguments.seal, group);
  if (options.history && !options.roster) expected.roster.reset();
  warn_of_revocation(session, named, arguments, group.roster());
  if (arguments.opening) expected.opening = session.read<Opening>(*arguments.opening);
  return expected;
}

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

Options options_of(const Session& session, const Verify& arguments) {
  Options options = session.options;
  options.scope = arguments.scope;
  options.roster = arguments.roster;
  options.history = !arguments.newest;
  options.old_tags = arguments.old_tags;
  options.suite = arguments.suite;
  options.compact_only = arguments.compact;
  options.pen_name = arguments.pen_name;
  return options;
}

void verify_command(Session& session, const Verify& arguments) {
  check_combination(arguments);
  const Words files = message_files(session, arguments.files);
  const Words& signatures = arguments.signatures;
  if (files.size() > 1 && (!signatures.empty() || arguments.opening)) {
    throw_usage("-s and --opening go with one FILE");
  }
  for (const std::string& path : signatures) session.input(path);
  Options options = options_of(session, arguments);
  Expected expected = arguments.ring    ? expected_ring(session, arguments)
                      : arguments.group ? expected_group(session, arguments, options)
                                        : Expected{public_key_named(session, *arguments.signer)};
  check_options(signed_for(expected.signers), options);
  if (arguments.extract)
    return verify_attached(session, files[0], *arguments.extract, expected, options);
  if (arguments.at_least) {
    expected.is_cosignature = true;
    return verify_cosigners(session, files[0],
                            signatures.empty() ? Words{signature_path({}, files[0])} : signatures,
                            *arguments.at_least, expected, options);
  }
  verify_files(session, files, signatures.empty() ? std::nullopt : std::optional(signatures[0]),
               expected, options, arguments.same_signer);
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
