#include "ring/poll.hpp"

#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

ring::Poll poll_of(const KnownRing& known, const std::vector<std::string>& choices,
                   Suite suite = Suite::kVole) {
  return ring::Poll::create(std::make_shared<const ring::Ring>(known.ring), "Friday?", choices,
                            suite);
}

TEST_CASE("ring: a ballot that is proven but breaks a rule of its poll is refused") {
  const KnownRing known(3);
  const ring::Poll poll = poll_of(known, {"yes", "no"}, Suite::kKkw);
  const ring::Ballot honest = ring::cast_ballot(known.keys[0], poll, 1, {});
  CHECK(ring::verify(honest, poll, {}) == Verdict::kValid);
  const auto verdict_after = [&](const std::function<void(ring::Ballot&)>& change) {
    ring::Ballot ballot = honest;
    change(ballot);
    ballot.proof = prove_anyway(ring::statement_of(ballot, known.ring),
                                ring::witness_of(known.keys[0], known.ring, ballot.cap_height));
    return ring::verify(ballot, poll, {});
  };
  CHECK(verdict_after([](auto& ballot) { ballot.poll = {}; }) == Verdict::kWrongPoll);
  CHECK(verdict_after([](auto& ballot) { ballot.proof = systems::SuiteProof::of(Suite::kVole); }) ==
        Verdict::kWrongSuite);
  CHECK(verdict_after([](auto& ballot) { ballot.ring = KnownRing(3, 2).ring.summary(); }) ==
        Verdict::kWrongRing);
  CHECK(verdict_after([](auto& ballot) { ballot.cap_height = 0; }) == Verdict::kNotCompact);
  CHECK(verdict_after([](auto& ballot) { ballot.vote.choice = 2; }) == Verdict::kWrongChoice);
  CHECK(verdict_after([](auto& ballot) { ballot.vote.tag = {}; }) == Verdict::kInvalidProof);
}

TEST_CASE("ring: a poll has choices that a voter can tell apart, and voters to hide among") {
  const KnownRing known(3);
  CHECK_ERROR(kMalformed, poll_of(known, {"yes"}));
  CHECK_ERROR(kOverLimit, poll_of(known, std::vector<std::string>(1001, "yes")));
  CHECK_ERROR(kUsage, poll_of(known, {"yes", "YES"}));
  CHECK_ERROR(kMalformed, poll_of(known, {"yes", "\u00ad"}));

  ring::Poll poll = poll_of(known, {"yes", "no"});
  CHECK(poll.choice_named("No") == 1);
  CHECK_ERROR(kUsage, static_cast<void>(poll.choice_named("maybe")));
  Bytes other_keys = poll.encode();
  other_keys.at(text_of(other_keys).find(text_of(known.ring.keys()[1]))) ^= 1;
  CHECK_ERROR(kMalformed, formats::decode<ring::Poll>(other_keys));
  ring::Poll lonely = poll;
  lonely.voters = std::make_shared<const ring::Ring>(KnownRing(1).ring);
  CHECK_ERROR(kMalformed, formats::decode<ring::Poll>(lonely.encode()));
  poll.choices = {"yes", "YES"};
  CHECK(poll.choice_named("YES") == 1);
  CHECK_ERROR(kMalformed, static_cast<void>(poll.choice_named("Yes")));
  poll.choices = {"yes", "yes"};
  CHECK_ERROR(kMalformed, formats::decode<ring::Poll>(poll.encode()));
}

}  // namespace
}  // namespace oneof::testing
