#include "ring/poll.hpp"

#include <set>

#include "core/base/similar_text.hpp"
#include "core/base/text.hpp"

namespace oneof::ring {
namespace {

constexpr std::size_t kMaxQuestionBytes = 1024;
constexpr std::size_t kMaxChoiceBytes = 256;
constexpr std::size_t kMaxChoices = 1000;

void check_choice_count(std::size_t count) {
  if (count > kMaxChoices) throw Error(ErrorCode::kOverLimit, "a poll has at most 1,000 choices");
  if (count < 2) throw_malformed("a poll needs at least two choices");
}

PollId poll_id(const Poll& poll) {
  Transcript id("poll id");
  id.add("ring", poll.voters->id())
      .add("suite", static_cast<std::uint8_t>(poll.suite))
      .add("question", bytes_of(poll.question));
  for (const std::string& choice : poll.choices) id.add("choice", bytes_of(choice));
  return id.add("nonce", poll.nonce).finish<PollId>();
}

// Never that of a scope: anyone can be talked into signing under a scope.
lowmc::Block ballot_tag_input(const PollId& poll) {
  return Transcript("ballot").add("poll", poll).finish<lowmc::Block>();
}

MemberRelation relation_of(const Ballot& ballot) {
  return {ballot.header(),
          ballot.ring,
          ballot.cap_height,
          tag_link(ballot_tag_input(ballot.poll)),
          {ballot.vote.tag.begin(), ballot.vote.tag.end()}};
}

}  // namespace

Poll Poll::create(std::shared_ptr<const Ring> voters, std::string_view question,
                  std::span<const std::string> choices, Suite suite) {
  check_can_hide(voters->keys().size());
  voters->refuse_zero_key();
  form_for_tags(voters->summary(), suite);
  check_choice_count(choices.size());
  Poll poll{suite,
            std::move(voters),
            normalized(without_margins(question), kMaxQuestionBytes, "a question"),
            {},
            random_value<Digest>(),
            {}};
  if (is_blank(poll.question)) throw_malformed("a question cannot be invisible");
  SimilarTexts seen;
  for (const std::string& given : choices) {
    const std::string& choice =
        poll.choices.emplace_back(normalized(without_margins(given), kMaxChoiceBytes, "a choice"));
    if (is_blank(choice)) throw_malformed("a choice cannot be invisible");
    if (const auto earlier = seen.add(choice, poll.choices.size() - 1))
      throw_usage("the choices '" + poll.choices[*earlier] + "' and '" + choice +
                  "' read the same");
  }
  poll.id = poll_id(poll);
  return poll;
}

std::uint16_t Poll::choice_named(std::string_view text) const {
  const std::vector<std::size_t> meant = meant_by(text, choices);
  if (meant.size() > 1)
    throw_malformed("the poll has several choices that read like that; do not trust it");
  if (meant.empty()) {
    std::string listed;
    for (const std::string& choice : choices)
      listed += (listed.empty() ? "'" : ", '") + choice + "'";
    throw_usage("that is not a choice of this poll; it has " + listed);
  }
  return static_cast<std::uint16_t>(meant[0]);
}

void Poll::fields(Fields& list) {
  Summary summary;
  std::vector<PublicKey> keys;
  if (voters) {
    summary = voters->summary();
    keys.assign(voters->keys().begin(), voters->keys().end());
  }
  key_list_fields(list, summary, keys);
  list.text("question", question);
  list.on_reading([&] { check_text(question, kMaxQuestionBytes, "a question"); });
  const std::size_t count = list.length_of("choices", choices.size());
  list.on_reading([&] { check_choice_count(count); });
  list.list("choices", choices, count, [](Fields& item, std::string& choice) {
    item.text(Fields::kItem, choice);
    item.on_reading([&] { check_text(choice, kMaxChoiceBytes, "a choice"); });
  });
  list.hex("nonce", nonce);
  list.on_reading([&] {
    if (std::set(choices.begin(), choices.end()).size() != count)
      throw_malformed("it has a choice twice");
    if (keys.size() < kMinMembers) throw_malformed("it has fewer than two voters");
    suite = list.header().suite;
    voters = std::make_shared<const Ring>(checked_ring(summary, keys));
    id = poll_id(*this);
  });
  list.derived([&](Fields& shown) { shown.hex("poll_id", id); });
}

void Ballot::fields(Fields& list) {
  ring_fields(list, ring);
  cap_height_field(list, cap_height, ring);
  list.hex("poll_id", poll);
  list.u16("choice", vote.choice);
  list.hex("tag", vote.tag);
  proof.fields(list, [&] { return relation_of(*this).shape(); });
}

systems::Statement statement_of(const Ballot& ballot, const Ring& ring) {
  return relation_of(ballot).statement(ring, [&](Transcript& digest) {
    digest.add("poll", ballot.poll).add("choice", ballot.vote.choice);
  });
}

Ballot cast_ballot(const SecretKey& key, const Poll& poll, std::uint16_t choice,
                   const Compute& compute, const Entropy& entropy) {
  const Ring& ring = *poll.voters;
  Ballot ballot{ring.summary(),
                cap_height_for(ring.summary(), form_for_tags(ring.summary(), poll.suite)),
                poll.id,
                {tag_of(key, ballot_tag_input(poll.id)), choice},
                systems::SuiteProof::of(poll.suite)};
  ballot.proof =
      statement_of(ballot, ring).prove(witness_of(key, ring, ballot.cap_height), entropy, compute);
  return ballot;
}

// A ballot of another suite or cap height would stand out, and so is refused.
Verdict verify(const Ballot& ballot, const Poll& poll, const Compute& compute) {
  if (ballot.poll != poll.id) return Verdict::kWrongPoll;
  if (ballot.proof.suite() != poll.suite) return Verdict::kWrongSuite;
  if (ballot.ring != poll.voters->summary()) return Verdict::kWrongRing;
  if (ballot.cap_height != max_cap_height(ballot.ring, poll.suite)) return Verdict::kNotCompact;
  if (ballot.vote.choice >= poll.choices.size()) return Verdict::kWrongChoice;
  if (!statement_of(ballot, *poll.voters).is_proven_by(ballot.proof, compute))
    return Verdict::kInvalidProof;
  return Verdict::kValid;
}

Digest receipt_of(const PollId& poll, const Vote& vote) {
  return Transcript("receipt")
      .add("poll", poll)
      .add("tag", vote.tag)
      .add("choice", vote.choice)
      .finish();
}

Digest box_of(const PollId& poll, std::span<const Vote> votes) {
  Writer ballots;
  for (const Vote& vote : votes) {
    ballots.bytes(vote.tag);
    ballots.u16(vote.choice);
  }
  return Transcript("box").add("poll", poll).add("ballots", ballots.written()).finish();
}

}  // namespace oneof::ring
