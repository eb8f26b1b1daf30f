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
  const Options vole{.suite = Suite::kVole};

  [[nodiscard]] Signature by_pen(const SecretKey& key, const Pen& pen) const {
    return sign_with_pen(key, pen, ring, memo, OtherRing::kRefuse, vole);
  }
  [[nodiscard]] Verdict same_signer(const std::vector<Signature>& all,
                                    const Options& options = {}) const {
    const auto load = [&](std::size_t i) { return SignedMessage{all[i], memo}; };
    return verify_same_signer(all.size(), load, ring, options).verdict;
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
  CHECK(extract(attached, ring, {.suite = Suite::kKkw}).verdict == Verdict::kWrongSuite);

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
  CHECK(signature.kind() == "pen_signature");
  CHECK(signature.pen_name() == pen.name());
  CHECK(verify(signature, ring, memo, {.pen_name = pen.name()}) == Verdict::kValid);
  const std::string other_name = Pen::create(ana, ring).name();
  CHECK(verify(signature, ring, memo, {.pen_name = other_name}) == Verdict::kWrongPenName);

  CHECK_ERROR(kNotAMember, by_pen(ben, pen));
  CHECK_ERROR(kUsage, sign_with_pen(ana, pen, other_ring, memo));
  CHECK_ERROR(kUsage, sign_with_pen(ana, pen, ring, memo, OtherRing::kRefuse, {.scope = "s"}));
  const Signature in_kkw = sign_with_pen(ana, pen, other_ring, memo, OtherRing::kAllow);
  CHECK(in_kkw.suite() == Suite::kKkw);
  CHECK(verify(in_kkw, other_ring, memo, {.pen_name = pen.name()}) == Verdict::kValid);
}

TEST_CASE_FIXTURE(Writers, "api: only its owner claims a pen name") {
  const Pen pen = Pen::create(ana, ring);
  const Signature claim = claim_pen_name(ana, pen, memo, vole);
  CHECK(claim.kind() == "claim");
  CHECK(verify(claim, ana.public_key(), memo, {.pen_name = pen.name()}) == Verdict::kValid);
  CHECK(verify(claim, ben.public_key(), memo, {.pen_name = pen.name()}) == Verdict::kWrongSigner);
  CHECK(verify(claim, ana.public_key(), memo) == Verdict::kWrongKind);
  CHECK_ERROR(kNotAMember, claim_pen_name(ben, pen, memo, vole));
}

TEST_CASE_FIXTURE(Writers, "api: one pen name, or one tag, shows the same signer") {
  const Pen pen = Pen::create(ana, ring);
  const Signature first = by_pen(ana, pen);
  const Signature unlinked = sign(ana, ring, memo, vole);
  CHECK(same_signer({first, by_pen(ana, pen)}) == Verdict::kValid);
  CHECK(same_signer({first, by_pen(ana, Pen::create(ana, ring))}) == Verdict::kNotSameSigner);
  CHECK(same_signer({unlinked, unlinked}) == Verdict::kNotSameSigner);
  CHECK(same_signer({first, sign(ana, memo, vole)}) == Verdict::kNotAllValid);
  CHECK_ERROR(kUsage, same_signer({}));

  const Options scoped{.scope = "inquiry", .suite = Suite::kVole};
  const Signature tagged = sign(ana, ring, memo, scoped);
  CHECK(same_signer({tagged, sign(ana, ring, memo, scoped)}, scoped) == Verdict::kValid);
  CHECK(same_signer({tagged, sign(ben, ring, memo, scoped)}, scoped) == Verdict::kNotSameSigner);
}

TEST_CASE_FIXTURE(Writers, "api: each co-signer counts once, and nothing else counts") {
  std::string text = "Dear editor,\n";
  for (const Signature& signature :
       {cosign(ana, ring, memo, vole), cosign(ana, ring, memo, vole), cosign(ben, ring, memo, vole),
        cosign(ben, ring, Message::of("other"), vole), sign(ben, ring, memo, vole)}) {
    text += signature.encode(Encoding::kArmor);
  }
  std::vector<std::string> blocks = split_blocks(text);
  REQUIRE(blocks.size() == 5);
  blocks.emplace_back("junk");
  const auto load = [&](std::size_t i) { return Signature::decode(blocks[i]); };

  const Batch batch = verify_cosigned(6, load, ring, memo, 2);
  CHECK(batch.verdict == Verdict::kValid);
  CHECK(batch.signers == 2);
  CHECK(batch.shared_tags.at(load(0).tag().value()) == std::vector<std::size_t>{0, 1});
  CHECK(std::get<Verdict>(batch.results[3]) == Verdict::kWrongMessage);
  CHECK(std::get<Verdict>(batch.results[4]) == Verdict::kWrongKind);
  CHECK(std::get<Error>(batch.results[5]).code() == ErrorCode::kMalformed);
  CHECK(load(2).tag() != load(3).tag());
  CHECK(verify_cosigned(2, load, ring, memo, 2).verdict == Verdict::kTooFewSigners);
  CHECK_ERROR(kUsage, verify_cosigned(2, load, ring, memo, 0));
  CHECK_ERROR(kUsage, verify_cosigned(2, load, ana.public_key(), memo, 1));
  CHECK_ERROR(kUsage, cosign(ana, ring, memo, {.scope = "s"}));

  for (const Encoding encoding : {Encoding::kBinary, Encoding::kJson}) {
    const std::string file = load(0).encode(encoding);
    CHECK(split_blocks(file) == std::vector{file});
  }
}

}  // namespace
}  // namespace oneof::testing
