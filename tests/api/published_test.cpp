// published.hpp, through the shared library alone.
#include "oneof/oneof.hpp"
#include "tests/refusal.hpp"

namespace oneof::testing {
namespace {

// Roster 1 has Ana and Ben, and roster 2 Cy too.
struct Newsroom {
  [[nodiscard]] Signature by_ana(const PublishedRing& list,
                                 const decltype(RingSigning::link)& link = Unlinked()) const {
    return sign(ana, list, memo, {.suite = Suite::kVole, .link = link});
  }

  const SecretKey publisher = SecretKey::generate();
  const SecretKey ana = SecretKey::generate();
  const Member ben{SecretKey::generate().public_key(), "Ben"};
  const Member cy{SecretKey::generate().public_key(), "Cy"};
  const Message memo = Message::of("memo");
  const PublishedRing first =
      PublishedRing::create("staff", publisher, {{ana.public_key(), "Ana"}, ben});
  const PublishedRing second = publish(first, publisher, {{ana.public_key(), "Ana"}, ben, cy});
};

TEST_CASE_FIXTURE(Newsroom, "api: a signature for a list passes until its roster loses a member") {
  const Signature early = by_ana(first);
  const Facts shown = verify(early, second, memo).shown.value_or(Facts());
  CHECK((shown.list_id == first.id() && shown.roster == 1 && shown.newest_roster == 2));
  CHECK(shown.date == first.about().date);
  CHECK(verify(early, OneRoster{second, 2}, memo) == Verdict::kWrongRoster);
  CHECK(verify(by_ana(second), first, memo) == Verdict::kWrongRing);

  const PublishedRing third = publish(second, publisher, {{ana.public_key(), "Ana"}, cy});
  CHECK(verify(early, third, memo) == Verdict::kSinceRevoked);
  CHECK(verify(early, third, Message::of("other")) == Verdict::kWrongMessage);
  CHECK(verify(early, OneRoster{third, 1}, memo) == Verdict::kValid);
  CHECK((third.about(2).left == 1 && third.about(3).left == 0));
  // The same keys again are the same ring, and the newest roster with them counts.
  const PublishedRing fourth = publish(third, publisher, first.members());
  CHECK(verify(early, fourth, memo).shown.value_or(Facts()).roster == 4);
  CHECK_ERROR(kMissingInput, Verifier(OneRoster{fourth, 5}));
}

TEST_CASE_FIXTURE(Newsroom, "api: nobody counts twice by using two rosters") {
  const std::vector both{by_ana(first, Cosigning()), by_ana(second, Cosigning())};
  const auto load = [&](std::size_t i) { return both[i]; };
  for (const RingSigners& ring : {RingSigners(second), RingSigners(OneRoster{second, 1})})
    CHECK(verify_cosigned(2, load, ring, memo, 1).signers == 1);
  const Signature scoped = by_ana(first, InScope{"inquiry"});
  CHECK(verify(scoped, {second, {.expect = InScope{"inquiry"}}}, memo) == Verdict::kWrongRoster);
}

TEST_CASE_FIXTURE(Newsroom, "api: a pen in a later roster says how many members both have") {
  const Pen pen = Pen::create(ana, first.ring());
  CHECK_REFUSAL(kUsage, "the 2 members who are in both", by_ana(second, WithPen{pen}));
  const std::vector both{by_ana(second, WithPen{pen, true}), by_ana(first, WithPen{pen})};
  const Batch batch = verify_same_signer(
      2,
      [&](std::size_t i) {
        return SignedMessage{both[i], memo};
      },
      second);
  CHECK((batch.verdict == Verdict::kValid && batch.common_members == 2));
}

TEST_CASE_FIXTURE(Newsroom, "api: a list takes only its publisher's key, and distinct names") {
  CHECK_ERROR(kNotManager, publish(second, ana, {ben, cy}));
  CHECK_REFUSAL(kUsage, "needs a name", publish(second, publisher, {ben, {cy.key, ""}}));
  CHECK_REFUSAL(kUsage, "read the same", publish(second, publisher, {ben, {cy.key, "BEN"}}));
  CHECK_REFUSAL(kUsage, "twice", publish(second, publisher, {ben, {ben.key, "Cy"}}));
  CHECK_ERROR(kUsage, publish(second, publisher, {}));
  const std::array<std::uint8_t, 32> zeros{};
  CHECK_ERROR(kUnsafeRing, publish(second, publisher,
                                   {ben, {SecretKey::from_bytes(zeros).public_key(), "Zed"}}));
  CHECK(publish(second, publisher, second.members()).encode(Encoding::kBinary) ==
        second.encode(Encoding::kBinary));

  const PublishedRing handed = publish(second, publisher, second.members(), {.new_key = ana});
  for (const Encoding encoding : {Encoding::kArmor, Encoding::kBinary, Encoding::kJson})
    CHECK(PublishedRing::decode(handed.encode(encoding)).publisher() == ana.public_key());
  CHECK(Ring::decode(handed.encode(Encoding::kArmor)).id() == second.ring().id());
  CHECK_ERROR(kNotManager, publish(handed, publisher, {ben, cy}));
  CHECK_REFUSAL(kUsage, "former", publish(handed, ana, {ben, cy}, {.new_key = publisher}));
  const PublishedRing fork = publish(second, publisher, {ben, cy});
  CHECK_ERROR(kRosterConflict, check_continues(fork, handed));
  CHECK_ERROR(kRosterRollback, check_continues(second, handed));
  CHECK_ERROR(kWrongId, fork.check_id(handed.about().id));
}

}  // namespace
}  // namespace oneof::testing
