#include <filesystem>
#include <set>

#include "cli/lookup.hpp"
#include "cli/verdicts.hpp"
#include "core/base/encoding.hpp"

namespace oneof::cli {
namespace {

struct Verify : WithSignature, WithSuite {
  Words files;
  std::optional<std::string> ring;
  std::optional<std::string> group;
  std::optional<std::string> signer;
  std::optional<std::string> scope;
  std::optional<std::uint32_t> roster;
  std::optional<std::string> opening;
  bool compact = false;
};

// `verify ballots/*` names the signatures too, and a file named twice has not voted twice.
Words message_files(Session& session, Words files) {
  const auto plain_path = [](const std::string& file) {
    return std::filesystem::path(file).lexically_normal().string();
  };
  std::set<std::string> taken;
  for (const std::string& file : files) taken.insert(plain_path(session.input(file) + ".oneof"));
  std::erase_if(files,
                [&](const std::string& file) { return !taken.insert(plain_path(file)).second; });
  if (files.empty()) throw_usage("FILE is missing");
  return files;
}

void warn_of_revocation(Session& session, const NamedGroup& named, std::uint32_t number) {
  std::uint32_t newest = named.group.roster();
  if (named.is_file) {
    session.consult_wallet([&](storage::Wallet& wallet) {
      if (const auto name = storage::name_in_wallet(wallet, named.group)) {
        newest = std::max(newest, storage::load_group(wallet, *name).group.roster());
      }
    });
  }
  if (number < newest) {
    session.report.warn(
        fmt::format("roster {} is older than roster {}: a signature under it may come from a "
                    "member since revoked",
                    number, newest));
  } else if (named.is_file) {
    session.report.warn(
        fmt::format("this file ends at roster {}; if there is a newer one, the signer may be a "
                    "member since revoked",
                    number));
  }
}

Expected expected_ring(Session& session, const Verify& arguments) {
  if (arguments.scope) check_scope(*arguments.scope);
  if (Digest id; from_hex(*arguments.ring, id)) return {RingId::parse(*arguments.ring), to_hex(id)};
  const Ring ring = ring_named(session, *arguments.ring);
  report_known_keys(session, ring);
  return {ring, ring.id()};
}

Expected expected_group(Session& session, const Verify& arguments, const Options& options) {
  const NamedGroup named = group_named(session, *arguments.group);
  session.terminal.working_on("Building the roster's tree");
  Expected expected{.signers = named.group, .roster = prepare_roster(named.group, options)};
  warn_of_revocation(session, named, expected.roster);
  if (arguments.opening) expected.opening = session.read<Opening>(*arguments.opening);
  return expected;
}

// Reads each file for the library, and keeps what it takes to word the result. Several threads
// may load different files at once.
class Loader {
 public:
  Loader(const Verify& arguments, const Words& files, Progress progress)
      : arguments_(arguments),
        files_(files),
        progress_(std::move(progress)),
        loaded_(files.size()) {}

  SignedMessage load(std::size_t i) try {
    const bool is_alone = files_.size() == 1;
    if (progress_ && !is_alone) progress_(i, files_.size());
    const std::string path = arguments_.signature_of(files_[i]);
    const SecretBytes file = storage::read_file(path, kMaxSignatureBytes);
    const Message message = storage::hash_message(files_[i], is_alone ? progress_ : Progress());
    const auto signature =
        storage::naming_file(path, [&] { return Signature::decode(text_of(file)); });
    loaded_[i] = Loaded{path, facts_of(signature)};
    return {signature, message};
  } catch (const Error& error) {
    throw Error(error.code(), message_of(error));  // A batch keeps no more of an error than this.
  }

  [[nodiscard]] Outcome outcome(std::size_t i, const std::variant<Verdict, Error>& result,
                                const Expected& expected) const {
    if (const auto* verdict = std::get_if<Verdict>(&result)) {
      return outcome_of(*verdict, loaded_[i].value().facts, expected);
    }
    Failure failure = failure_of(std::get<Error>(result));
    if (loaded_[i])
      failure.message = storage::shown_name(loaded_[i]->path) + ": " + failure.message;
    return {.summary = {}, .failure = failure};
  }

 private:
  struct Loaded {
    std::string path;
    SignatureFacts facts;
  };

  const Verify& arguments_;
  const Words& files_;
  Progress progress_;
  std::vector<std::optional<Loaded>> loaded_;
};

// A batch of one.
Batch verify_with_opening(Loader& loader, const Expected& expected, const Options& options) {
  Batch batch;
  try {
    const auto [signature, message] = loader.load(0);
    batch.results.emplace_back(
        verify(*expected.opening, signature, std::get<Group>(expected.signers), message, options));
  } catch (const Error& error) {
    batch.results.emplace_back(error);
  }
  return batch;
}

void report_result(Report& report, const std::string& file, const Outcome& outcome) {
  Json& result = report["results"].emplace_back(outcome.fields);
  result["file"] = file;
  result["ok"] = !outcome.failure;
  if (outcome.failure) {
    result["error"] = {{"code", outcome.failure->code}, {"message", outcome.failure->message}};
  }
}

void report_shared_tags(Report& report, const Words& files, const Batch& batch) {
  report["shared_tags"] = Json::array();
  for (const auto& [tag, numbers] : batch.shared_tags) {
    Words sharing;
    for (const std::size_t i : numbers) sharing.push_back(files[i]);
    report["shared_tags"].push_back({{"tag", tag}, {"files", sharing}});
    report.say(fmt::format("SAME SIGNER: {} (tag {})", fmt::join(sharing, ", "), tag));
  }
}

void report_batch(Report& report, const Words& files, const Batch& batch, const Loader& loader,
                  const Expected& expected) {
  std::size_t valid = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Outcome outcome = loader.outcome(i, batch.results[i], expected);
    report_result(report, files[i], outcome);
    if (files.size() == 1) report.add_fields(outcome.fields);
    // The verdict comes first, so that no file name can fake it.
    if (!outcome.failure) {
      report.say(fmt::format("Valid: {} was {}", files[i], outcome.summary));
      ++valid;
    } else if (files.size() == 1) {
      report.fail(*outcome.failure);
    } else {
      report.say(fmt::format("NOT VALID: {}: {}", files[i], outcome.failure->message));
    }
  }
  report_shared_tags(report, files, batch);
  if (files.size() == 1) return;
  const std::string total =
      fmt::format("{} of {} valid; {} repeated", valid, counted(files.size(), "file"),
                  counted(batch.shared_tags.size(), "tag"));
  if (batch.verdict == Verdict::kValid) return report.say(total + ".");
  report.fail(failure_of(batch.verdict, total));
}

void verify_files(Session& session, const Verify& arguments) {
  const Given ring{"--ring", arguments.ring};
  const Given group{"--group", arguments.group};
  require_one_of({ring, group, {"--signer", arguments.signer}});
  only_with({"--scope", arguments.scope}, ring);
  only_with({"--roster", arguments.roster}, group);
  only_with({"--opening", arguments.opening}, group);
  only_with({"--compact", arguments.compact}, {"--ring or --group", !arguments.signer});
  const Words files = message_files(session, arguments.files);
  if (files.size() > 1 && (arguments.signature || arguments.opening)) {
    throw_usage("-s and --opening go with one FILE");
  }
  if (arguments.signature) session.input(*arguments.signature);
  Options options = session.options;
  options.scope = arguments.scope;
  options.roster = arguments.roster;
  options.suite = arguments.suite;
  options.compact_only = arguments.compact;
  const Expected expected = arguments.ring ? expected_ring(session, arguments)
                            : arguments.group
                                ? expected_group(session, arguments, options)
                                : Expected{public_key_named(session, *arguments.signer)};

  Loader loader(arguments, files, session.terminal.working_on("Verifying"));
  const auto load = [&loader](std::size_t i) { return loader.load(i); };
  const Batch batch = expected.opening ? verify_with_opening(loader, expected, options)
                                       : verify_many(files.size(), load, expected.signers, options);
  report_batch(session.report, files, batch, loader, expected);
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
        {"--roster", "N", "Accept this roster of the group in place of the newest"},
        Range{0, kMaxRosterNumber}},
       {&Verify::opening, {"--opening", "PROOF", "Also check the manager's proof of who signed"}},
       suite_option("Insist on this suite (default: accept both)"),
       {&Verify::compact, {"--compact", "", "Insist on the compact form, which vole always has"}},
       signature_option()},
      verify_files)};
}

}  // namespace oneof::cli
