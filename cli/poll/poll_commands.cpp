// Making a poll, and looking at one.
#include "cli/poll/poll_commands.hpp"

#include "cli/common/lookup.hpp"
#include "cli/common/signing_key.hpp"
#include "core/base/header.hpp"

namespace oneof::cli {
namespace {

constexpr std::uint32_t kMostMarks = 1000;

struct PollTeller : WithKey, WithFormat {
  std::string name;
  std::string output;
};

struct PollCreate : WithSuite, WithFormat, WithNameColumns {
  std::string ring;
  std::optional<std::string> question;
  Words choices;
  std::optional<std::uint32_t> choose;
  std::optional<std::string> paper;
  Words tellers;
  std::optional<std::string> closes;
  std::string output;
};

void describe_poll(Session& session, const Poll& poll) {
  report_poll(session, poll);
  const Paper paper = poll.paper();
  for (std::size_t i = 0; i < paper.size(); ++i) {
    session.report.say(question_line(paper, i));
    for (const std::string& choice : paper[i].choices) session.report.say("Choice: " + choice);
  }
  for (const std::string& line : teller_lines(poll)) session.report.say(line);
  session.report.say(fmt::format("Voters: {} of the ring {}, in the suite {}",
                                 counted(poll.ring().size(), "key"), poll.ring().id(),
                                 stable_name(poll.suite())));
}

void poll_teller(Session& session, const PollTeller& arguments) {
  const PublicKey key =
      chosen_key(session, {"the wallet", storage::list_keys(session.wallet())}, arguments);
  const storage::Output output = session.output(arguments.output);
  const Teller teller =
      Teller::create(session.unlocked_wallet().secret(key), arguments.name, session.options);
  session.write_document(output, teller, arguments.format);
  session.report["name"] = teller.name();
  session.report["public_key"] = key.to_string();
  session.report["path"] = output.path();
  session.report.say(fmt::format("Teller: {} {}", key.to_string(), teller.name()));
  session.report.note(
      "Give the file to the organiser, and tell the voters your key yourself. Run `oneof wallet "
      "backup` now: if any teller loses their key, no vote can be counted.");
}

Paper paper_for(Session& session, const PollCreate& arguments) {
  const Given question{"--question", arguments.question};
  require_one_of({question, {"--paper", arguments.paper}});
  only_with({"--choice", arguments.choices}, question);
  only_with({"--choose", arguments.choose}, question);
  if (arguments.question) {
    if (arguments.choices.empty()) throw_usage("--choice is missing");
    return {{*arguments.question, arguments.choices, arguments.choose.value_or(1)}};
  }
  const SecretBytes file = storage::read_file(session.input(*arguments.paper));
  return storage::naming_file(*arguments.paper, [&] { return parse_paper(text_of(file)); });
}

void poll_create(Session& session, const PollCreate& arguments) {
  if (!arguments.tellers.empty() && !arguments.closes)
    throw_usage("a poll with tellers needs a closing time, such as --closes 2031-03-17T18:00:00Z");
  const Paper paper = paper_for(session, arguments);
  PollOptions options{.suite = arguments.suite.value_or(Suite::kVole), .closes = arguments.closes};
  for (const std::string& path : arguments.tellers)
    options.tellers.push_back(session.read<Teller>(path));
  const NamedKeys voters = ring_members_named(session, arguments.ring, arguments);
  warn_of_shared_names(session, voters);
  const storage::Output output = session.output(arguments.output);
  const Poll poll = Poll::create(ring_to_use(session, voters), paper, options);
  check_tellers(session, poll);
  session.write_document(output, poll, arguments.format);
  describe_poll(session, poll);
  session.report["path"] = output.path();
  session.report.note("Publish the poll's file and its id in one place that all voters see.");
  if (options.tellers.empty()) {
    session.report.note(
        "Whoever receives a ballot can read it. If ballots will come by e-mail, create the poll "
        "with --teller.");
  }
}

void poll_show(Session& session, const AnyPoll& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  describe_poll(session, poll);
  warn_of_zero_key(poll.ring(), [&](const std::string& line) { session.report.warn(line); });
  report_known_keys(session, poll.ring().keys());
  try {
    check_tellers(session, poll);
  } catch (const Error& refusal) {
    session.report.warn(failure_of(refusal).message);
  }
}

}  // namespace

Bound<AnyPoll> poll_option() { return {&AnyPoll::poll, {"POLL", "", "The poll's file"}}; }

void report_poll(Session& session, const Poll& poll) {
  Report& report = session.report;
  report_ring(session, poll.ring());
  report["poll_id"] = poll.id();
  report["suite"] = about(poll.suite()).name;
  report.add_fields(Json::parse(poll.to_json()));
  if (poll.paper().size() == 1)
    report.add_fields({{"question", poll.question()}, {"choices", poll.choices()}});
  report.say("Poll id: " + poll.id());
}

// The key comes first, so that a name cannot imitate one.
std::vector<std::string> teller_lines(const Poll& poll) {
  std::vector<std::string> lines;
  for (const Teller& teller : poll.tellers()) {
    lines.push_back(
        fmt::format("Teller {}: {} {}", lines.size() + 1, teller.key().to_string(), teller.name()));
  }
  if (lines.empty()) lines.emplace_back("Tellers: none, so whoever receives a ballot can read it");
  if (const auto closes = poll.closes()) lines.push_back("Closes: " + *closes);
  return lines;
}

std::string question_line(const Paper& paper, std::size_t index) {
  const Question& question = paper[index];
  return fmt::format("Question{}{}: {}", paper.size() == 1 ? "" : fmt::format(" {}", index + 1),
                     question.choose == 1 ? "" : fmt::format(" (choose up to {})", question.choose),
                     question.text);
}

void check_tellers(Session& session, const Poll& poll) {
  // One at a time, so that a true teller's presence excuses no other by their name.
  for (const Teller& teller : poll.tellers()) {
    naming("the teller '" + teller.name() + "'", [&] {
      check_against_wallet(session, {{teller.key()}, {teller.name()}});
    });
  }
}

Commands poll_commands() {
  return {
      {"poll",
       "Run an anonymous poll or a secret ballot, with one vote for each key of a ring",
       "oneof poll show motion.poll",
       {}},
      command("poll teller", "Write a teller's file, for polls with a secret ballot",
              "oneof poll teller --as 'Ana Li' -o ana.teller",
              {{&PollTeller::name, {"--as", "TEXT", "The name by which voters know you"}},
               key_option(),
               format_option(),
               {&PollTeller::output, output_option("The teller's file")}},
              poll_teller),
      command(
          "poll create", "Write a poll's file, and print its id",
          "oneof poll create --ring voters.txt --question 'Meet on Friday?' --choice yes no -o "
          "motion.poll",
          {{&PollCreate::ring,
            {"--ring", "RING",
             "The voters: a published ring, a ring file, or a name in the wallet"}},
           {&PollCreate::question, {"--question", "TEXT", "The only question"}},
           {&PollCreate::choices, {"--choice", "TEXT", "Its choices, at least two"}},
           {&PollCreate::choose,
            {"--choose", "N", "How many of them a voter may mark (default: 1)"},
            Range{1, kMostMarks}},
           {&PollCreate::paper, {"--paper", "FILE", "Take several questions from this JSON file"}},
           {&PollCreate::tellers,
            {"--teller", "TELLER", "The tellers' files, in the order of their turns"}},
           {&PollCreate::closes,
            {"--closes", "TIME", "The closing time, such as 2031-03-17T18:00:00+01:00"}},
           name_column_option(),
           suite_option("The suite of the ballots (default: vole)"),
           format_option(),
           {&PollCreate::output, output_option("The poll")}},
          poll_create),
      command("poll show", "Show a poll's id, questions, tellers and voters",
              "oneof poll show motion.poll", {poll_option()}, poll_show),
  };
}

}  // namespace oneof::cli
