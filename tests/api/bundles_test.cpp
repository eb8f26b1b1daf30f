// bundles.hpp, through the shared library alone.
#include <ctime>

#include "oneof/oneof.hpp"
#include "tests/refusal.hpp"

namespace {

// While it is set, the library reads this time.
std::optional<std::time_t> pretended_time;

}  // namespace

extern "C" ONEOF_EXPORT std::time_t time(std::time_t* timer) noexcept {
  std::timespec real{};
  static_cast<void>(std::timespec_get(&real, TIME_UTC));
  if (timer != nullptr) *timer = pretended_time.value_or(real.tv_sec);
  return pretended_time.value_or(real.tv_sec);
}

namespace oneof::testing {
namespace {

struct Union {
  static constexpr std::time_t kCloses = 2'000'000'000;

  Union() { pretended_time = kCloses - 1; }
  Union(const Union&) = delete;
  Union& operator=(const Union&) = delete;
  ~Union() { pretended_time.reset(); }

  [[nodiscard]] Poll poll_with(std::vector<Teller> tellers) const {
    return Poll::create(Ring({ana.public_key(), ben.public_key(), cy.public_key()}),
                        {{"Strike?", {"yes", "no"}}, {"Who?", {"a", "b", "c", "d"}, 2}},
                        {.tellers = std::move(tellers), .closes = "2033-05-18T05:33:20+02:00"});
  }

  static Collected collected(const Poll& poll, const std::vector<Ballot>& sent) {
    return collect(poll, sent.size(), [sent](std::size_t i) { return sent[i]; });
  }

  const SecretKey ana = SecretKey::generate();
  const SecretKey ben = SecretKey::generate();
  const SecretKey cy = SecretKey::generate();
};

TEST_CASE_FIXTURE(Union,
                  "api: a secret ballot goes from the voters through each teller to a count") {
  const Teller teller = Teller::decode(Teller::create(ana, "Ana").encode(Encoding::kJson));
  const Poll poll =
      Poll::decode(poll_with({teller, Teller::create(ben, "Ben")}).encode(Encoding::kArmor));
  CHECK(poll.closes() == "2033-05-18T03:33:20Z");
  const Ballot mine = vote(ana, poll, Answers{{"YES"}, {"a", "b"}});
  const Ballot late = vote(cy, poll, Answers{});
  const std::vector sent{mine, Ballot::decode(mine.encode(Encoding::kArmor)),
                         vote(ben, poll, Answers{{}, {"c", "a"}}),
                         vote(cy, poll_with({}), Answers{})};
  CHECK_ERROR(kNotFound, sent[1].receipt());
  CHECK_ERROR(kUsage, vote(cy, poll, "yes"));
  CHECK_ERROR(kUsage, count_ballots(poll, 0, {}));

  const Collected arrived = collected(poll, sent);
  const Bundle& published = arrived.bundle;
  CHECK((published.size() == 2 && std::get<Verdict>(arrived.results[3]) == Verdict::kWrongPoll));
  CHECK(check_collected(poll, published, mine) == Verdict::kValid);
  CHECK(check_collected(poll, published, late) == Verdict::kBallotAbsent);
  CHECK(check_collected(poll, published, sent[3]) == Verdict::kWrongPoll);
  CHECK_ERROR(kInvalidBundle, check_collected(poll_with({}), published, mine));

  std::vector<std::string> inputs;
  const auto turn = [&](const SecretKey& key, const Bundle& bundle,
                        const std::string& digest = "") {
    return unwrap(key, poll, bundle, digest.empty() ? published.digest() : digest,
                  [&](const std::string& input) { inputs.push_back(input); });
  };
  CHECK_ERROR(kPollOpen, turn(ana, published));
  pretended_time = kCloses;
  CHECK_ERROR(kPollClosed, vote(cy, poll, Answers{}));
  CHECK_ERROR(kOutOfTurn, turn(ben, published));
  CHECK_ERROR(kWrongId, turn(ana, published, poll.id()));
  CHECK_ERROR(kUsage, unwrap(ana, poll, published, published.digest(), {}));
  CHECK_ERROR(kAlreadyUnwrapped, unwrap(ana, poll, published, published.digest(), [](const auto&) {
                throw Error(ErrorCode::kAlreadyUnwrapped, "another");
              }));
  CHECK(inputs.empty());
  const Bundle middle = Bundle::decode(turn(ana, published).encode(Encoding::kJson));
  CHECK_ERROR(kOutOfTurn, count_bundle(poll, middle));
  CHECK_ERROR(kUsage, check_collected(poll, middle, mine));
  const Bundle last = turn(ben, middle);
  CHECK(inputs == std::vector{published.digest(), middle.digest()});
  CHECK_REFUSAL(kOutOfTurn, "all tellers", turn(ben, last));

  const Tally tally = count_bundle(poll, last);
  CHECK((tally.voters == 2 && tally.counts.empty() && tally.questions[0].blank == 1));
  CHECK(tally.questions[1].counts == std::vector<std::size_t>{2, 1, 1, 0});
  CHECK((tally.questions[0].tied.empty() &&
         tally.questions[1].tied == std::vector<std::string>{"b", "c"}));
  CHECK(tally.answers_of(mine.receipt()) == Answers{{"yes"}, {"a", "b"}});
  CHECK(tally.choice_of(sent[2].receipt()) == "(blank); a, c");
  CHECK_FALSE(tally.answers_of(late.receipt()).has_value());
}

TEST_CASE_FIXTURE(Union, "api: only what is of the poll's own sort is collected") {
  const Poll open = poll_with({});
  const Poll secret = poll_with({Teller::create(ana, "Ana")});
  const Ballot ballot = vote(ana, open, Answers{{"no"}, {}});
  const Ballot envelope = vote(ana, secret, Answers{{"no"}, {}});
  const auto relabelled = [](const Ballot& one, const Poll& from, const Poll& to) {
    std::string file = one.encode(Encoding::kJson);
    return Ballot::decode(file.replace(file.find(from.id()), 64, to.id()));
  };
  const auto verdict_of = [](const Poll& poll, const Ballot& one) {
    return std::get<Verdict>(collected(poll, {one}).results[0]);
  };
  CHECK(verdict_of(secret, relabelled(ballot, open, secret)) == Verdict::kWrongKind);
  CHECK(verdict_of(open, relabelled(envelope, secret, open)) == Verdict::kWrongKind);
  std::string padded = envelope.encode(Encoding::kJson);
  padded.insert(padded.find(R"("layers": ")") + 11, "AAAA");
  CHECK(verdict_of(secret, Ballot::decode(padded)) == Verdict::kInvalidProof);
  const auto load = [&](std::size_t /*i*/) -> const Ballot& { return envelope; };
  CHECK(std::get<Verdict>(count_ballots(open, 1, load).results[0]) == Verdict::kWrongPoll);

  const Bundle bundle = collected(open, {ballot}).bundle;
  CHECK(count_bundle(open, bundle).choice_of(ballot.receipt()) == "no; (blank)");
  CHECK_ERROR(kUsage, next_teller(open, bundle, bundle.digest()));
  CHECK_ERROR(kUsage, bundle.ballot(1));

  // A file that changes during the count must not pass for a count with one bad ballot.
  std::string file = bundle.encode(Encoding::kBinary);
  const Bundle on_disk = Bundle::read(file.size(), [&](std::uint64_t at, auto buffer) {
    std::ranges::copy(file.substr(at, buffer.size()), buffer.begin());
  });
  file.back() = static_cast<char>(~file.back());
  CHECK_ERROR(kMissingInput, count_bundle(open, on_disk));

  std::string forged = secret.encode(Encoding::kBinary);
  forged[forged.find("Ana")] = 'E';
  CHECK_ERROR(kInvalidTeller, Poll::decode(forged));
}

}  // namespace
}  // namespace oneof::testing
