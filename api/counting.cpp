// Counting ballots (spec 7.8 and 13.4).
#include "api/polls.hpp"
#include "core/base/encoding.hpp"
#include "formats/paper_file.hpp"

namespace oneof {
namespace {

std::string hex_of_pasted(std::string_view text, const std::string& what) {
  return to_hex(pasted_digest(text, what));
}

// Choices that nobody marked win no place, so they are in no tie.
std::vector<std::string> tied_in(const QuestionTally& tally) {
  std::vector<std::size_t> ranked = tally.counts;
  std::ranges::sort(ranked, std::greater());
  const std::size_t places = tally.question.choose;
  std::vector<std::string> tied;
  if (places == ranked.size() || ranked[places] == 0 || ranked[places] < ranked[places - 1])
    return tied;
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    if (tally.counts[i] == ranked[places]) tied.push_back(tally.question.choices[i]);
  }
  return tied;
}

void add_marks(Tally& tally, const polls::Marks& marks) {
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (marks[i].empty()) ++tally.questions[i].blank;
    for (const std::size_t choice : marks[i]) ++tally.questions[i].counts[choice];
  }
}

// `votes` are those of the valid ballots.
void add_up(Tally& tally, const polls::Poll& poll, std::vector<polls::Vote> votes) {
  std::ranges::sort(votes);
  votes.erase(std::unique(votes.begin(), votes.end()), votes.end());
  tally.box = to_hex(polls::box_of(poll.id, votes));
  for (const Question& question : poll.paper)
    tally.questions.push_back({question, std::vector<std::size_t>(question.choices.size())});
  for (auto first = votes.begin(); first != votes.end();) {
    const auto end =
        std::ranges::upper_bound(first, votes.end(), first->tag, {}, &polls::Vote::tag);
    const auto marks = end - first == 1 ? polls::marks_of(*first, poll) : std::nullopt;
    if (marks) add_marks(tally, *marks);
    ++(marks ? tally.voters : tally.void_voters);
    for (; first != end; ++first)
      tally.receipts.emplace(to_hex(polls::receipt_of(poll, *first)), marks);
  }
  for (QuestionTally& question : tally.questions) question.tied = tied_in(question);
  if (tally.questions.size() == 1) tally.counts = tally.questions[0].counts;
}

std::size_t typical_failure_in(std::span<const Result> results) {
  const auto cause_of = [](const Result& result) {
    const auto* error = std::get_if<Error>(&result);
    return error != nullptr ? stable_name(error->code()) : stable_name(std::get<Verdict>(result));
  };
  std::map<std::string_view, std::size_t> failures;
  for (const Result& result : results) ++failures[cause_of(result)];
  const auto how_common = [&](const Result& result) { return failures[cause_of(result)]; };
  return static_cast<std::size_t>(std::ranges::max_element(results, {}, how_common) -
                                  results.begin());
}

// Why a ballot does not count, or its vote.
std::variant<Verdict, polls::Vote> vote_in(const Ballot& loaded, const polls::Poll& poll,
                                           bool old_tags, const Compute& compute) {
  // Only another poll has envelopes that reach a count.
  if (loaded.is_in_envelope()) return Verdict::kWrongPoll;
  const auto& ballot = std::get<polls::Ballot>(Internals::of(loaded).typed);
  const Verdict verdict = polls::verify(ballot, poll, compute);
  if (verdict != Verdict::kValid) return verdict;
  if (ring::hashes_a_level(ballot.ring, ballot.cap_height) && !old_tags) return Verdict::kOldTag;
  return ballot.vote;
}

// `found` has the vote of each ballot whose result is valid.
Tally tally_from(const polls::Poll& poll, std::vector<Result> results,
                 std::vector<std::optional<polls::Vote>> found) {
  Tally tally;
  tally.results = std::move(results);
  std::vector<polls::Vote> votes;
  for (auto& one : found) {
    if (one) votes.push_back(std::move(*one));
  }
  if (!found.empty() && votes.empty()) {
    tally.verdict = Verdict::kNoValidBallot;
    tally.typical_failure = typical_failure_in(tally.results);
  }
  add_up(tally, poll, std::move(votes));
  return tally;
}

// It starts with the poll's id, so that a vote cannot stray into the count of another poll.
std::string vote_to_text(const polls::Vote& vote, const polls::Poll& poll) {
  return std::string(text_of(poll.id)).append(text_of(vote.tag)).append(text_of(vote.answer));
}

polls::Vote vote_from_text(std::string_view text, const polls::Poll& poll) {
  if (!text.starts_with(text_of(poll.id))) throw_usage("that is not a vote of this poll");
  Reader in(bytes_of(text.substr(poll.id.size())));
  polls::Vote vote{in.value<ring::Tag>(), {}};
  const ByteView answer = in.take_rest();
  vote.answer.assign(answer.begin(), answer.end());
  if (!polls::marks_of(vote, poll)) throw_usage("that is not a vote of this poll");
  return vote;
}

}  // namespace

Tally tally_of(const polls::Poll& poll, std::size_t count, const Loader<Ballot>& load,
               const Counting& options) {
  std::vector<std::optional<polls::Vote>> found(count);
  auto results = check_each(count, compute_of(options), [&](std::size_t i, const Compute& share) {
    auto vote = vote_in(load(i), poll, options.old_tags, share);
    if (const auto* refusal = std::get_if<Verdict>(&vote)) return *refusal;
    found[i] = std::get<polls::Vote>(std::move(vote));
    return Verdict::kValid;
  });
  return tally_from(poll, std::move(results), std::move(found));
}

Tally count_ballots(const Poll& poll, std::size_t count, const Loader<Ballot>& load,
                    const Counting& options) {
  check_is_countable(poll, std::nullopt);
  return tally_of(Internals::of(poll).poll, count, load, options);
}

VerifiedBallot verify_ballot(const Poll& poll, const Ballot& ballot, const Counting& options) {
  const polls::Poll& typed = Internals::of(poll).poll;
  typed.voters->refuse_zero_key();
  const auto vote = vote_in(ballot, typed, options.old_tags, compute_of(options));
  if (const auto* refusal = std::get_if<Verdict>(&vote)) return {*refusal};
  return {Verdict::kValid, vote_to_text(std::get<polls::Vote>(vote), typed)};
}

Tally count_votes(const Poll& poll, const std::vector<std::string>& votes) {
  const polls::Poll& typed = Internals::of(poll).poll;
  std::vector<Result> results(votes.size(), Verdict::kInvalidProof);
  std::vector<std::optional<polls::Vote>> found(votes.size());
  for (std::size_t i = 0; i < votes.size(); ++i) {
    if (votes[i].empty()) continue;
    found[i] = vote_from_text(votes[i], typed);
    results[i] = Verdict::kValid;
  }
  return tally_from(typed, std::move(results), std::move(found));
}

std::string Tally::questions_to_json() const {
  formats::Json all = formats::Json::array();
  for (const QuestionTally& one : questions) {
    formats::Json& fields = all.emplace_back(formats::question_to_json(one.question));
    for (std::size_t i = 0; i < one.counts.size(); ++i)
      fields["counts"][one.question.choices[i]] = one.counts[i];
    fields["blank"] = one.blank;
    fields["tied"] = one.tied;
  }
  return formats::dump_json(all);
}

Verdict Tally::check_box(std::string_view digest) const {
  return hex_of_pasted(digest, "a box digest") == box ? Verdict::kValid : Verdict::kWrongBox;
}

Verdict Tally::check_receipt(std::string_view receipt) const {
  const auto found = receipts.find(hex_of_pasted(receipt, "a receipt"));
  if (found == receipts.end()) return Verdict::kBallotAbsent;
  return found->second ? Verdict::kValid : Verdict::kBallotVoid;
}

std::optional<Answers> Tally::answers_of(std::string_view receipt) const {
  const auto found = receipts.find(hex_of_pasted(receipt, "a receipt"));
  if (found == receipts.end()) return std::nullopt;
  const std::optional<polls::Marks>& marks = found->second;
  if (!marks) return std::nullopt;
  Paper paper(questions.size());
  std::ranges::transform(questions, paper.begin(), &QuestionTally::question);
  return polls::answers_for(paper, *marks);
}

std::optional<std::string> Tally::choice_of(std::string_view receipt) const {
  const std::optional<Answers> answers = answers_of(receipt);
  if (!answers) return std::nullopt;
  std::string text;
  for (const std::vector<std::string>& choices : *answers) {
    if (!text.empty()) text += "; ";
    if (choices.empty()) text += "(blank)";
    for (const std::string& choice : choices)
      text += (&choice == choices.data() ? "" : ", ") + choice;
  }
  return text;
}

}  // namespace oneof
