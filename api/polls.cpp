#include "api/polls.hpp"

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

void refuse_signature_options(const Options& options) {
  refuse_scope(options);
  refuse_roster(options);
  refuse_pen_name(options);
}

// The poll fixes its suite, so that its ballots look alike.
const ring::Poll& poll_for(const Poll& poll, const Options& options) {
  refuse_signature_options(options);
  if (suite_of(options, poll.suite()) != poll.suite()) throw_usage("the poll is of another suite");
  return Internals::of(poll).poll;
}

std::string digest_in(std::string_view text, const std::string& what) {
  Digest digest;
  if (!from_hex(text, digest, " \t\r\n")) throw_malformed(what + " has 64 hexadecimal digits");
  return to_hex(digest);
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
    for (; first != end; ++first)
      tally.receipts.emplace(to_hex(ring::receipt_of(poll.id, *first)), counts);
  }
}

}  // namespace

Poll Poll::create(const Ring& voters, std::string_view question,
                  const std::vector<std::string>& choices, const Options& options) {
  refuse_signature_options(options);
  return Internals::wrap<Poll>(PollState{ring::Poll::create(
      Internals::of(voters).ring, question, choices, suite_of(options, Suite::kVole))});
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

std::string choice_meant_by(const Poll& poll, std::string_view text) {
  const ring::Poll& typed = Internals::of(poll).poll;
  return typed.choices[typed.choice_named(text)];
}

Ballot vote(const SecretKey& key, const Poll& poll, std::string_view choice,
            const Options& options) {
  const ring::Poll& typed = poll_for(poll, options);
  return Internals::wrap<Ballot>(BallotState{ring::cast_ballot(
      Internals::of(key).key, typed, typed.choice_named(choice), compute_of(options))});
}

Tally count_ballots(const Poll& poll, std::size_t count,
                    const std::function<Ballot(std::size_t)>& load, const Options& options) {
  const ring::Poll& typed = poll_for(poll, options);
  std::vector<std::optional<ring::Vote>> found(count);
  Tally tally;
  tally.results = check_each(count, options, [&](std::size_t i, const Options& each) {
    const Ballot loaded = load(i);
    const ring::Ballot& ballot = Internals::of(loaded).ballot;
    const Verdict verdict = ring::verify(ballot, typed, compute_of(each));
    if (verdict == Verdict::kValid) found[i] = ballot.vote;
    return verdict;
  });
  std::vector<ring::Vote> votes;
  for (const auto& one : found) {
    if (one) votes.push_back(*one);
  }
  add_up(tally, typed, std::move(votes));
  return tally;
}

Verdict Tally::check_box(std::string_view digest) const {
  return digest_in(digest, "a box digest") == box ? Verdict::kValid : Verdict::kWrongBox;
}

Verdict Tally::check_receipt(std::string_view receipt) const {
  const auto found = receipts.find(digest_in(receipt, "a receipt"));
  if (found == receipts.end()) return Verdict::kBallotAbsent;
  return found->second ? Verdict::kValid : Verdict::kBallotVoid;
}

}  // namespace oneof
