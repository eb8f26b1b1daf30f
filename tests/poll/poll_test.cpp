#include "poll/ballot.hpp"
#include "tests/refusal.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

polls::Poll poll_of(const KnownRing& known, Paper paper, Suite suite = Suite::kVole) {
  return polls::Poll::create(
      {suite, std::make_shared<const ring::Ring>(known.ring), std::move(paper)});
}

Paper friday(std::vector<std::string> choices = {"yes", "no"}) {
  return {{"Friday?", std::move(choices)}};
}

Paper two_questions() { return {friday()[0], {"Who?", {"a", "b", "c"}, 2}}; }

polls::Poll reread(const polls::Poll& poll) { return formats::decode<polls::Poll>(poll.encode()); }

// The verdict on a ballot that a voter has changed, and then proven all the same.
Verdict verdict_after(const KnownRing& known, const polls::Poll& poll, polls::Ballot ballot,
                      const std::function<void(polls::Ballot&)>& change) {
  change(ballot);
  ballot.proof = prove_anyway(polls::statement_of(ballot, known.ring),
                              ring::witness_of(known.keys[0], known.ring, ballot.cap_height));
  return polls::verify(ballot, poll, {});
}

TEST_CASE("poll: a ballot that is proven but breaks a rule of its poll is refused") {
  const KnownRing known(3);
  const polls::Poll poll = poll_of(known, friday(), Suite::kKkw);
  const polls::Ballot honest = polls::cast_ballot(known.keys[0], poll, {{1}}, {});
  CHECK(polls::verify(honest, poll, {}) == Verdict::kValid);
  const auto after = [&](const auto& change) { return verdict_after(known, poll, honest, change); };
  CHECK(after([](auto& ballot) { ballot.poll = {}; }) == Verdict::kWrongPoll);
  CHECK(after([](auto& ballot) { ballot.kind = polls::Ballot::kKind; }) == Verdict::kWrongKind);
  CHECK(after([](auto& ballot) { ballot.proof = systems::SuiteProof::of(Suite::kVole); }) ==
        Verdict::kWrongSuite);
  CHECK(after([](auto& ballot) { ballot.ring = KnownRing(3, 2).ring.summary(); }) ==
        Verdict::kWrongRing);
  CHECK(after([](auto& ballot) { ballot.cap_height = 0; }) == Verdict::kNotCompact);
  CHECK(after([](auto& ballot) { ballot.vote.answer = {0, 2}; }) == Verdict::kWrongChoice);
  CHECK(after([](auto& ballot) { ballot.vote.tag = {}; }) == Verdict::kInvalidProof);
}

TEST_CASE("poll: a ballot with too many marks is rejected whole, and all have one length") {
  const KnownRing known(3);
  const polls::Poll poll = poll_of(known, two_questions());
  polls::Ballot honest = polls::cast_ballot(known.keys[0], poll, {{1}, {0, 2}}, {});
  CHECK(honest.vote.answer == Bytes{0b01101000});
  CHECK(honest.encode().size() == polls::ballot_size(poll));
  CHECK(polls::cast_ballot(known.keys[1], poll, {{}, {}}, {}).encode().size() ==
        polls::ballot_size(poll));
  for (const Bytes& marks :
       {Bytes{0b11000000}, Bytes{0b00111000}, Bytes{0b00000100}, Bytes{}, Bytes{0, 0}}) {
    CHECK(verdict_after(known, poll, honest, [&](auto& ballot) { ballot.vote.answer = marks; }) ==
          Verdict::kWrongChoice);
  }
  honest.vote.answer = {0b10101000};
  CHECK(polls::verify(honest, poll, {}) == Verdict::kInvalidProof);
  honest.vote.answer.resize(126);
  CHECK_ERROR(kMalformed, formats::decode<polls::Ballot>(honest.encode()));
}

TEST_CASE("poll: a poll has choices that a voter can tell apart, and voters to hide among") {
  const KnownRing known(3);
  CHECK_ERROR(kMalformed, poll_of(known, friday({"yes"})));
  CHECK_ERROR(kOverLimit, poll_of(known, friday(std::vector<std::string>(1001, "yes"))));
  CHECK_ERROR(kUsage, poll_of(known, friday({"yes", "YES"})));
  CHECK_ERROR(kMalformed, poll_of(known, friday({"yes", "\u00ad"})));

  polls::Poll poll = poll_of(known, friday());
  CHECK(polls::choice_named(poll.paper[0], "No") == 1);
  CHECK_ERROR(kUsage, polls::choice_named(poll.paper[0], "maybe"));
  Bytes other_keys = poll.encode();
  other_keys.at(text_of(other_keys).find(text_of(known.ring.keys()[1]))) ^= 1;
  CHECK_ERROR(kMalformed, formats::decode<polls::Poll>(other_keys));
  polls::Poll lonely = poll;
  lonely.voters = std::make_shared<const ring::Ring>(KnownRing(1).ring);
  CHECK_ERROR(kMalformed, reread(lonely));
  poll.paper = friday({"yes", "YES"});
  CHECK(polls::choice_named(poll.paper[0], "YES") == 1);
  CHECK_ERROR(kMalformed, polls::choice_named(poll.paper[0], "Yes"));
  poll.paper = friday({"yes", "yes"});
  CHECK_ERROR(kMalformed, reread(poll));
}

TEST_CASE("poll: a paper keeps its limits, when it is made and when it is read") {
  const KnownRing known(3);
  polls::Poll poll = poll_of(known, two_questions());
  CHECK(reread(poll).id == poll.id);
  const auto check_both = [&](ErrorCode code, const std::string& words, const Paper& paper) {
    poll.paper = paper;
    check_refusal(code, words, [&] { poll_of(known, paper); });
    check_refusal(code, words, [&] { reread(poll); });
  };
  Question wide{"Who?", {}};
  while (wide.choices.size() < 999) wide.choices.push_back(std::to_string(wide.choices.size()));
  check_both(ErrorCode::kMalformed, "needs a question", {});
  check_both(ErrorCode::kOverLimit, "100 questions", Paper(101, friday()[0]));
  check_both(ErrorCode::kOverLimit, "1,000 choices", {friday()[0], wide});
  check_both(ErrorCode::kMalformed, "from 1 to 2", {{"Friday?", {"yes", "no"}, 0}});
  check_both(ErrorCode::kMalformed, "from 1 to 2", {{"Friday?", {"yes", "no"}, 3}});
  CHECK_REFUSAL(kUsage, "questions 1 and 2", poll_of(known, Paper(2, friday()[0])));

  const Paper paper = two_questions();
  CHECK(polls::marks_for(paper, {{}, {"C", "a"}}) == polls::Marks{{}, {0, 2}});
  CHECK_REFUSAL(kUsage, "question 2: you marked 3", polls::marks_for(paper, {{}, {"a", "b", "c"}}));
  CHECK_REFUSAL(kUsage, "twice", polls::marks_for(paper, {{}, {"a", "A"}}));
  CHECK_REFUSAL(kUsage, "no question 3", polls::marks_for(paper, Answers(3)));
}

TEST_CASE("poll: tellers are few, distinct and genuine, and need suite 2 and a closing time") {
  const KnownRing known(3);
  const auto ana = polls::Teller::sign(known.keys[0], "Ana", {});
  const auto ben = polls::Teller::sign(known.keys[1], "Ben", {});
  polls::Poll draft = poll_of(known, friday());
  draft.tellers = {ana, ben};
  draft.closes = now() + 3600;
  const auto check_both = [&](const std::string& words, const auto& change) {
    polls::Poll poll = draft;
    change(poll);
    CHECK_REFUSAL(kUsage, words, polls::Poll::create(poll));
    CHECK_REFUSAL(kMalformed, words, reread(poll));
  };
  check_both("closing time", [](auto& poll) { poll.closes = {}; });
  check_both("earlier teller", [&](auto& poll) { poll.tellers[1].key = ana.key; });
  check_both("earlier teller",
             [&](auto& poll) { poll.tellers[1].encryption_key = ana.encryption_key; });

  polls::Poll poll = draft;
  poll.suite = Suite::kKkw;
  CHECK_REFUSAL(kUsage, "suite vole", polls::Poll::create(poll));
  poll = draft;
  poll.tellers[1].name = "ANA";
  CHECK_REFUSAL(kUsage, "two tellers", polls::Poll::create(poll));
  CHECK_REFUSAL(kInvalidTeller, "forged", poll.tellers[1].check({}));
  poll.tellers.assign(17, ana);
  CHECK_ERROR(kOverLimit, polls::Poll::create(poll));
  CHECK_ERROR(kOverLimit, reread(poll));
  draft.closes = now();
  CHECK_REFUSAL(kUsage, "has passed", polls::Poll::create(draft));

  polls::Teller weak = ana;
  weak.encryption_key = {};
  weak.proof = ring::key_statement(polls::Teller::kHeader, weak.key, weak.digest())
                   .prove(BitString(known.keys[0]), {}, {});
  CHECK_REFUSAL(kInvalidTeller, "hide nothing", weak.check({}));
}

TEST_CASE("poll: a poll has one file") {
  const KnownRing known(3);
  polls::Poll poll = poll_of(known, friday());
  CHECK_REFUSAL(kMalformed, "simple poll",
                formats::decode<polls::Poll>(encode_file({polls::Poll::kKind, poll.suite}, poll)));
  poll.closes = 2'000'000'000;
  Bytes file = poll.encode();
  file.at(text_of(file).find("T03:33:20Z")) = 't';
  CHECK_REFUSAL(kMalformed, "closing time", formats::decode<polls::Poll>(file));
}

TEST_CASE("poll: a closing time is read as RFC 3339 has it, and needs its offset") {
  for (const char* text :
       {"2033-05-18T03:33:20Z", "2033-05-18t05:33:20.75+02:00", "2033-05-17 22:03:20-05:30"})
    CHECK(moment_from_text(text) == 2'000'000'000);
  CHECK(moment_to_text(moment_from_text("2032-02-29T23:30-01:00").value_or(0)) ==
        "2032-03-01T00:30:00Z");
  for (const char* text :
       {"", "2033-05-18", "2033-05-18T03:33:20", "2033-02-29T00:00:00Z", "2033-05-18T24:00:00Z",
        "2033-05-18T03:33:20+25:00", "2033-05-18T03:33:20Z ", "1970-01-01T00:00:00+00:01",
        "9999-12-31T23:59:59-00:01"})
    CHECK_FALSE(moment_from_text(text).has_value());
}

}  // namespace
}  // namespace oneof::testing
