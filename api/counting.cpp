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

}  // namespace

Tally tally_of(const polls::Poll& poll, std::size_t count, const Loader<Ballot>& load,
               const Counting& options) {
  poll.voters->refuse_zero_key();
  std::vector<std::optional<polls::Vote>> found(count);
  Tally tally;
  tally.results = check_each(count, compute_of(options), [&](std::size_t i, const Compute& share) {
    const Ballot loaded = load(i);
    // Only another poll has envelopes that reach a count.
    if (loaded.is_in_envelope()) return Verdict::kWrongPoll;
    const auto& ballot = std::get<polls::Ballot>(Internals::of(loaded).typed);
    const Verdict verdict = polls::verify(ballot, poll, share);
    if (verdict != Verdict::kValid) return verdict;
    if (ring::hashes_a_level(ballot.ring, ballot.cap_height) && !options.old_tags)
      return Verdict::kOldTag;
    found[i] = ballot.vote;
    return verdict;
  });
  std::vector<polls::Vote> votes;
  for (auto& one : found) {
    if (one) votes.push_back(std::move(*one));
  }
  if (count != 0 && votes.empty()) {
    tally.verdict = Verdict::kNoValidBallot;
    tally.typical_failure = typical_failure_in(tally.results);
  }
  add_up(tally, poll, std::move(votes));
  return tally;
}

Tally count_ballots(const Poll& poll, std::size_t count, const Loader<Ballot>& load,
                    const Counting& options) {
  const polls::Poll& typed = Internals::of(poll).poll;
  if (!typed.tellers.empty())
    throw_usage("this poll has tellers, so only the last teller's bundle can be counted");
  return tally_of(typed, count, load, options);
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
