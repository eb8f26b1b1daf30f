// letters.hpp, through the shared library alone.
#include "oneof/letters.hpp"

#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

struct Writers {
  const SecretKey ana = SecretKey::generate();
  const SecretKey ben = SecretKey::generate();
  const Ring ring{{ana.public_key(), ben.public_key()}};
  const Ring other_ring{{ana.public_key(), SecretKey::generate().public_key()}};
  const Message memo = Message::of("memo");
  const RingSigning vole{.suite = Suite::kVole};

  [[nodiscard]] Signature by_pen(const SecretKey& key, const Pen& pen) const {
    return sign(key, ring, memo, {.suite = Suite::kVole, .link = WithPen{pen}});
  }
  [[nodiscard]] Signature cosign(const SecretKey& key, const Message& message) const {
    return sign(key, ring, message, {.link = Cosigning()});
  }
  [[nodiscard]] Verdict same_signer(const std::vector<Signature>& all,
                                    const RingDemands& demands = {}) const {
    const auto load = [&](std::size_t i) { return SignedMessage{all[i], memo}; };
    return verify_same_signer(all.size(), load, ring, demands).verdict;
  }
};

TEST_CASE_FIXTURE(Writers, "api: an attached message is given only if it is valid") {
  const Signature bare = sign(ana, ring, memo, vole);
  const Signature attached = Signature::decode(attach(bare, "memo").encode(Encoding::kArmor));
  const Extracted extracted = extract(attached, ring);
  CHECK(extracted.verdict == Verdict::kValid);
  CHECK(extracted.message == "memo");
  CHECK(verify(attached, ring, memo) == Verdict::kValid);
  const Extracted refused = extract(attached, other_ring);
  CHECK(refused.verdict == Verdict::kWrongRing);
  CHECK(!refused.message);
  CHECK(extract(attached, {ring, {.suite_only = Suite::kKkw}}).verdict == Verdict::kWrongSuite);

  CHECK_ERROR(kMalformed, extract(bare, ring));
  CHECK_ERROR(kUsage, attach(bare, "another memo"));
  CHECK_ERROR(kOverLimit, attach(bare, std::string((std::size_t{64} << 20) + 1, 'x')));
}

TEST_CASE_FIXTURE(Writers, "api: a pen signs for its owner and its ring") {
  const Pen made = Pen::create(ana, ring);
  const Pen pen = Pen::decode(made.encode("horse"), "horse");
  CHECK(pen.name() == made.name());
  CHECK(pen.name().starts_with("oneofpen1"));
  CHECK_ERROR(kUsage, pen.encode(""));

  const Signature signature = by_pen(ana, pen);
  const Facts shown = verify(signature, ring, memo).shown.value_or(Facts());
  CHECK(shown.kind == "pen_signature");
  CHECK(shown.pen_name == pen.name());
  CHECK(verify(signature, {ring, {.expect = PenName{pen.name()}}}, memo) == Verdict::kValid);
  const PenName other{Pen::create(ana, ring).name()};
  CHECK(verify(signature, {ring, {.expect = other}}, memo) == Verdict::kWrongPenName);

  CHECK_ERROR(kNotAMember, by_pen(ben, pen));
  CHECK_ERROR(kUsage, sign(ana, other_ring, memo, {.link = WithPen{pen}}));
  const Signature in_kkw =
      sign(ana, other_ring, memo, {.link = WithPen{.pen = pen, .other_ring = true}});
  CHECK(verify(in_kkw, {other_ring, {.suite_only = Suite::kKkw, .expect = PenName{pen.name()}}},
               memo) == Verdict::kValid);
}

TEST_CASE_FIXTURE(Writers, "api: only its owner claims a pen name") {
  const Pen pen = Pen::create(ana, ring);
  const Signature claim = claim_pen_name(ana, pen, memo, {.suite = Suite::kVole});
  const KeyDemands to_the_name{.pen_name = pen.name()};
  CHECK(verify(claim, {ana.public_key(), to_the_name}, memo).shown.value().kind == "claim");
  CHECK(verify(claim, {ben.public_key(), to_the_name}, memo) == Verdict::kWrongSigner);
  CHECK(verify(claim, ana.public_key(), memo) == Verdict::kWrongKind);
  CHECK_ERROR(kNotAMember, claim_pen_name(ben, pen, memo));
}

TEST_CASE_FIXTURE(Writers, "api: one pen name, or one tag, shows the same signer") {
  const Pen pen = Pen::create(ana, ring);
  const Signature first = by_pen(ana, pen);
  const Signature unlinked = sign(ana, ring, memo, vole);
  CHECK(same_signer({first, by_pen(ana, pen)}) == Verdict::kValid);
  CHECK(same_signer({first, by_pen(ana, Pen::create(ana, ring))}) == Verdict::kNotSameSigner);
  CHECK(same_signer({unlinked, unlinked}) == Verdict::kNotSameSigner);
  CHECK(same_signer({first, sign_plain(ana, memo)}) == Verdict::kNotAllValid);
  CHECK_ERROR(kUsage, same_signer({}));

  const RingSigning scoped{.link = InScope{"inquiry"}};
  const RingDemands in_scope{.expect = InScope{"inquiry"}};
  const Signature tagged = sign(ana, ring, memo, scoped);
  CHECK(same_signer({tagged, sign(ana, ring, memo, scoped)}, in_scope) == Verdict::kValid);
  CHECK(same_signer({tagged, sign(ben, ring, memo, scoped)}, in_scope) == Verdict::kNotSameSigner);
}

TEST_CASE_FIXTURE(Writers, "api: each co-signer counts once, and nothing else counts") {
  std::string text = "Dear editor,\n";
  for (const Signature& signature :
       {cosign(ana, memo), cosign(ana, memo), cosign(ben, memo), cosign(ben, Message::of("other")),
        sign(ben, ring, memo, vole)}) {
    text += signature.encode(Encoding::kArmor);
  }
  std::vector<std::string> blocks = split_blocks(text);
  REQUIRE(blocks.size() == 5);
  blocks.emplace_back("junk");
  const auto load = [&](std::size_t i) { return Signature::decode(blocks[i]); };

  const Batch batch = verify_cosigned(6, load, ring, memo, 2);
  CHECK(batch.verdict == Verdict::kValid);
  CHECK(batch.signers == 2);
  CHECK(batch.shared_tags.at(batch.shown[0].value().tag.value()) == std::vector<std::size_t>{0, 1});
  CHECK(std::get<Verdict>(batch.results[3]) == Verdict::kWrongMessage);
  CHECK(std::get<Verdict>(batch.results[4]) == Verdict::kWrongKind);
  CHECK(std::get<Error>(batch.results[5]).code() == ErrorCode::kMalformed);
  CHECK(load(2).unverified_claims().tag != load(3).unverified_claims().tag);
  CHECK(verify_cosigned(2, load, ring, memo, 2).verdict == Verdict::kTooFewSigners);
  CHECK_ERROR(kUsage, verify_cosigned(2, load, ring, memo, 0));

  for (const Encoding encoding : {Encoding::kBinary, Encoding::kJson}) {
    const std::string file = load(0).encode(encoding);
    CHECK(split_blocks(file) == std::vector{file});
  }
}

}  // namespace
}  // namespace oneof::testing
