#include "cli/poll/poll_commands.hpp"

#include "cli/common/lookup.hpp"
#include "cli/common/signing_key.hpp"
#include "core/base/header.hpp"
#include "storage/wallet/votes.hpp"

namespace oneof::cli {
namespace {

struct PollCreate : WithSuite, WithFormat, WithNameColumns {
  std::string ring;
  std::string question;
  Words choices;
  std::string output;
};

struct PollVote : AnyPoll, WithKey, WithFormat {
  std::string choice;
  bool never_sent = false;
  std::string output;
};

void describe_poll(Session& session, const Poll& poll) {
  report_poll(session, poll);
  for (const std::string& choice : poll.choices()) session.report.say("Choice: " + choice);
  session.report.say(fmt::format("Voters: {} of the ring {}, in the suite {}",
                                 counted(poll.ring().size(), "key"), poll.ring().id(),
                                 stable_name(poll.suite())));
}

void poll_create(Session& session, const PollCreate& arguments) {
  const NamedKeys voters = ring_members_named(session, arguments.ring, arguments);
  warn_of_shared_names(session, voters);
  const storage::Output output = session.output(arguments.output);
  const Poll poll = Poll::create(ring_to_use(session, voters), arguments.question,
                                 arguments.choices, {arguments.suite.value_or(Suite::kVole)});
  session.write_document(output, poll, arguments.format);
  describe_poll(session, poll);
  session.report["path"] = output.path();
  session.report.note("Publish the poll's file and its id in one place that all voters see.");
}

void poll_show(Session& session, const AnyPoll& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  describe_poll(session, poll);
  warn_of_zero_key(poll.ring(), [&](const std::string& line) { session.report.warn(line); });
  report_known_keys(session, poll.ring().keys());
}

void remember_vote(Session& session, const PollVote& arguments, const Poll& poll,
                   const PublicKey& voter, const Ballot& ballot) {
  using enum storage::EarlierBallot;
  try {
    storage::record_vote(session.wallet(), poll, voter, ballot,
                         arguments.never_sent ? kNeverSent : kMayHaveBeenSent);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kAlreadyVoted || session.passphrase_file()) throw;
    const auto answer = session.agrees(
        "You have already made a ballot for another choice. If both arrive, neither counts. Are "
        "you sure that the first was never sent?");
    if (!answer.value_or(false)) throw;
    storage::record_vote(session.wallet(), poll, voter, ballot, kNeverSent);
  }
}

void poll_vote(Session& session, const PollVote& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  poll.ring().check_is_safe();
  const std::string choice = poll.choice_meant_by(arguments.choice);
  const PublicKey key = own_key_in_ring(session, poll.ring(), arguments);
  const storage::Output output = session.output(arguments.output);
  const SecretKey secret = session.unlocked_wallet().secret(key);
  session.terminal.working_on("Signing");
  const Ballot ballot = vote(secret, poll, choice, session.options);
  remember_vote(session, arguments, poll, key, ballot);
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

}  // namespace

Bound<AnyPoll> poll_option() { return {&AnyPoll::poll, {"POLL", "", "The poll's file"}}; }

void report_poll(Session& session, const Poll& poll) {
  report_ring(session, poll.ring());
  session.report["poll_id"] = poll.id();
  session.report["suite"] = about(poll.suite()).name;
  session.report["question"] = poll.question();
  session.report["choices"] = poll.choices();
  session.report.say("Poll id: " + poll.id());
  session.report.say("Question: " + poll.question());
}

Commands poll_commands() {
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
           name_column_option(),
           suite_option("The suite of the ballots (default: vole)"),
           format_option(),
           {&PollCreate::output, output_option("The poll")}},
          poll_create),
      command("poll show", "Show a poll's id, question, choices and voters",
              "oneof poll show motion.poll", {poll_option()}, poll_show),
      command("poll vote", "Write a ballot, and print its receipt",
              "oneof poll vote motion.poll yes -o my.ballot",
              {poll_option(),
               {&PollVote::choice, {"CHOICE", "", "One of its choices, in any letter case"}},
               key_option(),
               {&PollVote::never_sent,
                {"--never-sent", "",
                 "Vouch that your earlier ballot for another choice was never sent"}},
               format_option(),
               {&PollVote::output, output_option("The ballot")}},
              poll_vote),
  };
}

}  // namespace oneof::cli
