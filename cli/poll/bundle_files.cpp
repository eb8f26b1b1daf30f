#include "cli/poll/bundle_files.hpp"

#include <filesystem>

#include "core/base/header.hpp"
#include "storage/spool.hpp"

namespace oneof::cli {
namespace {

// Empty for a pipe, since reading that would use it up.
SecretBytes start_of_file(const std::string& path) {
  constexpr std::size_t kStartBytes = 4096;
  std::error_code ignored;
  const bool is_regular = path != "-" && std::filesystem::is_regular_file(path, ignored);
  return is_regular ? storage::read_start(path, kStartBytes) : SecretBytes();
}

}  // namespace

void check_ballot_paths(Session& session, const Words& paths) {
  for (const std::string& path : paths) {
    if (path != "-" && !storage::exists(path))
      throw system_error("cannot read " + path, ErrorCode::kMissingInput);
    session.input(path);
  }
}

bool is_bundle_file(const std::string& path) { return may_be_bundle(start_of_file(path)); }

Bundle read_bundle(Session& session, const std::string& path,
                   const std::optional<std::string>& copy_beside) {
  if (!has_magic(start_of_file(path))) return session.read<Bundle>(path);
  storage::SeekableFile file = storage::open_seekable(session.input(path));
  const Progress progress = session.terminal.working_on("Reading the bundle");
  if (copy_beside) file = storage::private_copy_of(file, *copy_beside);
  return storage::naming_file(path, [&] {
    return Bundle::read(file.size, file.read_at, {session.options.threads, progress});
  });
}

storage::Output bundle_output(Session& session, const std::string& path) {
  storage::Output output = session.output(path);
  if (!output.is_file()) throw_usage("a bundle may be very large, so it needs a file: use -o FILE");
  return output;
}

void write_bundle(Session& session, const storage::Output& output, const Bundle& bundle) {
  const Progress progress = session.terminal.working_on("Writing the bundle");
  output.write_file([&](const auto& append) {
    bundle.write(append, {session.options.threads, progress});
  });
  session.report["path"] = output.path();
}

void report_stages(Report& report, const Poll& poll, const Bundle& bundle) {
  const std::vector<BundleStage> stages = bundle.stages();
  const std::vector<Teller> tellers = poll.tellers();
  report["bundle"] = stages[0].digest;
  report["envelopes"] = stages[0].entries;
  report.say("Bundle: " + stages[0].digest);
  report.say(fmt::format("The collector put {} in it.",
                         counted(stages[0].entries, tellers.empty() ? "ballot" : "envelope")));
  report["turns"] = Json::array();
  for (std::size_t turn = 1; turn < stages.size(); ++turn) {
    const std::size_t dropped = stages[turn - 1].entries - stages[turn].entries;
    const std::string name = tellers[turn - 1].name();
    report["turns"].push_back({{"teller", name},
                               {"digest", stages[turn].digest},
                               {"envelopes", stages[turn].entries},
                               {"dropped", dropped}});
    report.say(fmt::format("Teller {} dropped {} and passed on {}: {}", turn, dropped,
                           stages[turn].entries, name));
  }
}

Failure rejection_of(const Result& result) {
  if (const auto* error = std::get_if<Error>(&result)) return failure_of(*error);
  switch (const Verdict verdict = std::get<Verdict>(result)) {
    case Verdict::kWrongPoll: return failure_of(verdict, "the ballot is for another poll");
    case Verdict::kWrongKind:
      return failure_of(verdict,
                        "the ballot is not of the poll's kind: a poll with tellers takes only "
                        "envelopes, and one without takes none");
    case Verdict::kWrongSuite: return failure_of(verdict, "the ballot is not of the poll's suite");
    case Verdict::kWrongRing: return failure_of(verdict, "the ballot is not for the poll's ring");
    case Verdict::kNotCompact: return failure_of(verdict, "the ballot is not in the compact form");
    case Verdict::kWrongChoice:
      return failure_of(verdict, "the ballot marks too many choices, or one that the poll lacks");
    default: return failure_of(verdict);
  }
}

void report_rejected(Report& report, const std::string& place, const Result& result) {
  const Failure failure = rejection_of(result);
  report.append("rejected", {{"file", place}, {"error", json_of(failure)}});
  report.say(fmt::format("REJECTED: {}: {}", place, failure.message));
}

}  // namespace oneof::cli
