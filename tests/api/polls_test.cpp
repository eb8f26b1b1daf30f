// polls.hpp, through the shared library alone.
#include "oneof/polls.hpp"

#include "tests/refusal.hpp"

namespace oneof::testing {
namespace {

struct Voters {
  const SecretKey ana = SecretKey::generate();
  const SecretKey ben = SecretKey::generate();
  const Ring ring{{ana.public_key(), ben.public_key()}};
  const Poll poll = Poll::create(ring, "Which?", {"Tea", "Milk"});
};

Tally tally_of(const Poll& poll, const std::vector<Ballot>& ballots) {
  return count_ballots(poll, ballots.size(), [&](std::size_t i) { return ballots[i]; });
}

TEST_CASE_FIXTURE(Voters, "api: a poll keeps what it says in every encoding") {
  for (const Encoding encoding : {Encoding::kArmor, Encoding::kBinary, Encoding::kJson}) {
    const Poll decoded = Poll::decode(poll.encode(encoding));
    CHECK(decoded.id() == poll.id());
    CHECK(decoded.ring().id() == ring.id());
    CHECK(decoded.suite() == Suite::kVole);
    CHECK(decoded.question() == "Which?");
    CHECK(decoded.choices() == std::vector<std::string>{"Tea", "Milk"});
  }
  CHECK(Poll::create(ring, "Which?", {"Tea", "Milk"}).id() != poll.id());
  CHECK_ERROR(kUsage, Poll::create(ring, "Which?", {"Tea", "TEA"}));
  CHECK_ERROR(kMalformed, Poll::create(ring, "Which?", {"Tea"}));
  CHECK_ERROR(kRingTooSmall, Poll::create(Ring({ana.public_key()}), "Which?", {"Tea", "Milk"}));
  CHECK_REFUSAL(kUsage, "offset from UTC",
                Poll::create(ring, "Which?", {"Tea", "Milk"}, {.closes = "2033-05-18 18:00"}));
  CHECK_ERROR(kMalformed, Poll::decode(ring.encode(Encoding::kArmor)));
}

TEST_CASE_FIXTURE(Voters, "api: voting refuses what would not count") {
  CHECK_ERROR(kUsage, vote(ana, poll, "Coffee"));
  CHECK_ERROR(kNotAMember, vote(SecretKey::generate(), poll, "Tea"));
}

TEST_CASE_FIXTURE(Voters, "api: copies count once, and two choices are void") {
  const Ballot milk = vote(ana, poll, "MILK");
  const Ballot tea = vote(ben, poll, "tea");
  const Ballot change = vote(ben, poll, "milk");
  const Tally fair = tally_of(poll, {milk, tea, vote(ana, poll, "Milk")});
  CHECK(fair.counts == std::vector<std::size_t>{1, 1});
  CHECK((fair.voters == 2 && fair.void_voters == 0));
  CHECK(fair.check_box(tally_of(poll, {tea, milk}).box) == Verdict::kValid);
  CHECK(fair.check_receipt(tea.receipt()) == Verdict::kValid);
  CHECK(fair.check_receipt(change.receipt()) == Verdict::kBallotAbsent);

  const Tally spoiled = tally_of(poll, {milk, tea, change});
  CHECK(spoiled.counts == std::vector<std::size_t>{0, 1});
  CHECK((spoiled.voters == 1 && spoiled.void_voters == 1));
  CHECK(spoiled.receipts.size() == 3);
  CHECK(spoiled.choice_of(milk.receipt()) == "Milk");
  CHECK(!spoiled.choice_of(change.receipt()));
  CHECK(spoiled.check_receipt(tea.receipt()) == Verdict::kBallotVoid);
  CHECK(spoiled.check_box(fair.box) == Verdict::kWrongBox);
  CHECK_ERROR(kMalformed, spoiled.check_box("abc"));
  CHECK_ERROR(kMalformed, spoiled.check_receipt(""));
}

TEST_CASE_FIXTURE(Voters, "api: a count in two steps is the same count") {
  const std::vector<Ballot> ballots{vote(ana, poll, "Milk"), vote(ben, poll, "Tea"),
                                    vote(ben, poll, "Milk")};
  std::vector<std::string> votes{""};
  for (const Ballot& ballot : ballots) votes.push_back(verify_ballot(poll, ballot).vote);
  const Tally whole = tally_of(poll, ballots);
  const Tally in_steps = count_votes(poll, votes);
  CHECK((in_steps.box == whole.box && in_steps.receipts == whole.receipts));
  CHECK((in_steps.counts == whole.counts && in_steps.void_voters == 1));
  CHECK(count_votes(poll, {""}).verdict == Verdict::kNoValidBallot);

  const Poll other = Poll::create(ring, "Which?", {"Tea", "Milk"});
  const VerifiedBallot stray = verify_ballot(other, ballots[0]);
  CHECK((stray.verdict == Verdict::kWrongPoll && stray.vote.empty()));
  CHECK_ERROR(kUsage, count_votes(other, votes));
  CHECK_ERROR(kUsage, count_votes(poll, {votes[1].substr(0, votes[1].size() - 1) + '\2'}));
}

TEST_CASE_FIXTURE(Voters, "api: a rejected ballot is listed, and changes nothing") {
  const Poll in_kkw = Poll::create(ring, "Which?", {"Tea", "Milk"}, {.suite = Suite::kKkw});
  CHECK(in_kkw.suite() == Suite::kKkw);
  const Ballot ballot = vote(ana, in_kkw, "Tea");
  const std::vector<std::string> files{ballot.encode(Encoding::kJson),
                                       vote(ben, poll, "Tea").encode(Encoding::kArmor), "junk"};
  const Tally tally =
      count_ballots(in_kkw, 3, [&](std::size_t i) { return Ballot::decode(files[i]); });
  CHECK(tally.counts == std::vector<std::size_t>{1, 0});
  CHECK(std::get<Verdict>(tally.results[0]) == Verdict::kValid);
  CHECK(std::get<Verdict>(tally.results[1]) == Verdict::kWrongPoll);
  CHECK(std::get<Error>(tally.results[2]).code() == ErrorCode::kMalformed);
  CHECK(tally.box == tally_of(in_kkw, {ballot}).box);
  CHECK(tally.verdict == Verdict::kValid);
  CHECK(tally_of(poll, {ballot}).verdict == Verdict::kNoValidBallot);
  CHECK(tally_of(poll, {}).verdict == Verdict::kValid);
  CHECK(tally_of(poll, {}).counts == std::vector<std::size_t>{0, 0});
}

}  // namespace
}  // namespace oneof::testing
