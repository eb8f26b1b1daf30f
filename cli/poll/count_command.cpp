#include "api/signatures.hpp"
#include "cli/common/arrivals.hpp"
#include "cli/common/batch.hpp"
#include "cli/common/lookup.hpp"
#include "cli/poll/poll_commands.hpp"

namespace oneof::cli {
namespace {

struct PollCount : AnyPoll {
  Words ballots;
  std::optional<std::string> receipt;
  std::optional<std::string> box;
  bool old_tags = false;
};

Arrivals ballots_at(Session& session, const Words& paths, const Poll& poll) {
  for (const std::string& path : paths) {
    // Fail on a mistyped path, rather than list it as one rejected ballot.
    if (path != "-" && !storage::exists(path))
      throw system_error("cannot read " + path, ErrorCode::kMissingInput);
    session.input(path);
  }
  session.terminal.working_on("Looking for ballots");
  return {paths, {"ballot", poll.ring().size()}, "ballot"};
}

Failure rejection_of(const std::variant<Verdict, Error>& result) {
  if (const auto* error = std::get_if<Error>(&result)) return failure_of(*error);
  switch (const Verdict verdict = std::get<Verdict>(result)) {
    case Verdict::kWrongPoll: return failure_of(verdict, "the ballot is for another poll");
    case Verdict::kWrongSuite: return failure_of(verdict, "the ballot is not of the poll's suite");
    case Verdict::kWrongRing: return failure_of(verdict, "the ballot is not for the poll's ring");
    case Verdict::kNotCompact: return failure_of(verdict, "the ballot is not in the compact form");
    case Verdict::kWrongChoice:
      return failure_of(verdict, "the ballot's choice is not one of the poll's");
    default: return failure_of(verdict);
  }
}

// Returns their number.
std::size_t report_rejected(Report& report, const Words& files, const Tally& tally) {
  Json& rejected = report["rejected"] = Json::array();
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (is_valid(tally.results[i])) continue;
    const Failure failure = rejection_of(tally.results[i]);
    rejected.push_back({{"file", files[i]}, {"error", json_of(failure)}});
    report.say(fmt::format("REJECTED: {}: {}", files[i], failure.message));
  }
  return rejected.size();
}

// The number and the bar come first, so that the text of a choice cannot imitate them.
void report_counts(Report& report, const Poll& poll, const Tally& tally) {
  constexpr std::size_t kBarWidth = 30;
  const std::size_t most = std::max<std::size_t>(std::ranges::max(tally.counts), 1);
  const std::vector<std::string> choices = poll.choices();
  for (std::size_t i = 0; i < choices.size(); ++i) {
    report["counts"][choices[i]] = tally.counts[i];
    report.say(
        fmt::format("{:7} |{:{}}| ", tally.counts[i],
                    std::string(divide_up(kBarWidth * tally.counts[i], most), '#'), kBarWidth),
        choices[i]);
  }
}

void poll_count(Session& session, const PollCount& arguments) {
  // Try the digests on an empty tally first, so that a mistyped one fails before the long count.
  if (arguments.box) static_cast<void>(Tally().check_box(*arguments.box));
  if (arguments.receipt) static_cast<void>(Tally().check_receipt(*arguments.receipt));
  const auto poll = session.read<Poll>(arguments.poll);
  Arrivals ballots = ballots_at(session, arguments.ballots, poll);
  const Words& files = ballots.places();
  const Progress progress = session.terminal.working_on("Counting");
  const auto load = for_batch(progress, files.size(), [&](std::size_t i) {
    return Ballot::decode(text_of(ballots.take(i)));
  });
  const Tally tally =
      count_ballots(poll, files.size(), load, {session.options.threads, arguments.old_tags});

  Report& report = session.report;
  const std::size_t rejected = report_rejected(report, files, tally);
  report_poll(session, poll);
  report_counts(report, poll, tally);
  report["voters"] = tally.voters;
  report["void"] = tally.void_voters;
  report["box"] = tally.box;
  report.say(fmt::format("Counted {} of {}; {} void for signing several choices; {} rejected.",
                         tally.voters, counted(poll.ring().size(), "voter"), tally.void_voters,
                         counted(rejected, "file")));
  report.say("Box: " + tally.box);
  const auto conclude = [&report](Verdict verdict, const std::string& success) {
    if (verdict != Verdict::kValid) return report.fail(failure_of(verdict));
    report.say(success);
  };
  if (arguments.box) conclude(tally.check_box(*arguments.box), "The box digest is the same.");
  if (arguments.receipt) {
    const std::optional<std::string> choice = tally.choice_of(*arguments.receipt);
    if (choice) report["receipt_choice"] = *choice;
    conclude(tally.check_receipt(*arguments.receipt),
             "The ballot with that receipt was counted for: " + choice.value_or(""));
  }
  if (tally.verdict != Verdict::kValid) {
    const Failure cause = rejection_of(tally.results[tally.typical_failure]);
    report["cause"] = cause.code;
    report.fail(
        failure_of(tally.verdict, "no ballot is valid; the commonest cause: " + cause.message));
  }
}

}  // namespace

Commands counting_commands() {
  return {
      command(
          "poll count", "Check and count ballots", "oneof poll count motion.poll ballots",
          {poll_option(),
           {&PollCount::ballots,
            {"BALLOT", "", "A ballot, or a folder, mail, mailbox or archive of them",
             Count::kSome}},
           {&PollCount::receipt,
            {"--receipt", "RECEIPT", "Fail unless the ballot with this receipt was counted"}},
           {&PollCount::box,
            {"--box", "DIGEST", "Fail unless these are the ballots of that published count"}},
           {&PollCount::old_tags,
            {"--old-tags", "", "Count a kkw poll of release 0.2 with more than 65,536 voters"}}},
          poll_count),
  };
}

}  // namespace oneof::cli
