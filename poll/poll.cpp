#include "poll/poll.hpp"

#include <set>

#include "core/base/similar_text.hpp"

namespace oneof::polls {
namespace {

std::string closing_text(const Poll& poll) {
  return poll.closes ? moment_to_text(*poll.closes) : "";
}

PollId simple_poll_id(const Poll& poll) {
  Transcript id("poll id");
  id.add("ring", poll.voters->id())
      .add("suite", static_cast<std::uint8_t>(poll.suite))
      .add("question", bytes_of(poll.paper[0].text));
  for (const std::string& choice : poll.paper[0].choices) id.add("choice", bytes_of(choice));
  return id.add("nonce", poll.nonce).finish<PollId>();
}

PollId poll_id(const Poll& poll) {
  if (poll.is_simple()) return simple_poll_id(poll);
  Transcript id("paper poll id");
  id.add("ring", poll.voters->id()).add("suite", static_cast<std::uint8_t>(poll.suite));
  for (const Question& question : poll.paper) {
    id.add("question", bytes_of(question.text)).add("choose", question.choose);
    for (const std::string& choice : question.choices) id.add("choice", bytes_of(choice));
  }
  for (const Teller& teller : poll.tellers) id.add("teller", teller.digest());
  return id.add("closes", bytes_of(closing_text(poll))).add("nonce", poll.nonce).finish<PollId>();
}

void check_teller_count(std::size_t count) {
  if (count > kMaxTellers) throw Error(ErrorCode::kOverLimit, "a poll has at most 16 tellers");
}

// The rule of a poll with tellers that it breaks, if any.
std::optional<std::string> broken_teller_rule(const Poll& poll) {
  if (poll.tellers.empty()) return std::nullopt;
  if (!poll.closes) return "a poll with tellers needs a closing time";
  if (poll.suite != Suite::kVole)
    return "a poll with tellers has the suite vole, whose ballots all have one length";
  std::set<ring::PublicKey> keys;
  std::set<RecipientKey> encryption_keys;
  for (const Teller& teller : poll.tellers) {
    if (!keys.insert(teller.key).second || !encryption_keys.insert(teller.encryption_key).second)
      return "the teller '" + teller.name + "' has a key of an earlier teller";
  }
  return std::nullopt;
}

void check_teller_names(std::span<const Teller> tellers) {
  SimilarTexts seen;
  for (std::size_t i = 0; i < tellers.size(); ++i) {
    if (seen.add(tellers[i].name, i))
      throw_usage("two tellers have the name '" + tellers[i].name + "'");
  }
}

void election_fields(Fields& list, Poll& poll) {
  paper_fields(list, poll.paper);
  const std::size_t count = list.length_of("tellers", poll.tellers.size());
  list.on_reading([&] { check_teller_count(count); });
  list.list("tellers", poll.tellers, count,
            [](Fields& item, Teller& teller) { teller.fields(item); });
  std::string closes = closing_text(poll);
  list.text("closes", closes);
  list.on_reading([&] {
    poll.closes = moment_from_text(closes);
    if (closing_text(poll) != closes) throw_malformed("its closing time is not a time in UTC");
    if (poll.is_simple()) throw_malformed("it is a simple poll, which has another kind of file");
    if (const auto rule = broken_teller_rule(poll)) throw_malformed(*rule);
  });
}

}  // namespace

Poll Poll::create(Poll draft) {
  ring::check_can_hide(draft.voters->keys().size());
  draft.voters->refuse_zero_key();
  ring::form_for_tags(draft.voters->summary(), draft.suite);
  draft.paper = checked_paper(draft.paper);
  check_teller_count(draft.tellers.size());
  if (const auto rule = broken_teller_rule(draft)) throw_usage(*rule);
  check_teller_names(draft.tellers);
  if (draft.is_closed()) throw_usage("the closing time, " + closing_text(draft) + ", has passed");
  draft.nonce = random_value<Digest>();
  draft.id = poll_id(draft);
  return draft;
}

bool Poll::is_simple() const {
  return paper.size() == 1 && paper[0].choose == 1 && tellers.empty() && !closes;
}

void Poll::fields(Fields& list) {
  ring::Summary summary;
  std::vector<ring::PublicKey> keys;
  if (voters) {
    summary = voters->summary();
    keys.assign(voters->keys().begin(), voters->keys().end());
  }
  ring::key_list_fields(list, summary, keys);
  list.on_reading([&] { suite = list.header().suite; });
  if (list.header().kind == kSimpleKind) {
    question_fields(list, "question", list.is_reading() ? paper.emplace_back() : paper[0]);
  } else {
    election_fields(list, *this);
  }
  list.hex("nonce", nonce);
  list.on_reading([&] {
    if (keys.size() < ring::kMinMembers) throw_malformed("it has fewer than two voters");
    voters = std::make_shared<const ring::Ring>(ring::checked_ring(summary, keys));
    id = poll_id(*this);
  });
  list.derived([&](Fields& shown) { shown.hex("poll_id", id); });
}

}  // namespace oneof::polls
