#include "cli/common/signing_key.hpp"
#include "cli/poll/poll_commands.hpp"
#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "storage/wallet/votes.hpp"

namespace oneof::cli {
namespace {

struct PollVote : AnyPoll, WithKey, WithFormat {
  Words choices;
  Words answers;
  bool blank = false;
  bool never_sent = false;
  std::string output;
};

// Gives nothing if no answer was typed.
std::optional<Answers> answers_given(const PollVote& arguments, const Paper& paper) {
  const Given choices{"CHOICE", arguments.choices};
  const Given numbered{"--answer", arguments.answers};
  const Given blank{"--blank", arguments.blank};
  not_with(numbered, choices);
  for (const Given& option : {choices, numbered}) not_with(blank, option);
  if (choices.is_given && paper.size() > 1) {
    throw_usage(fmt::format("this poll has {} questions; answer each as in --answer 1=CHOICE",
                            paper.size()));
  }
  if (choices.is_given) return Answers{arguments.choices};
  if (!numbered.is_given && !blank.is_given) return std::nullopt;
  Answers answers(paper.size());
  const Range numbers{1, static_cast<std::uint32_t>(paper.size())};
  for (const std::string& word : arguments.answers) {
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos)
      throw_usage("--answer takes a question's number, = and a choice");
    const std::uint32_t number = number_in(word.substr(0, sign), {"--answer", "N", ""}, numbers);
    answers[number - 1].push_back(word.substr(sign + 1));
  }
  return answers;
}

Words answer_lines(const Paper& paper, const Answers& answers) {
  Words lines;
  for (std::size_t i = 0; i < paper.size(); ++i) {
    lines.push_back(question_line(paper, i));
    for (const std::string& choice : answers[i]) lines.push_back("Your choice: " + choice);
    if (answers[i].empty()) lines.emplace_back("You left it blank.");
  }
  return lines;
}

std::string typed_line(Session& session, const std::string& prompt) {
  std::optional<SecretBytes> line = session.terminal.ask(prompt, Terminal::Echo::kShown);
  if (!line)
    throw_usage("there is no terminal to ask on; give CHOICE, --answer N=CHOICE or --blank");
  return std::string(without_margins(text_of(decode_text(std::move(*line)))));
}

// Choices are typed as text, since a number could itself be a choice.
void ask_question(Session& session, const Poll& poll, std::size_t index, Answers& answers) {
  const Paper paper = poll.paper();
  session.report.note(question_line(paper, index));
  for (const std::string& choice : paper[index].choices) session.report.note("Choice: " + choice);
  Words& marked = answers[index];
  while (marked.size() < paper[index].choose) {
    const std::string text =
        typed_line(session, marked.empty() ? "Type a choice, or press Enter to leave it blank: "
                                           : "Type another, or press Enter to go on: ");
    if (text.empty()) return;
    marked.push_back(text);
    try {
      static_cast<void>(poll.answers_meant_by(answers));
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kUsage) throw;
      marked.pop_back();
      session.report.note(error.what());
    }
  }
}

Answers ask_each_question(Session& session, const Poll& poll) {
  session.report.note("Poll id: " + poll.id());
  for (const std::string& line : teller_lines(poll)) session.report.note(line);
  Answers answers(poll.paper().size());
  for (std::size_t i = 0; i < answers.size(); ++i) ask_question(session, poll, i, answers);
  answers = poll.answers_meant_by(answers);
  for (const std::string& line : answer_lines(poll.paper(), answers)) session.report.note(line);
  session.confirm("Make this ballot?");
  return answers;
}

// The usual advice is --force, but the file may be an earlier envelope.
storage::Output ballot_output(Session& session, const std::string& path) try {
  return session.output(path);
} catch (const MendableError& error) {
  if (error.trouble() != Trouble::kOutputExists) throw;
  throw Error(error.code(), std::string(error.what()) +
                                "; choose another name. If it is an envelope that you sent, keep "
                                "it, because you cannot make it again");
}

void remember_vote(Session& session, const PollVote& arguments, const Poll& poll,
                   const SecretKey& voter, const Ballot& ballot) {
  session.vouching(ErrorCode::kAlreadyVoted, arguments.never_sent,
                   "Are you sure that the first was never sent?", [&](bool was_never_sent) {
                     storage::record_vote(session.wallet(), poll, voter, ballot, was_never_sent);
                   });
}

void report_vote(Session& session, const Poll& poll, const Answers& answers, const Ballot& ballot) {
  Report& report = session.report;
  report_poll(session, poll);
  for (const std::string& line : teller_lines(poll)) report.say(line);
  for (const std::string& line : answer_lines(poll.paper(), answers)) report.say(line);
  report["answers"] = answers;
  if (answers.size() == 1 && answers[0].size() == 1) report["choice"] = answers[0][0];
  report["receipt"] = ballot.receipt();
  report.say("Receipt: " + ballot.receipt());
  report.note(
      ballot.is_in_envelope()
          ? "Before you send the envelope, compare the poll id and the tellers with the published "
            "ones. Keep the file, because you cannot make another. Keep the "
            "receipt private, since it shows your vote."
          : "Before you send the ballot, compare the poll id with the published one. An organiser "
            "who gave each voter a different poll would know every vote. Keep the receipt private, "
            "since it shows your vote.");
}

void poll_vote(Session& session, const PollVote& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  poll.ring().check_is_safe();
  poll.check_is_open();
  check_tellers(session, poll);
  std::optional<Answers> answers = answers_given(arguments, poll.paper());
  if (answers) answers = poll.answers_meant_by(*answers);
  const PublicKey key = own_key_in_ring(session, poll.ring(), arguments);
  const storage::Output output = ballot_output(session, arguments.output);
  if (!answers) answers = ask_each_question(session, poll);
  const SecretKey secret = session.unlocked_wallet().secret(key);
  session.terminal.working_on("Signing");
  const Ballot ballot = vote(secret, poll, *answers, session.options);
  remember_vote(session, arguments, poll, secret, ballot);
  session.write_document(output, ballot, arguments.format);
  report_vote(session, poll, *answers, ballot);
  session.report["path"] = output.path();
}

}  // namespace

Commands voting_commands() {
  return {command(
      "poll vote", "Write a ballot, and print its receipt",
      "oneof poll vote motion.poll yes -o my.ballot",
      {poll_option(),
       {&PollVote::choices,
        {"CHOICE", "", "Your choices in a poll of one question (default: ask each question)"}},
       {&PollVote::answers, {"--answer", "N=CHOICE", "Mark a choice of question N"}},
       {&PollVote::blank, {"--blank", "", "Mark no choice at all"}},
       key_option(),
       {&PollVote::never_sent,
        {"--never-sent", "", "Confirm that your earlier ballot was never sent"}},
       format_option(),
       {&PollVote::output, output_option("The ballot, or its envelope")}},
      poll_vote)};
}

}  // namespace oneof::cli
