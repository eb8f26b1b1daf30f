#include "api/batches.hpp"
#include "api/polls.hpp"
#include "api/signatures.hpp"
#include "cli/batch.hpp"
#include "cli/lookup.hpp"
#include "cli/signing_key.hpp"
#include "core/base/header.hpp"

namespace oneof::cli {
namespace {

struct PollCreate : WithSuite, WithFormat {
  std::string ring;
  std::string question;
  Words choices;
  std::string output;
};

struct AnyPoll {
  std::string poll;
};

struct PollVote : AnyPoll, WithKey, WithFormat {
  std::string choice;
  std::string output;
};

struct PollCount : AnyPoll {
  Words ballots;
  std::optional<std::string> receipt;
  std::optional<std::string> box;
};

void report_poll(Session& session, const Poll& poll) {
  report_ring(session, poll.ring());
  session.report["poll_id"] = poll.id();
  session.report["suite"] = name_of(poll.suite());
  session.report["question"] = poll.question();
  session.report["choices"] = poll.choices();
  session.report.say("Poll id: " + poll.id());
  session.report.say("Question: " + poll.question());
}

void describe_poll(Session& session, const Poll& poll) {
  report_poll(session, poll);
  for (const std::string& choice : poll.choices()) session.report.say("Choice: " + choice);
  session.report.say(fmt::format("Voters: {} of the ring {}, in the suite {}",
                                 counted(size_of(poll.ring()), "key"), poll.ring().id(),
                                 word_for(poll.suite())));
}

void poll_create(Session& session, const PollCreate& arguments) {
  const NamedKeys voters = ring_members_named(session, arguments.ring);
  warn_of_shared_names(session, voters);
  const storage::Output output = session.output(arguments.output);
  Options options = session.options;
  options.suite = arguments.suite;
  const Poll poll = Poll::create(build_ring(session, voters.keys), arguments.question,
                                 arguments.choices, options);
  session.write_document(output, poll, arguments.format);
  describe_poll(session, poll);
  session.report["path"] = output.path();
  session.report.note("Publish the poll's file and its id in one place that all voters see.");
}

void poll_show(Session& session, const AnyPoll& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  describe_poll(session, poll);
  report_known_keys(session, poll.ring());
}

void poll_vote(Session& session, const PollVote& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  const std::string choice = choice_meant_by(poll, arguments.choice);
  const PublicKey key = own_key_in_ring(session, poll.ring(), arguments);
  const storage::Output output = session.output(arguments.output);
  const SecretKey secret = session.unlocked_wallet().secret(key);
  session.terminal.working_on("Signing");
  const Ballot ballot = vote(secret, poll, choice, session.options);
  session.write_document(output, ballot, arguments.format);
  report_poll(session, poll);
  session.report["choice"] = choice;
  session.report["receipt"] = ballot.receipt();
  session.report["path"] = output.path();
  session.report.say("Your choice: " + choice);
  session.report.say("Receipt: " + ballot.receipt());
  session.report.note(
      "Before you send the ballot, compare the poll id with the published one: an organiser who "
      "gives each voter a poll of their own knows every vote. "
      "Keep the receipt private, since it shows your vote.");
}

Words ballot_files(Session& session, const Words& given) {
  Words files;
  for (const std::string& path : given) {
    // A mistyped folder must not pass for one rejected ballot and an empty box.
    if (path != "-" && !storage::exists(path))
      throw system_error("cannot read " + path, ErrorCode::kMissingInput);
    for (std::string& file : storage::files_at(session.input(path)))
      files.push_back(std::move(file));
  }
  return files;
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

// The number and the bar come first, so that no choice can fake them.
void report_counts(Report& report, const Poll& poll, const Tally& tally) {
  constexpr std::size_t kBarWidth = 30;
  const std::size_t most = std::max<std::size_t>(std::ranges::max(tally.counts), 1);
  const std::vector<std::string> choices = poll.choices();
  for (std::size_t i = 0; i < choices.size(); ++i) {
    report["counts"][choices[i]] = tally.counts[i];
    report.say(fmt::format("{:7} |{:{}}| {}", tally.counts[i],
                           std::string(divide_up(kBarWidth * tally.counts[i], most), '#'),
                           kBarWidth, choices[i]));
  }
}

void poll_count(Session& session, const PollCount& arguments) {
  // On an empty tally, so that a mistyped digest fails before the long work.
  if (arguments.box) static_cast<void>(Tally().check_box(*arguments.box));
  if (arguments.receipt) static_cast<void>(Tally().check_receipt(*arguments.receipt));
  const auto poll = session.read<Poll>(arguments.poll);
  const Words files = ballot_files(session, arguments.ballots);
  const Progress progress = session.terminal.working_on("Counting");
  const auto load = for_batch(progress, files.size(), [&](std::size_t i) {
    return Ballot::decode(text_of(storage::read_file(files[i], kMaxSignatureBytes)));
  });
  const Tally tally = count_ballots(poll, files.size(), load, session.options);

  Report& report = session.report;
  const std::size_t rejected = report_rejected(report, files, tally);
  report_poll(session, poll);
  report_counts(report, poll, tally);
  report["voters"] = tally.voters;
  report["void"] = tally.void_voters;
  report["box"] = tally.box;
  report.say(fmt::format("Counted {} of {}; {} void for signing several choices; {} rejected.",
                         tally.voters, counted(size_of(poll.ring()), "voter"), tally.void_voters,
                         counted(rejected, "file")));
  report.say("Box: " + tally.box);
  const auto conclude = [&report](Verdict verdict, const char* success) {
    if (verdict != Verdict::kValid) return report.fail(failure_of(verdict));
    report.say(success);
  };
  if (arguments.box) conclude(tally.check_box(*arguments.box), "The box digest is the same.");
  if (arguments.receipt)
    conclude(tally.check_receipt(*arguments.receipt), "The ballot with that receipt was counted.");
}

}  // namespace

Commands poll_commands() {
  const Bound<AnyPoll> poll{&AnyPoll::poll, {"POLL", "", "The poll's file"}};
  return {
      {"poll",
       "Run an anonymous poll, with one voice for each key of a ring",
       "oneof poll show motion.poll",
       {}},
      command(
          "poll create", "Write a poll's file, and print its id",
          "oneof poll create --ring voters.txt --question 'Meet on Friday?' --choice yes no -o "
          "motion.poll",
          {{&PollCreate::ring,
            {"--ring", "RING", "The voters: a ring file, or a name in the wallet"}},
           {&PollCreate::question, {"--question", "TEXT", "The question"}},
           {&PollCreate::choices, {"--choice", "TEXT", "The choices, at least two", Count::kSome}},
           suite_option("The suite of the ballots (default: vole)"),
           format_option(),
           {&PollCreate::output, output_option("The poll")}},
          poll_create),
      command("poll show", "Show a poll's id, question, choices and voters",
              "oneof poll show motion.poll", {poll}, poll_show),
      command("poll vote", "Write a ballot, and print its receipt",
              "oneof poll vote motion.poll yes -o my.ballot",
              {poll,
               {&PollVote::choice, {"CHOICE", "", "One of its choices, in any letter case"}},
               key_option(),
               format_option(),
               {&PollVote::output, output_option("The ballot")}},
              poll_vote),
      command("poll count", "Check and count ballots", "oneof poll count motion.poll ballots",
              {poll,
               {&PollCount::ballots, {"BALLOT", "", "A ballot, or a folder of them", Count::kSome}},
               {&PollCount::receipt,
                {"--receipt", "RECEIPT", "Fail unless the ballot with this receipt was counted"}},
               {&PollCount::box,
                {"--box", "DIGEST", "Fail unless these are the ballots of that published count"}}},
              poll_count),
  };
}

}  // namespace oneof::cli
