// Each refusal that the library adds to those of the proofs, through the shared library alone.
#include "oneof/oneof.hpp"
#include "tests/refusal.hpp"

namespace oneof::testing {
namespace {

struct Board {
  // In a binary file, the attached message comes last.
  [[nodiscard]] Signature with_other_message_attached() const {
    std::string file = attach(signature, "memo").encode(Encoding::kBinary);
    file.back() = 'e';
    return Signature::decode(file);
  }

  const Dealt dealt = deal("board", 2);
  const SecretKey ana = dealt.member_keys[0];
  const Ring ring{dealt.group.members()};
  const Message memo = Message::of("memo");
  const GroupSigning vole{.suite = Suite::kVole};
  const Signature signature = sign(ana, dealt.tracing_keys[0], dealt.group, memo, vole);
};

TEST_CASE_FIXTURE(Board, "api: a changed attachment spoils a signature of the right message") {
  const Signature changed = with_other_message_attached();
  CHECK(verify(changed, dealt.group, memo) == Verdict::kWrongMessage);
  const Traced traced = trace(changed, dealt.group, memo, dealt.tracing_keys);
  CHECK(traced.verdict == Verdict::kWrongMessage);
  CHECK(!traced.opening);
}

TEST_CASE_FIXTURE(Board, "api: a signature that is refused is not said to be by a revoked member") {
  const Group later = revoke(dealt.group, dealt.manager, {ana.public_key()});
  CHECK(verify(signature, later, memo) == Verdict::kSinceRevoked);
  CHECK(verify(signature, later, {}) == Verdict::kWrongMessage);
  // This group has no roster of that number either, but the group is named first.
  CHECK(trace(signature, Group::create("club", ana), memo, {}).verdict == Verdict::kWrongGroup);
}

TEST_CASE_FIXTURE(Board, "api: a verifier's demand that cannot be met is an error") {
  CHECK_REFUSAL(kMalformed, "not a pen name", Verifier(ring, {.expect = PenName{"Ana"}}));
  CHECK_REFUSAL(kMalformed, "not a pen name", Verifier(ana.public_key(), {.pen_name = "Ana"}));
  CHECK_REFUSAL(kMalformed, "scope", Verifier(ring, {.expect = InScope{""}}));
  CHECK_ERROR(kMalformed, Tally().check_box("abc"));
}

TEST_CASE_FIXTURE(Board, "api: a verifier can insist on the compact form") {
  CHECK(verify(sign(ana, ring, memo), {ring, {.compact_only = true}}, memo) ==
        Verdict::kNotCompact);
  CHECK(verify(signature, {dealt.group, {.compact_only = true}}, memo) == Verdict::kValid);
}

}  // namespace
}  // namespace oneof::testing
