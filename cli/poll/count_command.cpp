#include <fmt/ranges.h>

#include "cli/common/arrivals.hpp"
#include "cli/common/batch.hpp"
#include "cli/poll/bundle_files.hpp"

namespace oneof::cli {
namespace {

struct PollCount : AnyPoll {
  Words ballots;
  std::optional<std::string> receipt;
  std::optional<std::string> box;
  bool old_tags = false;
};

void report_each_rejected(Report& report, const Tally& tally,
                          const std::function<std::string(std::size_t)>& place_of) {
  report["rejected"] = Json::array();
  for (std::size_t i = 0; i < tally.results.size(); ++i) {
    if (!is_valid(tally.results[i])) report_rejected(report, place_of(i), tally.results[i]);
  }
}

Tally count_arrivals(Session& session, const PollCount& arguments, const Poll& poll) {
  const Counting options{session.options.threads, arguments.old_tags};
  // Refuse a poll with tellers before a whole mailbox is read for nothing.
  static_cast<void>(count_ballots(poll, 0, {}, options));
  check_ballot_paths(session, arguments.ballots);
  session.terminal.working_on("Looking for ballots");
  Arrivals ballots(arguments.ballots, {"ballot", poll.ring().size()}, "ballot");
  const Words& files = ballots.places();
  const Progress progress = session.terminal.working_on("Counting");
  const auto load = for_batch(progress, files.size(), [&](std::size_t i) {
    return Ballot::decode(text_of(ballots.take(i)));
  });
  Tally tally = count_ballots(poll, files.size(), load, options);
  report_each_rejected(session.report, tally, [&](std::size_t i) { return files[i]; });
  report_poll(session, poll);
  return tally;
}

Tally count_bundle_file(Session& session, const PollCount& arguments, const Poll& poll) {
  if (arguments.old_tags) throw_usage("--old-tags goes with loose ballots, and not with a bundle");
  const std::string& path = arguments.ballots[0];
  const Bundle bundle = read_bundle(session, path);
  const Progress progress = session.terminal.working_on("Counting");
  Tally tally = count_bundle(poll, bundle, {session.options.threads, progress});
  report_each_rejected(session.report, tally,
                       [&](std::size_t i) { return fmt::format("{}: entry {}", path, i + 1); });
  report_poll(session, poll);
  report_stages(session.report, poll, bundle);
  return tally;
}

// The number and the bar come first, so that the text of a choice cannot imitate them.
void report_question(Report& report, const QuestionTally& tally) {
  constexpr std::size_t kBarWidth = 30;
  const std::size_t most = std::max<std::size_t>(std::ranges::max(tally.counts), 1);
  for (std::size_t i = 0; i < tally.counts.size(); ++i) {
    report.say(
        fmt::format("{:7} |{:{}}| ", tally.counts[i],
                    std::string(divide_up(kBarWidth * tally.counts[i], most), '#'), kBarWidth),
        tally.question.choices[i]);
  }
  if (tally.blank != 0) report.say(fmt::format("{:7} ", tally.blank), "left it blank");
  if (tally.tied.empty()) return;
  const std::size_t places = tally.question.choose;
  report.say(fmt::format("TIE for {}: '{}'",
                         places == 1 ? "first place" : fmt::format("the last of {} places", places),
                         fmt::join(tally.tied, "', '")));
}

void report_tally(Report& report, const Poll& poll, const Tally& tally) {
  const Paper paper = poll.paper();
  for (std::size_t i = 0; i < paper.size(); ++i) {
    report.say(question_line(paper, i));
    report_question(report, tally.questions[i]);
  }
  report["questions"] = Json::parse(tally.questions_to_json());
  if (paper.size() == 1) report["counts"] = report["questions"][0]["counts"];
  report["voters"] = tally.voters;
  report["void"] = tally.void_voters;
  report["box"] = tally.box;
  const auto valid = static_cast<std::size_t>(std::ranges::count_if(tally.results, is_valid));
  report.say(fmt::format("Counted {} of {}; {} void for casting different ballots; {} rejected.",
                         tally.voters, counted(poll.ring().size(), "voter"), tally.void_voters,
                         counted(tally.results.size() - valid, "file")));
  report.say("Box: " + tally.box);
}

void poll_count(Session& session, const PollCount& arguments) {
  // Try the digests on an empty tally first, so that a mistyped one fails before the long count.
  if (arguments.box) static_cast<void>(Tally().check_box(*arguments.box));
  if (arguments.receipt) static_cast<void>(Tally().check_receipt(*arguments.receipt));
  const auto poll = session.read<Poll>(arguments.poll);
  const std::string& first = arguments.ballots[0];
  // A pipe cannot be looked into, but a poll with tellers takes nothing but a bundle.
  const bool is_bundle =
      arguments.ballots.size() == 1 &&
      (storage::is_pipe_or_device(first) ? !poll.tellers().empty() : is_bundle_file(first));
  const Tally tally = is_bundle ? count_bundle_file(session, arguments, poll)
                                : count_arrivals(session, arguments, poll);
  Report& report = session.report;
  report_tally(report, poll, tally);
  const auto conclude = [&report](Verdict verdict, const std::string& success) {
    if (verdict != Verdict::kValid) return report.fail(failure_of(verdict));
    report.say(success);
  };
  if (arguments.box) conclude(tally.check_box(*arguments.box), "The box digest is the same.");
  if (arguments.receipt) {
    const std::optional<std::string> choice = tally.choice_of(*arguments.receipt);
    if (choice) {
      report["receipt_choice"] = *choice;
      report["receipt_answers"] = tally.answers_of(*arguments.receipt).value();
    }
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
          "poll count", "Check and count a bundle, or loose ballots",
          "oneof poll count motion.poll motion.bundle",
          {poll_option(),
           {&PollCount::ballots,
            {"BALLOT", "",
             "One bundle; or ballots, and folders, mails, mailboxes or archives of them",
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
