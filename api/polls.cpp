// Making a poll, and voting in it.
#include "api/polls.hpp"

#include "core/base/encoding.hpp"
#include "formats/paper_file.hpp"

namespace oneof {
namespace {

const Question& only_question_of(const Poll& poll) {
  const Paper& paper = Internals::of(poll).poll.paper;
  if (paper.size() > 1) throw_usage("this poll has " + std::to_string(paper.size()) + " questions");
  return paper[0];
}

Moment closing_time_in(const std::string& text) {
  const std::optional<Moment> closes = moment_from_text(text);
  if (!closes) {
    throw_usage(
        "a closing time needs a date, a time and its offset from UTC, like "
        "2031-03-17T18:00:00+01:00 or 2031-03-17T17:00:00Z");
  }
  return *closes;
}

}  // namespace

Paper parse_paper(std::string_view file) { return formats::parse_paper(copy_of(file)); }

Teller Teller::create(const SecretKey& key, std::string_view name, ThreadOptions options) {
  return Internals::wrap<Teller>(
      TellerState{polls::Teller::sign(Internals::of(key).key, name, compute_of(options))});
}

Teller Teller::decode(std::string_view file) {
  auto teller = decoded<polls::Teller>(file);
  teller.check({1});
  return Internals::wrap<Teller>(TellerState{std::move(teller)});
}

std::string Teller::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).teller.encode(), encoding);
}

std::string Teller::name() const { return Internals::of(*this).teller.name; }

PublicKey Teller::key() const { return {Internals::of(*this).teller.key.bytes}; }

Poll Poll::create(const Ring& voters, const Paper& paper, const PollOptions& options) {
  polls::Poll draft{options.suite, Internals::of(voters).ring, paper};
  for (const Teller& teller : options.tellers)
    draft.tellers.push_back(Internals::of(teller).teller);
  if (options.closes) draft.closes = closing_time_in(*options.closes);
  return Internals::wrap<Poll>(PollState{polls::Poll::create(std::move(draft))});
}

Poll Poll::create(const Ring& voters, std::string_view question,
                  const std::vector<std::string>& choices, const PollOptions& options) {
  return create(voters, Paper{{std::string(question), choices}}, options);
}

Poll Poll::decode(std::string_view file) {
  auto poll = decoded<polls::Poll>(file);
  // Otherwise an organiser could put a key of their own under a true teller's name.
  for (const polls::Teller& teller : poll.tellers) teller.check({1});
  return Internals::wrap<Poll>(PollState{std::move(poll)});
}

std::string Poll::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).poll.encode(), encoding);
}

std::string Poll::id() const { return to_hex(Internals::of(*this).poll.id); }

Ring Poll::ring() const {
  return Internals::wrap<Ring>(RingState{Internals::of(*this).poll.voters});
}

Suite Poll::suite() const { return Internals::of(*this).poll.suite; }

Paper Poll::paper() const { return Internals::of(*this).poll.paper; }

std::vector<Teller> Poll::tellers() const {
  std::vector<Teller> tellers;
  for (const polls::Teller& teller : Internals::of(*this).poll.tellers)
    tellers.push_back(Internals::wrap<Teller>(TellerState{teller}));
  return tellers;
}

std::optional<std::string> Poll::closes() const {
  const std::optional<Moment>& closes = Internals::of(*this).poll.closes;
  return closes ? std::optional(moment_to_text(*closes)) : std::nullopt;
}

std::string Poll::to_json() const {
  formats::Json fields{{"tellers", formats::Json::array()}};
  for (const Question& one : paper()) fields["questions"].push_back(formats::question_to_json(one));
  for (const Teller& teller : tellers())
    fields["tellers"].push_back(
        {{"name", teller.name()}, {"public_key", teller.key().to_string()}});
  if (const auto time = closes()) fields["closes"] = *time;
  return formats::dump_json(fields);
}

std::string Poll::question() const { return only_question_of(*this).text; }

std::vector<std::string> Poll::choices() const { return only_question_of(*this).choices; }

Answers Poll::answers_meant_by(const Answers& texts) const {
  const Paper& questions = Internals::of(*this).poll.paper;
  return polls::answers_for(questions, polls::marks_for(questions, texts));
}

void Poll::check_is_open() const {
  if (Internals::of(*this).poll.is_closed())
    throw Error(ErrorCode::kPollClosed, "the poll closed at " + closes().value());
}

Ballot wrap_ballot(polls::Ballot ballot) {
  const Digest receipt = ballot.receipt();
  return Internals::wrap<Ballot>(BallotState{std::move(ballot), receipt});
}

Ballot Ballot::decode(std::string_view file) {
  const SecretBytes binary = formats::to_binary(copy_of(file), polls::Ballot::kKind);
  if (!formats::holds<polls::Envelope>(formats::kind_of(binary)))
    return wrap_ballot(formats::decode<polls::Ballot>(binary));
  return Internals::wrap<Ballot>(BallotState{formats::decode<polls::Envelope>(binary), {}});
}

std::string Ballot::encode(Encoding encoding) const {
  const auto binary_of = [](const auto& typed) { return typed.encode(); };
  return encoded(std::visit(binary_of, Internals::of(*this).typed), encoding);
}

bool Ballot::is_in_envelope() const {
  return std::holds_alternative<polls::Envelope>(Internals::of(*this).typed);
}

std::string Ballot::receipt() const {
  const std::optional<Digest>& known = Internals::of(*this).receipt;
  if (!known) throw Error(ErrorCode::kNotFound, "an envelope does not show its receipt");
  return to_hex(*known);
}

Ballot vote(const SecretKey& key, const Poll& poll, const Answers& answers, ThreadOptions options) {
  poll.check_is_open();
  const polls::Poll& typed = Internals::of(poll).poll;
  polls::Ballot ballot = polls::cast_ballot(
      Internals::of(key).key, typed, polls::marks_for(typed.paper, answers), compute_of(options));
  if (typed.tellers.empty()) return wrap_ballot(std::move(ballot));
  return Internals::wrap<Ballot>(
      BallotState{polls::Envelope::around(ballot, typed), ballot.receipt()});
}

Ballot vote(const SecretKey& key, const Poll& poll, std::string_view choice,
            ThreadOptions options) {
  only_question_of(poll);
  return vote(key, poll, Answers{{std::string(choice)}}, options);
}

}  // namespace oneof
