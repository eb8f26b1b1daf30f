#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "ring/poll.hpp"

namespace oneof {

struct PollState {
  ring::Poll poll;
};
struct BallotState {
  ring::Ballot ballot;
};

namespace {

std::string hex_of_pasted(std::string_view text, const std::string& what) {
  return to_hex(pasted_digest(text, what));
}

// Spec 7.8. `votes` are those of the valid ballots.
void add_up(Tally& tally, const ring::Poll& poll, std::vector<ring::Vote> votes) {
  std::ranges::sort(votes);
  votes.erase(std::unique(votes.begin(), votes.end()), votes.end());
  tally.box = to_hex(ring::box_of(poll.id, votes));
  tally.counts.resize(poll.choices.size());
  for (auto first = votes.begin(); first != votes.end();) {
    const auto end = std::ranges::upper_bound(first, votes.end(), first->tag, {}, &ring::Vote::tag);
    const bool counts = end - first == 1;
    if (counts) ++tally.counts[first->choice];
    ++(counts ? tally.voters : tally.void_voters);
    const auto choice = counts ? std::optional(poll.choices[first->choice]) : std::nullopt;
    for (; first != end; ++first)
      tally.receipts.emplace(to_hex(ring::receipt_of(poll.id, *first)), choice);
  }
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

Poll Poll::create(const Ring& voters, std::string_view question,
                  const std::vector<std::string>& choices, const PollOptions& options) {
  return Internals::wrap<Poll>(
      PollState{ring::Poll::create(Internals::of(voters).ring, question, choices, options.suite)});
}

Poll Poll::decode(std::string_view file) {
  return Internals::wrap<Poll>(PollState{decoded<ring::Poll>(file)});
}

std::string Poll::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).poll.encode(), encoding);
}

std::string Poll::id() const { return to_hex(Internals::of(*this).poll.id); }

Ring Poll::ring() const {
  return Internals::wrap<Ring>(RingState{Internals::of(*this).poll.voters});
}

Suite Poll::suite() const { return Internals::of(*this).poll.suite; }

std::string Poll::question() const { return Internals::of(*this).poll.question; }

std::vector<std::string> Poll::choices() const { return Internals::of(*this).poll.choices; }

Ballot Ballot::decode(std::string_view file) {
  return Internals::wrap<Ballot>(BallotState{decoded<ring::Ballot>(file)});
}

std::string Ballot::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).ballot.encode(), encoding);
}

std::string Ballot::receipt() const {
  const ring::Ballot& ballot = Internals::of(*this).ballot;
  return to_hex(ring::receipt_of(ballot.poll, ballot.vote));
}

std::string Poll::choice_meant_by(std::string_view text) const {
  const ring::Poll& typed = Internals::of(*this).poll;
  return typed.choices[typed.choice_named(text)];
}

Ballot vote(const SecretKey& key, const Poll& poll, std::string_view choice,
            ThreadOptions options) {
  const ring::Poll& typed = Internals::of(poll).poll;
  return Internals::wrap<Ballot>(BallotState{ring::cast_ballot(
      Internals::of(key).key, typed, typed.choice_named(choice), compute_of(options))});
}

Tally count_ballots(const Poll& poll, std::size_t count, const Loader<Ballot>& load,
                    const Counting& options) {
  const ring::Poll& typed = Internals::of(poll).poll;
  typed.voters->refuse_zero_key();
  std::vector<std::optional<ring::Vote>> found(count);
  Tally tally;
  tally.results = check_each(count, compute_of(options), [&](std::size_t i, const Compute& share) {
    const Ballot loaded = load(i);
    const ring::Ballot& ballot = Internals::of(loaded).ballot;
    const Verdict verdict = ring::verify(ballot, typed, share);
    if (verdict != Verdict::kValid) return verdict;
    if (ring::hashes_a_level(ballot.ring, ballot.cap_height) && !options.old_tags)
      return Verdict::kOldTag;
    found[i] = ballot.vote;
    return verdict;
  });
  std::vector<ring::Vote> votes;
  for (const auto& one : found) {
    if (one) votes.push_back(*one);
  }
  if (count != 0 && votes.empty()) {
    tally.verdict = Verdict::kNoValidBallot;
    tally.typical_failure = typical_failure_in(tally.results);
  }
  add_up(tally, typed, std::move(votes));
  return tally;
}

Verdict Tally::check_box(std::string_view digest) const {
  return hex_of_pasted(digest, "a box digest") == box ? Verdict::kValid : Verdict::kWrongBox;
}

Verdict Tally::check_receipt(std::string_view receipt) const {
  const auto found = receipts.find(hex_of_pasted(receipt, "a receipt"));
  if (found == receipts.end()) return Verdict::kBallotAbsent;
  return found->second ? Verdict::kValid : Verdict::kBallotVoid;
}

std::optional<std::string> Tally::choice_of(std::string_view receipt) const {
  const auto found = receipts.find(hex_of_pasted(receipt, "a receipt"));
  return found == receipts.end() ? std::nullopt : found->second;
}

}  // namespace oneof
